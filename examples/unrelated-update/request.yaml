operation: UPDATE
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: data
    namespace: team-a
    labels: {backup: daily}
oldObject:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: data
    namespace: team-a
