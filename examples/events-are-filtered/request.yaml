operation: CREATE
object:
  apiVersion: v1
  kind: Event
  metadata:
    name: web.17c2
    namespace: team-a
  reason: BackOff
