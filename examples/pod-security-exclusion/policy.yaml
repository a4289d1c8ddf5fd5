apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: pod-security
spec:
  rules:
    - name: baseline
      match:
        any:
          - resources:
              kinds: [Pod]
              operations: [CREATE, UPDATE]
      validate:
        failureAction: Enforce
        podSecurity:
          level: baseline
          version: latest
          exclude:
            - controlName: Capabilities
              images: ["vpn:*"]
              restrictedField: spec.containers[*].securityContext.capabilities.add
              values: [NET_ADMIN]
