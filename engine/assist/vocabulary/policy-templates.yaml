# What an empty document of the policy text can start from.
ValidatingAdmissionPolicy:
  help: Kubernetes' own admission policy, with the binding that it does nothing without.
  text: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: few-replicas
    spec:
      matchConstraints:
        resourceRules:
          - apiGroups: [apps]
            apiVersions: [v1]
            operations: [CREATE, UPDATE]
            resources: [deployments]
      validations:
        - expression: object.spec.replicas <= 5
          message: Run at most five replicas.
    ---
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: few-replicas
    spec:
      policyName: few-replicas
      validationActions: [Deny]
