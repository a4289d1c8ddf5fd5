apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: internal-services
spec:
  rules:
    - name: type
      match:
        any:
          - resources:
              kinds: [Service]
              operations: [CREATE, UPDATE]
      validate:
        failureAction: Enforce
        message: Expose it with an Ingress.
        deny:
          conditions:
            any:
              - key: "{{ request.object.spec.type }}"
                operator: AnyIn
                value: [NodePort, LoadBalancer]
