operation: CREATE
object:
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: report
    namespace: shop
  spec:
    backoffLimit: 10
    template:
      spec:
        restartPolicy: Never
        containers:
          - name: app
            image: report:2.0
