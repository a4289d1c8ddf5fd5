title: Subresources
competency: selection
summary: "`kubectl scale` and `exec` are requests for `Deployment/scale` and `Pod/exec`, which a rule on the parent does not see. The parent is a singular kind."
text: |
  Some commands do not write the object itself. `kubectl scale` updates the subresource `scale`,
  `kubectl exec` connects to `exec`, and a drain creates an `eviction`. Each is a request of its own,
  and a rule on `Deployment` or `Pod` does not see it. The one exception is `Pod/ephemeralcontainers`,
  which a rule on `Pod` also gets.

  Name a subresource after its parent kind: `Deployment/scale`, `Pod/exec`, or with a dot, `Pod.status`.
  `*/scale` is that subresource of every kind. A validate rule on a subresource needs
  `background: false`, since there is nothing stored to scan.

  The request's object is often not the parent. On `Pod/exec` it is a `PodExecOptions` with no
  metadata, so `names` sees an empty name and `selector` sees no labels. `namespaces` still works.
scenario:
  policy: {body: change-freeze, background: false, match: {any: [{resources: {kinds: [Deployment], namespaces: [shop], operations: [UPDATE]}}]}}
  requests:
  - {do: UPDATE Deployment/scale shop/web, replicas: 9, want: not-matched}
task:
  goal: "Close the gap: the freeze should stop `kubectl scale` on Deployments in `shop` as well as edits to them, and nothing else."
  hints: [Keep `Deployment` in the list and add `Deployment/scale`.]
  requests:
  - {do: UPDATE Deployment/scale shop/web, replicas: 9, want: denied}
  - {do: UPDATE Deployment shop/web, want: denied}
  - {do: UPDATE StatefulSet/scale shop/db, want: allowed}
  - {do: UPDATE Deployment/scale billing/api, want: allowed}
  - {do: CREATE Deployment shop/api, want: allowed}
  solution: {body: change-freeze, background: false, match: {any: [{resources: {kinds: [Deployment, Deployment/scale], namespaces: [shop], operations: [UPDATE]}}]}}
differences:
- id: plural-parent
  ideas: [subresources/exec]
  guides: A subresource is written like `Pods/status`.
  kyverno: "The parent is a kind: `Pod/status` or `Pod.status`. The plural installs and matches nothing."
  safe: Know that a slash or a dot joins the two parts, and write the parent in the singular.
  scenario:
    policy: {body: restrict-access, background: false, match: {any: [{resources: {kinds: [Pods/status]}}]}}
    requests: [{do: UPDATE Pod/status shop/web, want: not-matched}]
- id: bare-scale
  ideas: [subresources/scale]
  guides: "`Scale` is shared by several kinds, so matching it catches them all."
  kyverno: A bare `Scale` matches nothing. `*/scale` is the shared form, and `Deployment/scale` the exact one.
  safe: "Always name the parent: `Deployment/scale`."
  scenario:
    policy: {body: change-freeze, background: false, match: {any: [{resources: {kinds: [Scale]}}]}}
    requests: [{do: UPDATE Deployment/scale shop/web, want: not-matched}]
questions:
- id: scale-goes-around
  ask: A rule on `Deployment` denies more than five replicas. What does it do about `kubectl scale --replicas=9`?
  answer: Nothing. That request is for `Deployment/scale`.
  wrong: [It denies it like any other update., It denies it only if `operations` lists CONNECT., It lets it through and then scales back to five.]
  why: Scaling is an UPDATE of a subresource, whose object is a `Scale`. Add `Deployment/scale` to `kinds`.
  scenario:
    policy: {body: restrict-access, match: {any: [{resources: {kinds: [Deployment]}}]}, preconditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: 5}]}}
    requests: [{do: UPDATE Deployment/scale shop/web, replicas: 9, want: not-matched allowed}, {do: UPDATE Deployment shop/web, replicas: 9, want: applies denied}]
- id: exec-by-name
  ask: Someone runs `kubectl exec` on the Pod `vault` in `shop`. Why does this rule miss it?
  show: true
  answer: The object of an exec request has no name.
  wrong: [Subresources cannot be matched by Kyverno., An exec request is a CREATE and not a CONNECT., The kind must be written `pods/exec`.]
  why: "`names` reads the request's object, a `PodExecOptions`. Compare `request.name` in a precondition instead."
  scenario:
    policy: {body: restrict-access, background: false, match: {any: [{resources: {kinds: [Pod/exec], names: [vault], operations: [CONNECT]}}]}}
    requests: [{do: CONNECT Pod/exec shop/vault, want: not-matched}]
- id: every-scale
  swap: true
  difference: bare-scale
  accordingTo: kyverno
  ask: Which value of `kinds` selects `kubectl scale` on both Deployments and StatefulSets?
  answer: "`*/scale`"
  wrong: ["`Scale`", "`*`", "`autoscaling/v1/Scale`"]
  why: Kyverno names a subresource by its parent, and never by the kind of its object. `*` alone leaves subresources out.
  scenario:
    policy: {body: change-freeze, background: false, match: {any: [{resources: {kinds: ["*/scale"]}}]}}
    requests: [{do: UPDATE Deployment/scale shop/web, want: applies}, {do: UPDATE StatefulSet/scale shop/db, want: applies}]
- id: status-spelling
  swap: true
  difference: plural-parent
  accordingTo: kyverno
  ask: Which value of `kinds` selects updates to the status of a Pod?
  answer: "`Pod/status`"
  wrong: ["`Pods/status`", "`pods/status`", "`PodStatus`"]
  why: The parent is a kind, spelt as it is in a manifest. The lower-case plural is RBAC's spelling.
  scenario:
    policy: {body: restrict-access, background: false, match: {any: [{resources: {kinds: [Pod/status]}}]}}
    requests: [{do: UPDATE Pod/status shop/web, want: applies}]
