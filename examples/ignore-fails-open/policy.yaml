apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: no-test-tier
spec:
  webhookConfiguration:
    failurePolicy: Ignore
  rules:
    - name: tier
      match:
        any:
          - resources:
              kinds: [Service]
              operations: [CREATE, UPDATE]
      validate:
        failureAction: Enforce
        message: The test tier belongs in another cluster.
        deny:
          conditions:
            all:
              - key: "{{ request.object.metadata.labels.tier }}"
                operator: Equals
                value: test
