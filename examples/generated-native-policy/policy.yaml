apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy
metadata:
  name: internal
spec:
  validationActions: [Deny]
  autogen:
    validatingAdmissionPolicy:
      enabled: true
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [services]
  validations:
    - expression: object.spec.type == 'ClusterIP'
      message: Keep Services internal.
