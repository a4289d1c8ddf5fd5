operation: CREATE
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: data
    namespace: shop
  spec:
    storageClassName: premium
    accessModes: [ReadWriteOnce]
    resources:
      requests:
        storage: 10Gi
