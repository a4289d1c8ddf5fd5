# Kubernetes' own admission policy and its binding have no CRD. Their fields are those of
# admissionregistration/v1 in k8s.io/api, and their limits those of pkg/apis/admissionregistration/validation.
parts:
  text: &text {type: string}
  word: &word {type: string, minLength: 1}
  selector: &selector
    type: object
    properties:
      matchLabels: {type: object, additionalProperties: *text}
      matchExpressions:
        type: array
        items:
          type: object
          required: [key, operator]
          properties: {key: *text, operator: *text, values: {type: array, items: *text}}
  rules: &rules
    type: array
    items:
      type: object
      required: [apiGroups, apiVersions, operations, resources]
      properties:
        apiGroups: {type: array, minItems: 1, items: *text}
        apiVersions: {type: array, minItems: 1, items: *word}
        operations: {type: array, minItems: 1, items: {type: string, enum: [CREATE, UPDATE, DELETE, CONNECT, "*"]}}
        resources: {type: array, minItems: 1, items: *word}
        resourceNames: {type: array, x-kubernetes-list-type: set, items: *text}
        scope: {type: string, enum: [Cluster, Namespaced, "*"]}
  match: &match
    resourceRules: *rules
    excludeResourceRules: *rules
    namespaceSelector: *selector
    objectSelector: *selector
    matchPolicy: {type: string, enum: [Equivalent, Exact]}
  named: &named
    type: object
    required: [name, expression]
    properties: {name: *word, expression: *word}

kinds:
  ValidatingAdmissionPolicy:
    type: object
    required: [spec]
    properties:
      apiVersion: *text
      kind: *text
      status: {type: object, x-kubernetes-preserve-unknown-fields: true}
      spec:
        type: object
        required: [matchConstraints]
        properties:
          failurePolicy: {type: string, enum: [Fail, Ignore]}
          matchConstraints: {type: object, properties: *match}
          matchConditions: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name], items: *named}
          variables: {type: array, items: *named}
          paramKind: {type: object, required: [apiVersion, kind], properties: {apiVersion: *word, kind: *word}}
          validations:
            type: array
            items:
              type: object
              required: [expression]
              properties:
                expression: *word
                message: *text
                messageExpression: *text
                reason: {type: string, enum: [Forbidden, Invalid, RequestEntityTooLarge]}
          auditAnnotations:
            type: array
            x-kubernetes-list-type: map
            x-kubernetes-list-map-keys: [key]
            items:
              type: object
              required: [key, valueExpression]
              properties: {key: *word, valueExpression: {type: string, minLength: 1, maxLength: 5120}}
  ValidatingAdmissionPolicyBinding:
    type: object
    required: [spec]
    properties:
      apiVersion: *text
      kind: *text
      spec:
        type: object
        required: [policyName, validationActions]
        properties:
          policyName: *word
          matchResources: {type: object, properties: *match}
          validationActions: {type: array, minItems: 1, x-kubernetes-list-type: set, items: {type: string, enum: [Deny, Warn, Audit]}}
          paramRef:
            type: object
            required: [parameterNotFoundAction]
            oneOf: [{required: [name]}, {required: [selector]}]
            properties:
              name: *word
              namespace: *text
              selector: *selector
              parameterNotFoundAction: {type: string, enum: [Allow, Deny]}
