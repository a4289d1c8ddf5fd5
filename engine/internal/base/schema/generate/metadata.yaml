# The fields of Kubernetes' ObjectMeta.
type: object
properties:
  name: &string {type: string}
  generateName: *string
  namespace: *string
  selfLink: *string
  uid: *string
  resourceVersion: *string
  generation: {type: integer, minimum: 0}
  creationTimestamp: &time {type: string, format: date-time}
  deletionTimestamp: *time
  deletionGracePeriodSeconds: {type: integer}
  labels: &strings {type: object, additionalProperties: *string}
  annotations: *strings
  finalizers: {type: array, items: *string}
  ownerReferences:
    type: array
    items:
      type: object
      required: [apiVersion, kind, name, uid]
      properties:
        apiVersion: &filled {type: string, minLength: 1}
        kind: *filled
        name: *filled
        uid: *filled
        controller: {type: boolean}
        blockOwnerDeletion: {type: boolean}
  managedFields:
    type: array
    items:
      type: object
      properties:
        manager: *string
        operation: *string
        apiVersion: *string
        time: *time
        fieldsType: *string
        fieldsV1: {x-kubernetes-preserve-unknown-fields: true}
        subresource: *string
