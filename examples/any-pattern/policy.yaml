apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: contact
spec:
  rules:
    - name: either
      match:
        any:
          - resources:
              kinds: [Service]
              operations: [CREATE, UPDATE]
      validate:
        failureAction: Enforce
        message: Name an owner or a team.
        anyPattern:
          - metadata:
              labels:
                owner: "?*"
          - metadata:
              labels:
                team: payments | search
