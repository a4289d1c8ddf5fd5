need: With Helm values, let a policy generate and synchronize a PodDisruptionBudget (`policy/v1`) for each $apps1.
point: To synchronize, the background controller needs `get`, `create`, `update` and `delete` on what it makes, in that kind's API group. Without them, Kyverno refuses the policy.
forms: [predict, choose]
common:
  name: disruption-budgets
  rule: write-budget
  match: {any: [{resources: {kinds: [$apps1]}}]}
  generate:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    name: "{{ request.object.metadata.name }}"
    namespace: "{{ request.namespace }}"
    synchronize: true
    data: {spec: {maxUnavailable: 1, selector: "{{ request.object.spec.selector }}"}}
right:
  cluster: |
    backgroundController:
      rbac:
        clusterRole:
          extraResources:
          - apiGroups: [policy]
            resources: [poddisruptionbudgets]
            verbs: [get, create, update, delete]
mistakes:
- refused: true
  policy:
    cluster: |
      admissionController:
        rbac:
          clusterRole:
            extraResources:
            - apiGroups: [policy]
              resources: [poddisruptionbudgets]
              verbs: [get, create, update, delete]
- refused: true
  policy:
    cluster: |
      backgroundController:
        rbac:
          clusterRole:
            extraResources:
            - apiGroups: [policy]
              resources: [poddisruptionbudgets]
              verbs: [get, list, watch, create]
- refused: true
  policy:
    cluster: |
      backgroundController:
        rbac:
          clusterRole:
            extraResources:
            - apiGroups: [policy]
              resources: [poddisruptionbudgets]
              verbs: [get, create, update, patch]
- refused: true
  policy:
    cluster: |
      backgroundController:
        rbac:
          clusterRole:
            extraResources:
            - apiGroups: [policy/v1]
              resources: [poddisruptionbudgets]
              verbs: [get, create, update, delete]
requests:
- {do: CREATE $apps1 $ns1/$app1, by: $user1, want: applies, makes: {PodDisruptionBudget $ns1/$app1: {}}}
- {do: UPDATE $apps1 $ns2/$app2, by: $tools1/$robot1, want: applies, makes: {PodDisruptionBudget $ns2/$app2: {}}}
- {do: CREATE $apps1 $ns2/$app3, by: $user2, clusterRoles: [cluster-admin], want: applies, makes: {PodDisruptionBudget $ns2/$app3: {}}}
- {do: CREATE $apps2 $ns1/$app2, by: $user1, want: spared}
