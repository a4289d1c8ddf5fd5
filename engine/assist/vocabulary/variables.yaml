# The variables of each language, by their whole path.
jmespath:
  request: The admission request.
  request.object: The object as it would be after the request. On DELETE, it is the old object.
  request.oldObject: The object before an UPDATE or a DELETE.
  request.operation: CREATE, UPDATE, DELETE or CONNECT.
  request.namespace: The namespace of the request.
  request.name: The object's name. It is empty when the name is yet to be generated.
  request.kind: The object's `group`, `version` and `kind`.
  request.resource: The `group`, `version` and plural `resource` that the request is for.
  request.subResource: The subresource, such as `scale`. It is absent when there is none.
  request.dryRun: Whether the request is a dry run.
  request.userInfo: Who is asking. It needs `spec.background` to be `false`.
  request.userInfo.username: The requester's name.
  request.userInfo.groups: The requester's groups.
  request.roles: The requester's Roles, as `namespace:name`.
  request.clusterRoles: The requester's ClusterRoles.
  serviceAccountName: The name of the ServiceAccount that is asking, or an empty string.
  serviceAccountNamespace: The namespace of the ServiceAccount that is asking, or an empty string.
  images: The object's images by container name, each with `registry`, `path`, `name`, `tag` and `digest`.
  images.containers: The images of the containers.
  images.initContainers: The images of the init containers.
  images.ephemeralContainers: The images of the ephemeral containers.
  element: The present element of the innermost `foreach`. `element0` is that of the outermost.
  elementIndex: The position of `element` in its list, from 0.
  target: The existing object that the rule changes. `request.object` is the trigger.
cel:
  params: The object that `paramRef` finds.
  object: The object as it would be after the request. On DELETE, it is `null`.
  oldObject: The object before an UPDATE or a DELETE. On CREATE, it is `null`.
  namespaceObject: The Namespace that the object is in. A condition that names it is evaluated by Kyverno, not by the API server.
  variables: The policy's own `variables`, by name.
  request: The admission request.
  request.operation: CREATE, UPDATE, DELETE or CONNECT.
  request.namespace: The namespace of the request.
  request.name: The object's name. It is empty when the name is yet to be generated.
  request.kind: The object's `group`, `version` and `kind`.
  request.resource: The `group`, `version` and plural `resource` that the request is for.
  request.subResource: The subresource, such as `scale`.
  request.dryRun: Whether the request is a dry run.
  request.userInfo: Who is asking.
  request.userInfo.username: The requester's name.
  request.userInfo.groups: The requester's groups.
