title: What Kyverno may write
competency: rbac
summary: "Kyverno refuses a policy whose work the background controller may not do. Add a ClusterRole labelled `rbac.kyverno.io/aggregate-to-background-controller: \"true\"`."
text: |
  Each of Kyverno's controllers has its own ServiceAccount. The background controller generates and
  changes objects with its own permissions, never the requester's. By default it reads what the role
  `view` reads, and writes a few kinds, such as ConfigMaps, ResourceQuotas, LimitRanges and
  NetworkPolicies. It cannot write Secrets or workloads.

  Kyverno checks this when a policy is applied, and refuses one that needs more. The check is not
  complete: of a `cloneList` it sees only the first kind. What it misses fails later, in the background.

  Do not edit the chart's roles, since an upgrade can reset them. They are aggregated, so a ClusterRole of
  your own joins them, with no binding, if it has the label
  `rbac.kyverno.io/aggregate-to-background-controller: "true"`. There are such labels for `admission`,
  `reports` and `cleanup` too.

  With Helm, list the same rules under `backgroundController.rbac.clusterRole.extraResources`. Either
  way, a rule names the resource in the plural and in lower case, and the core group as `""`.
table:
- [To, The background controller needs]
- [Find the trigger again, "`list` on the trigger's kind"]
- [Generate, "`get` and `create`"]
- [Clone with `cloneList`, "Also `list`"]
- [Synchronize, "Also `update` and `delete`, and `list` to find what it has made. The admission controller needs `get` and `list`"]
- [Mutate an existing object, "`get` and `update`, and `list` unless the target has a whole name"]
scenario:
  policy:
    name: build-account
    rule: write-account
    match: {any: [{resources: {kinds: [Namespace]}}]}
    generate: {apiVersion: v1, kind: ServiceAccount, name: builder, namespace: "{{ request.object.metadata.name }}", data: {automountServiceAccountToken: false}}
  cluster: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: kyverno:write-accounts
    rules:
    - apiGroups: [""]
      resources: [serviceaccounts]
      verbs: [get, create]
  requests:
  - {do: CREATE Namespace shop, clusterRoles: [cluster-admin], want: invalid-policy}
predict:
  ask: An administrator applies the ClusterRole under Cluster, then this policy, and then creates a Namespace. What happens?
  answer: The policy is refused.
  wrong: [The ServiceAccount is generated., The Namespace is refused., "The policy installs, and fails in the background."]
task:
  goal: Leave the policy as it is. Under Cluster, give the background controller what it needs.
  hints: ["A role's name grants nothing. Under its `metadata`, add `labels` with `rbac.kyverno.io/aggregate-to-background-controller: \"true\"`."]
  requests:
  - {do: CREATE Namespace shop, want: pass, makes: {ServiceAccount shop/builder: {}}, must: "The Namespace gets the ServiceAccount `builder`."}
  - {do: UPDATE Namespace billing, want: pass, makes: {ServiceAccount billing/builder: {}}, must: "The Namespace gets the ServiceAccount `builder`."}
  solutionCluster: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: kyverno:write-accounts
      labels:
        rbac.kyverno.io/aggregate-to-background-controller: "true"
    rules:
    - apiGroups: [""]
      resources: [serviceaccounts]
      verbs: [get, create]
questions:
- id: whose-permissions
  ask: A rule generates a ResourceQuota when a Namespace is created. Who must be allowed to create the quota?
  answer: The background controller's ServiceAccount.
  wrong: [The admission controller's ServiceAccount., Whoever creates the Namespace., Whoever applied the policy.]
  why: Kyverno writes as itself. That is how someone with few rights can get a quota or a NetworkPolicy that they could not have made.
  scenario:
    policy: {body: add-quota, match: {any: [{resources: {kinds: [Namespace]}}]}}
    requests: [{do: CREATE Namespace shop, by: ci/deployer, want: pass, makes: {ResourceQuota shop/default-quota: {}}}]
- id: kind-needs-role
  ask: Kyverno has its chart's defaults. Which of these can it not generate in a new Namespace?
  answer: A Secret.
  wrong: [A ConfigMap., A NetworkPolicy., A LimitRange.]
  why: The chart grants nothing on Secrets outside Kyverno's own namespace, and `view` does not read them. The policy is refused until a role is added.
  scenario:
    policy:
      name: webhook-token
      rule: write-token
      match: {any: [{resources: {kinds: [Namespace]}}]}
      generate: {apiVersion: v1, kind: Secret, name: token, namespace: "{{ request.object.metadata.name }}", data: {type: Opaque}}
    requests: [{do: CREATE Namespace shop, want: invalid-policy}]
- id: verbs-to-synchronize
  ask: "Beyond the chart's defaults, the background controller may `get` and `create` ServiceAccounts, and a rule generates them. You add `synchronize: true`. Which verbs must you add?"
  answer: "`update` and `delete`"
  wrong: ["`list` and `watch`", "`patch` and `watch`", "`update` and `escalate`"]
  why: To keep a downstream in step, Kyverno must be able to overwrite it and to remove it. It refuses the changed policy until it may do both. The role `view` already lets it list ServiceAccounts.
  scenario:
    policy:
      name: build-account
      rule: write-account
      match: {any: [{resources: {kinds: [Namespace]}}]}
      generate: {apiVersion: v1, kind: ServiceAccount, name: builder, namespace: "{{ request.object.metadata.name }}", synchronize: true, data: {automountServiceAccountToken: false}}
    cluster: |
      backgroundController:
        rbac:
          clusterRole:
            extraResources:
            - {apiGroups: [""], resources: [serviceaccounts], verbs: [get, create]}
    requests: [{do: CREATE Namespace shop, want: invalid-policy}]
- id: binding-escalation
  ask: The background controller may `get` and `create` RoleBindings, and this rule installs. Yet no RoleBinding appears. Why?
  show: true
  answer: Kyverno does not itself hold what `admin` grants.
  wrong: [A RoleBinding cannot refer to a ClusterRole., The requester does not hold what `admin` grants to others., RoleBindings are generated only under `synchronize`.]
  why: The API server lets nobody hand out more than they hold. Grant the background controller that role, or the verb `bind` on it.
  scenario:
    common: {name: namespace-admins, rule: bind-admins, match: {any: [{resources: {kinds: [Namespace]}}]}}
    policy:
      generate:
        apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        name: admins
        namespace: "{{ request.object.metadata.name }}"
        data:
          roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: admin}
          subjects: [{apiGroup: rbac.authorization.k8s.io, kind: Group, name: sre}]
    cluster: |
      backgroundController:
        rbac:
          clusterRole:
            extraResources:
            - {apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [get, create]}
    requests: [{do: CREATE Namespace shop, want: error allowed, makes: {}}]
