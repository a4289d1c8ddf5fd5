operation: CREATE
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: legacy
    namespace: team-a
  spec:
    replicas: 3
    template:
      spec:
        containers:
          - {name: app, image: "registry.example.com/web:1.4"}
---
operation: CREATE
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: legacy-debug
    namespace: team-a
  spec:
    containers:
      - {name: app, image: "registry.example.com/web:1.4"}
