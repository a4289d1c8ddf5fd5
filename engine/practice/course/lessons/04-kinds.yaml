title: Kinds and their spellings
competency: selection
summary: Write `Kind` or `Group/Version/Kind`, singular and in its own case. A bare kind matches every group that serves it. `*` stands alone and needs `background` off.
text: |
  `kinds` takes the `kind` of a manifest, not the resource name that kubectl and RBAC use. It is
  singular, and case matters. A wrong spelling is not always refused: most install with a warning
  and then match nothing.

  A bare kind matches that name in every API group. If two groups serve a `NetworkPolicy`, a bare
  `NetworkPolicy` gets both, and only the full spelling tells them apart.

  The wildcard `*` matches every kind, but no subresource. It must be alone in its list, needs `background: false`, and
  sends nearly every write in the cluster through Kyverno, so name the kinds when you can.
table:
- [Spelling, What it selects]
- ["`Deployment`", "That kind, in any group and version"]
- ["`apps/v1/Deployment`", Exactly that]
- ["`apps/*/Deployment`", That kind in any version of `apps`]
- ["`v1/Pod`", A kind of the core group]
- ["`v1/Deployment`", "Nothing: the policy is refused"]
- ["`apps/Deployment`, `deployments`", "Nothing, though the policy installs"]
scenario:
  policy: {match: {any: [{resources: {kinds: [apps/Deployment]}}]}}
  requests:
  - {do: CREATE Deployment shop/web, want: not-matched}
task:
  goal: Make the rule apply to Deployments of the group `apps`, and not to a custom kind of the same name.
  hints: ["Two parts are read as `Version/Kind` or as `Kind/subresource`. A group needs three: `Group/Version/Kind`."]
  requests:
  - {do: CREATE Deployment shop/web, want: applies}
  - {do: CREATE Deployment shop/model, apiVersion: ml.example.com/v1, want: spared}
  - {do: CREATE StatefulSet shop/db, want: spared}
  - {do: UPDATE Deployment billing/api, want: applies}
  solution: {match: {any: [{resources: {kinds: [apps/v1/Deployment]}}]}}
differences:
- id: version-kind
  ideas: [kinds/spelling]
  guides: "`Version/Kind` is one of the ways to name a kind."
  kyverno: Only in the core group. `v1/Pod` works, and `v1/Deployment` is refused.
  safe: Write the bare kind, or all of `Group/Version/Kind`.
  scenario:
    policy: {match: {any: [{resources: {kinds: [v1/Deployment]}}]}}
    requests: [{do: CREATE Deployment shop/web, want: invalid-policy}]
- id: star-everything
  guides: "`*` in `kinds` matches everything."
  kyverno: "It leaves out subresources, which `*/*` takes in. It also needs `background: false`, and must be alone in its list."
  safe: Name the kinds, and name each subresource that matters.
  scenario:
    policy: {background: false, match: {any: [{resources: {kinds: ["*"]}}]}}
    requests: [{do: UPDATE Deployment/scale shop/web, want: not-matched}, {do: UPDATE Deployment shop/web, want: applies}]
- id: star-and-generate
  guides: A rule that matches all kinds cannot generate or verify images.
  kyverno: That is true of `*`. A generate rule with `*/*` installs.
  safe: Give a generate or verifyImages rule named kinds.
  scenario:
    policy: {body: add-quota, background: false, match: {any: [{resources: {kinds: ["*/*"], names: [shop]}}]}}
    requests: [{do: CREATE Namespace shop, want: applies}]
questions:
- id: plural-kind
  ask: What happens with this rule?
  show: true
  answer: It installs and never matches.
  wrong: [It matches Deployments., The policy is refused., It matches Deployments only in background scans.]
  why: "`kinds` wants the kind, `Deployment`. An unknown kind gets only a warning, since its CRD might be installed later."
  scenario:
    policy: {match: {any: [{resources: {kinds: [deployments]}}]}}
    requests: [{do: CREATE Deployment shop/web, want: not-matched}]
- id: same-kind-two-groups
  ask: Two API groups serve a kind named `NetworkPolicy`. Which does the bare `NetworkPolicy` select?
  answer: The kind of that name in each group.
  wrong: [Only the built-in one., Only the one installed last., "Neither: the name is ambiguous."]
  why: A bare kind says nothing about the group. Write `networking.k8s.io/v1/NetworkPolicy` to choose one.
  scenario:
    policy: {match: {any: [{resources: {kinds: [NetworkPolicy]}}]}}
    requests:
    - {do: CREATE NetworkPolicy shop/allow-web, want: applies}
    - {do: CREATE NetworkPolicy shop/allow-api, apiVersion: crd.projectcalico.org/v1, want: applies}
- id: version-kind-deployment
  swap: true
  difference: version-kind
  accordingTo: kyverno
  ask: Which spelling gets a policy refused?
  answer: "`v1/Deployment`"
  wrong: ["`v1/ConfigMap`", "`apps/v1/Deployment`", "`apps/*/Deployment`"]
  why: When it installs a policy, Kyverno looks the two-part form up in the core group, which has ConfigMaps and no Deployments.
- id: star-rule-types
  difference: star-and-generate
  accordingTo: guides
  ask: "Which type of rule cannot be used with `kinds: [\"*\"]`?"
  answer: A generate rule.
  wrong: [A validate rule with a pattern on `metadata`., A validate rule with `deny`., A mutate rule that adds a label.]
  why: With `*`, Kyverno refuses generate and verifyImages rules, a validate `foreach`, and patterns or patches that reach beyond `metadata`.
  scenario:
    policy: {body: add-quota, background: false, match: {any: [{resources: {kinds: ["*"]}}]}}
    requests: [{do: CREATE Namespace shop, want: invalid-policy}]
- id: star-misses
  difference: star-everything
  accordingTo: kyverno
  ask: Which request does this leave out?
  show: true
  answer: Scaling a Deployment with `kubectl scale`.
  wrong: [Creating a cluster-scoped Namespace., Creating an object of a custom kind., Deleting a Secret with `kubectl delete`.]
  why: "`*` is every kind, in any scope, but no subresource. `*/*` takes in those too."
  scenario:
    policy: {background: false, match: {any: [{resources: {kinds: ["*"]}}]}}
    requests:
    - {do: UPDATE Deployment/scale shop/web, want: not-matched}
    - {do: CREATE Namespace checkout, want: applies}
    - {do: CREATE Widget shop/demo, apiVersion: example.com/v1, want: applies}
    - {do: DELETE Secret shop/token, want: applies}
