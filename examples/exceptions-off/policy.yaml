apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: internal-only
spec:
  rules:
    - name: no-load-balancer
      match:
        any:
          - resources:
              kinds: [Service]
              operations: [CREATE, UPDATE]
      validate:
        failureAction: Enforce
        message: Services may not be of the type LoadBalancer.
        pattern:
          spec:
            type: "!LoadBalancer"
---
apiVersion: kyverno.io/v2
kind: PolicyException
metadata:
  name: public-gateway
  namespace: policy-exceptions
spec:
  exceptions:
    - policyName: internal-only
      ruleNames: [no-load-balancer]
  match:
    any:
      - resources:
          kinds: [Service]
          namespaces: [edge]
          names: [gateway]
