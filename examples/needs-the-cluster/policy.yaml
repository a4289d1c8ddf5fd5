apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: one-load-balancer
spec:
  rules:
    - name: limit
      match:
        any:
          - resources:
              kinds: [Service]
              operations: [CREATE]
      context:
        - name: existing
          apiCall:
            urlPath: /api/v1/namespaces/{{ request.namespace }}/services
            jmesPath: items[?spec.type == 'LoadBalancer'] | length(@)
      preconditions:
        all:
          - key: "{{ existing }}"
            operator: GreaterThan
            value: 0
      validate:
        failureAction: Enforce
        message: One LoadBalancer for each namespace.
        deny: {}
