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
  matchConditions:
    - name: serving-and-not-by-platform
      expression: >-
        !('platform-admins' in request.userInfo.groups) &&
        object.metadata.?labels.tier.orValue('') in ['frontend', 'api']
  validations:
    - expression: object.spec.replicas >= 2
      message: Run at least two replicas.
