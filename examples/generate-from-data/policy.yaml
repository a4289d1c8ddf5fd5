apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: isolate
spec:
  rules:
    - name: ingress
      match:
        any:
          - resources:
              kinds: [Namespace]
              operations: [CREATE]
      generate:
        apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        name: deny-all
        namespace: "{{ request.name }}"
        synchronize: true
        data:
          spec:
            podSelector: {}
            policyTypes: [Ingress]
