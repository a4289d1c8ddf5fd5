apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: copy-pull-secret
spec:
  rules:
    - name: clone
      match:
        any:
          - resources:
              kinds: [Namespace]
              operations: [CREATE]
      generate:
        apiVersion: v1
        kind: Secret
        name: registry
        namespace: "{{ request.name }}"
        clone:
          namespace: platform
          name: registry
