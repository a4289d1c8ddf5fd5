operation: UPDATE
userInfo:
  username: system:serviceaccount:platform-system:platform-migrator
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
          - name: app
            image: web:1.4
