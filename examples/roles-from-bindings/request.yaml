operation: DELETE
userInfo:
  username: dana
  groups: [platform-admins, system:authenticated]
object:
  apiVersion: v1
  kind: Secret
  metadata:
    name: tls
    namespace: shop
