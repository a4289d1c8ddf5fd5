operation: CREATE
userInfo:
  username: alice
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: team-a
  spec:
    replicas: 3
    template:
      spec:
        containers:
          - {name: app, image: "registry.example.com/web:1.4"}
