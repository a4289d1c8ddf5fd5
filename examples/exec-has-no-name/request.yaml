operation: CONNECT
userInfo:
  username: alice
resource: {group: "", version: v1, resource: pods}
subResource: exec
name: db-0
namespace: shop
object:
  apiVersion: v1
  kind: PodExecOptions
  command: [sh]
