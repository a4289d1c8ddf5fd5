apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: no-exec-into-databases
spec:
  background: false
  rules:
    - name: by-names
      match:
        any:
          - resources:
              kinds: [Pod/exec]
              names: ["db-*"]
      validate:
        failureAction: Enforce
        message: No exec into a database.
        deny: {}
    - name: by-precondition
      match:
        any:
          - resources:
              kinds: [Pod/exec]
      preconditions:
        all:
          - key: "{{ request.name }}"
            operator: Equals
            value: "db-*"
      validate:
        failureAction: Enforce
        message: No exec into a database.
        deny: {}
