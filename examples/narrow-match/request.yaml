operation: CREATE
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: team-c
  spec:
    replicas: 3
    template:
      spec:
        containers:
          - {name: app, image: "registry.example.com/web:1.4"}
