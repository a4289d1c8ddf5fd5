apiVersion: policies.kyverno.io/v1
kind: GeneratingPolicy
metadata:
  name: add-settings
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE]
        resources: [namespaces]
  variables:
    - name: settings
      expression: |
        {
          "apiVersion": dyn("v1"),
          "kind": dyn("ConfigMap"),
          "metadata": dyn({"name": "settings"}),
          "data": dyn({"team": string(object.metadata.name)})
        }
  generate:
    - expression: generator.Apply(object.metadata.name, [variables.settings])
