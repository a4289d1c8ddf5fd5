apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: critical-needs-owner
spec:
  rules:
    - name: unguarded
      match:
        any:
          - resources:
              kinds: [ConfigMap]
              operations: [CREATE, UPDATE]
      preconditions:
        all:
          - key: "{{ request.object.metadata.labels.tier }}"
            operator: Equals
            value: critical
      validate:
        failureAction: Enforce
        message: An owner label is required.
        pattern:
          metadata:
            labels:
              owner: "?*"
    - name: with-default
      match:
        any:
          - resources:
              kinds: [ConfigMap]
              operations: [CREATE, UPDATE]
      preconditions:
        all:
          - key: "{{ request.object.metadata.labels.tier || '' }}"
            operator: Equals
            value: critical
      validate:
        failureAction: Enforce
        message: An owner label is required.
        pattern:
          metadata:
            labels:
              owner: "?*"
