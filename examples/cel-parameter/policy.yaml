apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: storage
spec:
  rules:
    - name: class
      match:
        any:
          - resources:
              kinds: [PersistentVolumeClaim]
              operations: [CREATE, UPDATE]
      validate:
        failureAction: Enforce
        cel:
          paramKind:
            apiVersion: v1
            kind: ConfigMap
          paramRef:
            name: limits
            namespace: platform
            parameterNotFoundAction: Deny
          expressions:
            - expression: object.spec.storageClassName == params.data.class
              message: Use the platform's storage class.
