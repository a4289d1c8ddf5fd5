apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: require-owner
spec:
  rules:
    - name: owner
      match:
        any:
          - resources:
              kinds: [Service]
              operations: [CREATE, UPDATE]
      context:
        - name: exempt
          configMap: {name: exemptions, namespace: platform}
      preconditions:
        all:
          - key: "{{ request.namespace }}"
            operator: AnyNotIn
            value: "{{ split(exempt.data.namespaces, ',') }}"
      validate:
        failureAction: Enforce
        message: An owner label is required.
        pattern:
          metadata:
            labels:
              owner: "?*"
