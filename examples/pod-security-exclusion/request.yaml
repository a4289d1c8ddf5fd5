operation: CREATE
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: web
    namespace: shop
  spec:
    containers:
      - name: vpn
        image: vpn:2.1
        securityContext:
          capabilities:
            add: [NET_ADMIN]
      - name: app
        image: web:1.4
        securityContext:
          privileged: true
