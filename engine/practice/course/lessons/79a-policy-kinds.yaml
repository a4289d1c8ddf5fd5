title: The kinds of policy
competency: policies
summary: A `ClusterPolicy` and a `Policy` have the same rules, and a `Policy` stays inside its namespace. The newer kinds of `policies.kyverno.io` each do one job, in CEL.
text: |
  A `ClusterPolicy` and a `Policy`, both of `kyverno.io/v1`, have the same `spec`. A `ClusterPolicy` belongs to
  no namespace, and reaches the whole cluster. A `Policy` is kept in one, so a team can be allowed to write
  its own, and it reaches only the objects in there.

  Kyverno refuses a `Policy` that tries to reach further: one that matches a cluster-scoped kind, lists
  `namespaces`, or generates an object in another namespace. A Namespace is itself cluster-scoped, so
  even a team's own Namespace object takes a `ClusterPolicy`.

  The newer kinds, of `policies.kyverno.io/v1`, have no list of rules. Each does one job, in CEL, and has a
  twin for one namespace, such as `NamespacedValidatingPolicy`. Kyverno has deprecated the older kinds in their
  favour. Both run side by side, and the exam's curriculum dates from before the newer ones.
table:
- [Job, Older spelling, Newer kind]
- [Validate, "A `validate` rule", "`ValidatingPolicy`"]
- [Mutate, "A `mutate` rule", "`MutatingPolicy`"]
- [Generate, "A `generate` rule", "`GeneratingPolicy`"]
- [Verify images, "A `verifyImages` rule", "`ImageValidatingPolicy`"]
- [Delete on a schedule, "`CleanupPolicy`, `ClusterCleanupPolicy`", "`DeletingPolicy`"]
scenario:
  common: {match: {any: [{resources: {kinds: [Namespace]}}]}}
  policy: {namespace: platform}
  requests:
  - {do: CREATE Namespace checkout, want: invalid-policy}
predict:
  ask: This `Policy` is applied in `platform`. Then a Namespace with no owner is created. What happens?
  answer: It gets in, since the policy was refused.
  wrong: [It is denied by the rule., "It gets in, since the installed rule does not match it.", "It gets in, and is reported."]
task:
  goal: Get the check installed, so that every new Namespace must have an owner.
  hints: [Change the policy's `kind`., A `ClusterPolicy` has no `metadata.namespace`.]
  requests:
  - {do: CREATE Namespace checkout, want: denied}
  - {do: CREATE Namespace search, labels: {owner: hana}, want: allowed}
  - {do: CREATE Service platform/tools, want: allowed}
  solution: {}
questions:
- id: policy-lists-namespaces
  ask: "A `Policy` in `shop` has `namespaces: [shop, billing]` in its `match`. What happens when it is applied?"
  answer: It is refused.
  wrong: [It covers both., It covers `shop` alone., It covers `billing` alone.]
  why: A `Policy` has its namespace already, and may not have `namespaces` at all. For two namespaces, write a `ClusterPolicy`.
  scenario:
    policy: {namespace: shop, match: {any: [{resources: {kinds: [Secret], namespaces: [shop, billing]}}]}}
    requests: [{do: CREATE Secret shop/token, want: invalid-policy}]
- id: needs-a-cluster-policy
  ask: Which of these kinds is out of the reach of a `Policy`?
  swap: true
  answer: "`ClusterRole`"
  wrong: ["`RoleBinding`", "`NetworkPolicy`", "`ServiceAccount`"]
  why: A ClusterRole is in no namespace. The other three are, so a `Policy` beside them can check them.
  scenario:
    policy: {namespace: shop, match: {any: [{resources: {kinds: [ClusterRole]}}]}}
    requests: [{do: CREATE ClusterRole auditor, want: invalid-policy}]
- id: cluster-policy-reach
  ask: "A `ClusterPolicy` matches `kinds: [Role, ClusterRole]`, with no other field. What does it check?"
  answer: ClusterRoles, and the Roles of every namespace.
  wrong: ["ClusterRoles only, since it is cluster-scoped.", "ClusterRoles, and the Roles in `default`.", "Nothing, since it mixes two scopes."]
  why: “Cluster” says where the policy is kept, and not what it may match. It reaches objects of both scopes.
  scenario:
    policy: {match: {any: [{resources: {kinds: [Role, ClusterRole]}}]}}
    requests: [{do: CREATE ClusterRole auditor, want: applies}, {do: CREATE Role shop/reader, want: applies}]
