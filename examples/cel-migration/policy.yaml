apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: frozen-old
spec:
  background: false
  rules:
    - name: frozen-settings
      match:
        any:
          - resources:
              kinds: [ConfigMap]
      exclude:
        any:
          - resources:
              names: [draft-*]
      validate:
        failureAction: Enforce
        message: Settings are frozen for the release.
        deny: {}
---
apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy
metadata:
  name: frozen-new
spec:
  validationActions: [Deny]
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [configmaps]
    excludeResourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: ["*"]
        resources: [configmaps]
        resourceNames: [draft-*]
  validations:
    - expression: "false"
      message: Settings are frozen for the release.
