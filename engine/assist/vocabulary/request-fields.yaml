# Help for a field of a request's short form. A key is the end of the field's path.
operation: What is being done to the object. The default is CREATE.
userInfo: Who is asking. The default is the user `alice`.
username: The requester. A ServiceAccount is `system:serviceaccount:NAMESPACE:NAME`.
groups: The requester's groups. Left out, they are those that the API server would add.
roles: Roles that the requester is bound to, as `namespace:name`.
clusterRoles: ClusterRoles that the requester is bound to.
namespaceLabels: The labels of the object's namespace, for `namespaceSelector`.
background: With `true`, this asks about a background scan of `object`, which has no requester.
dryRun: Whether the request is a dry run. The default is `false`.
object: The object, as it would be after the request.
oldObject: The object before an UPDATE, or the one that a DELETE removes.
subResource: A subresource, such as `status`, `scale` or `exec`.
resource: The parent of a subresource whose object is of another kind, such as `Scale`.
resource.resource: The parent's plural name, such as `deployments`.
name: The object's name.
namespace: The namespace of the request. For a namespaced kind, the default is `default`.
