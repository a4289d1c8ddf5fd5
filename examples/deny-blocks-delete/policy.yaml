apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: no-load-balancers
spec:
  rules:
    - name: deny
      match:
        any:
          - resources:
              kinds: [Service]
      preconditions:
        all:
          - key: "{{ request.object.spec.type || '' }}"
            operator: Equals
            value: LoadBalancer
      validate:
        failureAction: Enforce
        message: LoadBalancer Services are not allowed.
        deny: {}
