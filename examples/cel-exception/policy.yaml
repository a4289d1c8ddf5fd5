apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy
metadata:
  name: two-replicas
spec:
  validationActions: [Deny]
  matchConstraints:
    resourceRules:
      - apiGroups: [apps]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [deployments]
  validations:
    - expression: object.spec.replicas >= 2
      message: Run at least two replicas.
---
apiVersion: policies.kyverno.io/v1
kind: PolicyException
metadata:
  name: single-writer
  namespace: ledger
spec:
  policyRefs:
    - {kind: ValidatingPolicy, name: two-replicas}
  matchConditions:
    - name: the-writer
      expression: request.name == 'writer'
