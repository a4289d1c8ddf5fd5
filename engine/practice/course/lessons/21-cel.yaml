title: The same selection in CEL
competency: cel
larger: true
summary: A `ValidatingPolicy` selects with `matchConstraints` (API groups and plural resources, not kinds) and `matchConditions` (CEL, in place of preconditions).
text: |
  Kyverno v1.19 deprecates `ClusterPolicy` in favour of policy kinds that use CEL, such as
  `ValidatingPolicy`. They ask the same questions in the words of Kubernetes' own admission policies.
  A policy has no list of rules: it has one selection.

  The change that catches most people is from kinds to resources. `resourceRules` take what RBAC takes:
  an API group, and a plural in lower case. The core group is `""`. A kind written there installs and
  matches nothing.

  A missing key is an error in CEL too. Write `object.metadata.?labels.tier.orValue('')` where a
  precondition had `|| ''`. Worked examples of each change follow the task.
table:
- [In a ClusterPolicy, In a ValidatingPolicy]
- ["`kinds`, `operations`", "`resourceRules`, with `apiGroups`, `apiVersions`, `resources` and `operations`"]
- ["`names`", "`resourceNames`, without wildcards"]
- ["`selector`", "`objectSelector`, which on an update also matches the old object"]
- ["`namespaces`", "`namespaceSelector` on the label `kubernetes.io/metadata.name`"]
- ["`exclude`", "`excludeResourceRules`, or a negative selector or condition"]
- ["`subjects`, `preconditions`", "`matchConditions`"]
before:
  match: {any: [{resources: {kinds: [Deployment], operations: [CREATE, UPDATE]}}]}
  exclude: {any: [{resources: {namespaces: [sandbox]}}]}
scenario:
  policy:
    matchConstraints:
      resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [Deployment]}]
      namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [sandbox]}]}
  requests:
  - {do: CREATE Deployment shop/web, want: not-matched}
task:
  goal: Repair the `ValidatingPolicy`, so that it selects what the `ClusterPolicy` did.
  hints: ["Which field still has a `ClusterPolicy`'s spelling?", "`resources` wants `deployments`."]
  requests:
  - {do: CREATE Deployment shop/web, want: applies}
  - {do: CREATE Deployment sandbox/web, want: spared}
  - {do: DELETE Deployment shop/web, want: spared}
  - {do: CREATE StatefulSet shop/db, want: spared}
  - {do: UPDATE Deployment shop/web, want: applies}
  solution:
    matchConstraints:
      resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments]}]
      namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [sandbox]}]}
questions:
- id: cel-core-group
  ask: "How does a `ValidatingPolicy` spell `kinds: [Secret]`?"
  answer: "`apiGroups: [\"\"]` with `resources: [secrets]`"
  wrong: ["`apiGroups: [core]` with `resources: [secrets]`", "`apiGroups: [\"\"]` with `resources: [Secret]`", "`apiGroups: [v1]` with `resources: [secrets]`"]
  why: The core group's name is the empty string, and a resource is the plural in lower case, as in RBAC.
  scenario:
    policy: {matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets]}]}}
    requests: [{do: CREATE Secret shop/token, want: applies}]
- id: cel-spare-a-user
  ask: A `ClusterPolicy` excludes one user with `subjects`. Where does that go in a `ValidatingPolicy`?
  answer: In `matchConditions`.
  wrong: [In `excludeResourceRules`., In `objectSelector`., In `matchConstraints.subjects`.]
  why: "`matchConstraints` know nothing of the requester. A condition can read `request.userInfo`."
  scenario:
    policy:
      matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets]}]}
      matchConditions: [{name: not-dana, expression: "request.userInfo.username != 'dana'"}]
    requests: [{do: CREATE Secret shop/token, by: dana, want: skipped}, {do: CREATE Secret shop/token, by: ivan, want: applies}]
- id: cel-subresource
  swap: true
  ask: Which value of `resources` selects `kubectl scale` on a Deployment?
  answer: "`deployments/scale`"
  wrong: ["`Deployment/scale`", "`deployments.scale`", "`deployments`"]
  why: The parent is the plural resource, and only a slash joins it to the subresource.
  scenario:
    policy: {matchConstraints: {resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [UPDATE], resources: [deployments/scale]}]}}
    requests: [{do: UPDATE Deployment/scale shop/web, want: applies}]
- id: cel-label-removed
  ask: "An update removes the label `locked: \"true\"` from a ConfigMap. Does this policy apply to that update?"
  show: true
  answer: Yes. Either of the two objects may match.
  wrong: [No. The selector reads only the new object., Yes. The selector reads only the old object., No. Both of the objects must match.]
  why: An `objectSelector` holds if the old or the new object matches. A `ClusterPolicy`'s `selector` reads only the new one.
  scenario:
    policy: {matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [UPDATE], resources: [configmaps]}], objectSelector: {matchLabels: {locked: "true"}}}}
    requests:
    - {do: UPDATE ConfigMap shop/settings, labels: {app: web}, oldLabels: {app: web, locked: "true"}, want: applies}
    - {do: UPDATE ConfigMap shop/rates, labels: {app: web, locked: "true"}, oldLabels: {app: web}, want: applies}
