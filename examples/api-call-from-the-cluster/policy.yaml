apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: quota
spec:
  rules:
    - name: two
      match:
        any:
          - resources:
              kinds: [ConfigMap]
              operations: [CREATE]
      context:
        - name: existing
          apiCall:
            urlPath: /api/v1/namespaces/{{ request.namespace }}/configmaps
            jmesPath: length(items)
      validate:
        failureAction: Enforce
        message: Two ConfigMaps are enough.
        deny:
          conditions:
            any:
              - key: "{{ existing }}"
                operator: GreaterThanOrEquals
                value: 2
