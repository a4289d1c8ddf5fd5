apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy
metadata:
  name: short-jobs
spec:
  validationActions: [Deny]
  matchConstraints:
    resourceRules:
      - apiGroups: [batch]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [jobs]
  validations:
    - expression: object.spec.backoffLimit <= 3
      message: Retry a Job three times at most.
