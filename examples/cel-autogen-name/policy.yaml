apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy
metadata:
  name: no-host-network
spec:
  validationActions: [Deny]
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [pods]
  matchConditions:
    - name: not-the-node-agent
      expression: "!object.metadata.name.startsWith('node-agent')"
  validations:
    - expression: object.spec.?hostNetwork.orValue(false) == false
      message: Do not use the host's network.
