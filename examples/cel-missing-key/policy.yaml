apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy
metadata:
  name: owners-in-production
spec:
  validationActions: [Deny]
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [services]
  matchConditions:
    - name: production-only
      expression: object.metadata.labels.env == 'production'
  validations:
    - expression: object.metadata.?labels.owner.hasValue()
      message: Add the owner label.
