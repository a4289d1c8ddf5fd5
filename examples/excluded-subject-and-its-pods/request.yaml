operation: CREATE
userInfo:
  username: system:serviceaccount:ci:deployer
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
---
operation: CREATE
userInfo:
  username: system:serviceaccount:kube-system:replicaset-controller
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: web-6d4cf56db6-x7k2p
    namespace: team-a
  spec:
    containers:
      - {name: app, image: "registry.example.com/web:1.4"}
