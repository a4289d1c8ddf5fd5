apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: signed-images
spec:
  rules:
    - name: ours
      match:
        any:
          - resources:
              kinds: [Pod]
              operations: [CREATE, UPDATE]
      verifyImages:
        - imageReferences:
            - "ghcr.io/acme/*"
          failureAction: Enforce
          attestors:
            - entries:
                - keys:
                    kms: awskms:///alias/acme
