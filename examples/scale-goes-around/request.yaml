operation: UPDATE
userInfo:
  username: alice
resource: {group: apps, version: v1, resource: deployments}
subResource: scale
object:
  apiVersion: autoscaling/v1
  kind: Scale
  metadata:
    name: web
    namespace: team-a
  spec:
    replicas: 5
