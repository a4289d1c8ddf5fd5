need: Let a policy generate a $made1 in each Namespace. Kyverno is installed with its chart's defaults.
point: The background controller needs `get` and `create` on the resource, from a ClusterRole that has its aggregation label. Without them, Kyverno refuses the policy.
forms: [predict, choose]
words: {made: [Secret, ServiceAccount]}
common:
  name: namespace-basics
  rule: write-$robot1
  match: {any: [{resources: {kinds: [Namespace]}}]}
  generate: {apiVersion: v1, kind: $made1, name: $robot1, namespace: "{{ request.object.metadata.name }}", data: {metadata: {labels: {owner: $group1}}}}
right:
  cluster: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: kyverno:write-$made1_plural
      labels:
        rbac.kyverno.io/aggregate-to-background-controller: "true"
    rules:
    - apiGroups: [""]
      resources: [$made1_plural]
      verbs: [get, create]
mistakes:
- refused: true
  policy:
    cluster: |
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        name: kyverno:write-$made1_plural
      rules:
      - apiGroups: [""]
        resources: [$made1_plural]
        verbs: [get, create]
- refused: true
  policy:
    cluster: |
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        name: kyverno:write-$made1_plural
        labels:
          rbac.kyverno.io/aggregate-to-admission-controller: "true"
      rules:
      - apiGroups: [""]
        resources: [$made1_plural]
        verbs: [get, create]
- refused: true
  policy:
    cluster: |
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        name: kyverno:write-$made1_plural
        labels:
          rbac.kyverno.io/aggregate-to-background-controller: "true"
      rules:
      - apiGroups: [""]
        resources: [$made1]
        verbs: [get, create]
- refused: true
  policy:
    cluster: |
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        name: kyverno:write-$made1_plural
        labels:
          rbac.kyverno.io/aggregate-to-background-controller: "true"
      rules:
      - apiGroups: [v1]
        resources: [$made1_plural]
        verbs: [get, create]
- refused: true
  policy:
    cluster: |
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        name: kyverno:write-$made1_plural
        labels:
          rbac.kyverno.io/aggregate-to-background-controller: "true"
      rules:
      - apiGroups: [""]
        resources: [$made1_plural]
        verbs: [get, update]
requests:
- {do: CREATE Namespace $ns1, by: $user1, clusterRoles: [cluster-admin], want: applies, makes: {$made1 $ns1/$robot1: {}}}
- {do: CREATE Namespace $ns2, by: $tools1/$robot2, want: applies, makes: {$made1 $ns2/$robot1: {}}}
- {do: UPDATE Namespace $ns3, by: $user2, want: applies, makes: {$made1 $ns3/$robot1: {}}}
- {do: CREATE $made1 $ns1/$app1, by: $user1, want: spared}
