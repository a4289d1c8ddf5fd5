apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: large-quotas
spec:
  rules:
    - name: bare-number
      match:
        any:
          - resources:
              kinds: [ResourceQuota]
              operations: [CREATE, UPDATE]
      preconditions:
        all:
          - key: "{{ request.object.spec.hard.cpu || '0' }}"
            operator: GreaterThan
            value: 1
      validate:
        failureAction: Enforce
        message: An owner label is required.
        pattern:
          metadata:
            labels:
              owner: "?*"
    - name: quoted
      match:
        any:
          - resources:
              kinds: [ResourceQuota]
              operations: [CREATE, UPDATE]
      preconditions:
        all:
          - key: "{{ request.object.spec.hard.cpu || '0' }}"
            operator: GreaterThan
            value: "1"
      validate:
        failureAction: Enforce
        message: An owner label is required.
        pattern:
          metadata:
            labels:
              owner: "?*"
