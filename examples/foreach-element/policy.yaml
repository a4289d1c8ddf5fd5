apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: tls-only
spec:
  rules:
    - name: no-plain-ports
      match:
        any:
          - resources:
              kinds: [Service]
              operations: [CREATE, UPDATE]
      validate:
        failureAction: Enforce
        message: This port is not encrypted.
        foreach:
          - list: request.object.spec.ports
            deny:
              conditions:
                any:
                  - key: "{{ element.port }}"
                    operator: AnyIn
                    value: [21, 23, 80]
