operation: CREATE
object:
  apiVersion: v1
  kind: Namespace
  metadata:
    name: team-a
