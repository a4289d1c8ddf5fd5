package request

import (
	"cmp"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
)

// The request that Kyverno's CLI makes for one policy. Each family of policies gets another.
// Kyverno: cmd/cli/kubectl-kyverno/processor, and pkg/admissionpolicy/validate.go.

// nobody is whom the CLI sends to one of Kubernetes' own policies, if a test names no user.
const nobody = "system:kyverno:background-scan"

// InCLI returns the request with which the CLI hands an object to a policy.
func (r *Request) InCLI(c *cluster.Cluster, p *policy.Policy, object *yamlnode.Node) *Request {
	made := &Request{Node: r.Node, Kind: r.Kind, Resource: r.Resource, written: r.written, form: r.form, given: r.given.Without("userInfo")}
	given := c.GivenBuiltIns(cluster.Asker{}).Get("request")
	isNative := policy.IsNative(p.Kind)
	switch {
	case isNative:
		given = nil
	case !p.IsCEL():
		given = c.GivenBuiltIns(cluster.Asker{Policy: p.Name, Resource: object.Get("metadata", "name").Str()}).Get("request")
	}
	made.Operation = cmp.Or(first(r.written.Get("operation"), given.Get("operation")), yamlnode.From(kube.Create))
	if isNative || !made.Is(kube.Update) && !made.Is(kube.Delete) {
		made.Operation = made.Operation.Derive(kube.Create)
	}
	if p.IsCEL() {
		given = nil
		made.leaveSubresource(c)
	}
	made.takeObject(object, given)
	made.placeInCLI(c, object, p.IsCEL() && !isNative)
	made.takeUser(c.UserInfo, isNative)
	if !p.IsCEL() && made.IsNamespace() { // a rule's `namespaces` go by its name
		made.Namespace = made.Name
		made.NamespaceObject = yamlnode.Object("metadata", object.Get("metadata"))
	}
	return made
}

// leaveSubresource sends the request to the parent, since the CLI gives CEL no subresource.
func (r *Request) leaveSubresource(c *cluster.Cluster) {
	if parent := c.Discovery.ByKind(r.Resource.GVK); r.Resource.SubResource != "" && parent != nil {
		r.Resource = parent
		r.Kind = parent.GVK
		r.given = r.given.Without("resource").Without("subResource")
	}
}

// takeObject lays Values such as `request.oldObject.spec.replicas` over the objects.
func (r *Request) takeObject(object, given *yamlnode.Node) {
	with := func(name string) *yamlnode.Node {
		if given.Get(name).Kind() != yamlnode.Map {
			return object
		}
		return object.Derive(yamlnode.Merge(object, given.Get(name)))
	}
	if !r.Is(kube.Delete) {
		r.Object = with("object")
	}
	if !r.Is(kube.Create) {
		r.OldObject = with("oldObject")
	}
}

// placeInCLI believes the object about its namespace. That has only the labels that are given for it.
func (r *Request) placeInCLI(c *cluster.Cluster, object *yamlnode.Node, isCELKind bool) {
	r.Name = first(r.Subject().Get("metadata", "name"))
	r.Namespace = first(r.Subject().Get("metadata", "namespace"))
	if isNamespaced := r.Namespace != nil; isNamespaced != r.Resource.Namespaced && !r.IsNamespace() {
		resource := *r.Resource
		resource.Namespaced = isNamespaced
		r.Resource = &resource
	}
	if r.Namespace == nil {
		return
	}
	name := object.Get("metadata", "namespace")
	r.NamespaceObject = c.GivenNamespace(name.Str())
	switch {
	case isCELKind && r.NamespaceObject == nil:
		r.LacksNamespace = true
		r.NamespaceObject = yamlnode.Object("metadata", yamlnode.Object("name", name, "labels", yamlnode.Object(kube.NameLabel, name)))
	case isCELKind:
	case r.NamespaceLabels().Len() == 0 && c.HasClusterResources() && c.Namespace(name.Str()) != nil:
		r.NamespaceObject = c.Namespace(name.Str())
	default:
		r.NamespaceObject = yamlnode.Object("metadata", yamlnode.Object("name", name, "labels", r.NamespaceLabels()))
	}
}

// takeUser adds no group and no role, and has no default user.
func (r *Request) takeUser(file *yamlnode.Node, isNative bool) {
	if r.written.Has("userInfo") {
		file = r.written
	}
	user := file.Get("userInfo")
	if isNative {
		defaults := yamlnode.Object("username", nobody, "uid", nobody, "groups", []string{nobody})
		user = yamlnode.Merge(defaults, yamlnode.Object("username", first(user.Get("username")), "uid", first(user.Get("uid")), "groups", first(user.Get("groups")), "extra", user.Get("extra")))
	}
	r.given = r.given.With("userInfo", user)
	r.Username = first(user.Get("username"))
	r.Groups = user.Get("groups")
	r.Roles = file.Get("roles")
	r.ClusterRoles = file.Get("clusterRoles")
	r.LacksRequester = user.Len() == 0 && r.Roles.IsNull() && r.ClusterRoles.IsNull()
}
