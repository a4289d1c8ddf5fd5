apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: spread-replicas
spec:
  rules:
    - name: spread
      match:
        any:
          - resources:
              kinds: [Deployment]
              operations: [CREATE, UPDATE]
      preconditions:
        all:
          - key: "{{ request.object.spec.replicas }}"
            operator: GreaterThan
            value: 1
      validate:
        failureAction: Enforce
        message: Several replicas must be spread over the nodes.
        pattern:
          spec:
            template:
              spec:
                topologySpreadConstraints:
                  - topologyKey: "?*"
