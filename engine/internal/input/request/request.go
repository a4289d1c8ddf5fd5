// Package request reads the second text, and completes each request as the API server would.
package request

import (
	"cmp"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// DefaultUser sends a request that names nobody.
const DefaultUser = "alice"

// Request is an admission request or a background scan of one object. Each value is a node, so
// that it keeps its place. One that was assumed is written nowhere, and is listed in Assumed.
type Request struct {
	// Node is the document as written.
	Node *yamlnode.Node

	Operation *yamlnode.Node
	// Kind is the object's kind, and Resource is what the request is sent to. They differ for a
	// subresource: a Scale is sent to deployments/scale, whose GVK is Deployment.
	Kind     kube.GVK
	Resource *kube.Resource
	// Name and Namespace are the request's. A Namespace is its own namespace.
	Name, Namespace *yamlnode.Node
	// Object and OldObject are in the request's namespace. Either can be nil.
	Object, OldObject *yamlnode.Node

	// Username is a string; Groups, Roles and ClusterRoles are lists.
	Username, Groups, Roles, ClusterRoles *yamlnode.Node

	// NamespaceObject is the Namespace that the cluster holds, with all its labels. It is nil
	// outside a namespace.
	NamespaceObject *yamlnode.Node

	// LacksObject is set if a record does not hold the object. The Subject then has a kind, a name
	// and a namespace, and whatever reads more of it cannot be told.
	LacksObject bool

	// LacksRequester is set if Kyverno's CLI has been told of nobody.
	LacksRequester bool
	// LacksNamespace is set if Kyverno's CLI has made up the NamespaceObject for selectors, and gives CEL none.
	LacksNamespace bool
	// SharesLabels is set while the API server holds a Job's labels and its template's in one Go map.
	SharesLabels bool

	DryRun, Background bool
	Assumed            report.Facts

	// written holds the fields of the short form, wherever the document has them.
	written *yamlnode.Node
	form    form
	// given holds the fields that the Kyverno CLI's files in the cluster text have for it.
	given  *yamlnode.Node
	fields *yamlnode.Node
}

// form is how a request is written.
type form uint8

const (
	shortForm form = iota
	manifest
	// review is an AdmissionReview or Kyverno's log of one. What it leaves out stays out.
	review
	auditEvent
)

// Creating returns a request that creates an object, by nobody.
func Creating(object *yamlnode.Node, resource *kube.Resource) *Request {
	return &Request{
		Node: object, Operation: yamlnode.From(kube.Create), Kind: resource.GVK, Resource: resource, Object: object,
		Name: object.Get("metadata", "name"), Namespace: object.Get("metadata", "namespace"), form: manifest,
	}
}

// Subject is the object that selection reads: the new one, or the old one of a DELETE.
func (r *Request) Subject() *yamlnode.Node {
	if r.Object != nil {
		return r.Object
	}
	return r.OldObject
}

// WithObjects returns the same request with other objects.
func (r *Request) WithObjects(object, oldObject *yamlnode.Node) *Request {
	changed := *r
	changed.Object = object
	changed.OldObject = oldObject
	changed.fields = nil
	return &changed
}

// HasSameFields reports whether another state of the request differs in its objects alone, if at all.
func (r *Request) HasSameFields(other *Request) bool {
	return r.Name == other.Name && r.Roles == other.Roles && r.ClusterRoles == other.ClusterRoles && r.Assumed == other.Assumed && r.SharesLabels == other.SharesLabels
}

// SentTo returns the same request for another version of its resource, with the objects as they are.
func (r *Request) SentTo(resource *kube.Resource) *Request {
	changed := r.WithObjects(r.Object, r.OldObject)
	changed.Resource = resource
	changed.Kind = resource.Object
	return changed
}

// WithRoles returns the same request from a requester who holds these roles too.
func (r *Request) WithRoles(roles, clusterRoles []*yamlnode.Node) *Request {
	changed := r.WithObjects(r.Object, r.OldObject)
	changed.Roles = union(r.Roles, roles)
	changed.ClusterRoles = union(r.ClusterRoles, clusterRoles)
	return changed
}

// IsReview reports whether the request is as a webhook got it, so that it has been through the API server.
func (r *Request) IsReview() bool { return r.form == review }

// Is reports whether the request has this operation.
func (r *Request) Is(operation string) bool { return r.Operation.Str() == operation }

// IsNamespace reports whether the object is a Namespace. Kyverno goes by the kind's name alone.
func (r *Request) IsNamespace() bool { return r.Kind.Kind == kube.Namespace.Kind }

// ObjectNamespace is the namespace that the object is in: none for a Namespace.
func (r *Request) ObjectNamespace() *yamlnode.Node {
	if r.IsNamespace() {
		return nil
	}
	return r.Namespace
}

// Labels returns the labels of the Subject.
func (r *Request) Labels() *yamlnode.Node {
	return kube.StringMap(r.Subject().Get("metadata", "labels"))
}

// NamespaceLabels returns the labels of the NamespaceObject.
func (r *Request) NamespaceLabels() *yamlnode.Node {
	return r.NamespaceObject.Get("metadata", "labels")
}

// Written returns a field of the short form as the document has it, or nil.
func (r *Request) Written(path ...string) *yamlnode.Node { return r.written.Get(path...) }

// KindNode is the place that gives the Resource.
func (r *Request) KindNode() *yamlnode.Node {
	if r.Resource.SubResource != "" {
		return r.field("subResource")
	}
	if kind := r.Subject().Get("kind"); kind != nil {
		return kind
	}
	return r.written.Get("kind", "kind")
}

// Title is a short description: "CREATE Deployment team-a/web".
func (r *Request) Title() string {
	verb := r.Operation.Str()
	name := cmp.Or(r.Name, r.Subject().Get("metadata", "name")).Str()
	if r.Background {
		verb = "Scan of"
	}
	if name == "" {
		name = r.Subject().Get("metadata", "generateName").Str() + "…"
	}
	if namespace := r.ObjectNamespace().Str(); namespace != "" {
		name = namespace + "/" + name
	}
	return report.Shorten(verb + " " + r.Resource.Title() + " " + name)
}

// Info describes the request for a report.
func (r *Request) Info() report.RequestInfo {
	info := report.RequestInfo{
		Title: r.Title(), Operation: r.Operation.Str(), Kind: r.Resource.Kind, SubResource: r.Resource.SubResource,
		Namespace: r.Namespace.Str(), Name: r.Name.Str(), Background: r.Background, At: r.Node.Range(),
	}
	if !r.Background {
		info.Username = r.Username.Str()
	}
	return info
}

// Fields returns the completed AdmissionRequest as its JSON has it, with Kyverno's roles and
// clusterRoles. As in that JSON, an empty name, namespace, subresource or list of roles is left out.
func (r *Request) Fields() *yamlnode.Node {
	if r.fields != nil {
		return r.fields
	}
	w := r.written
	kindAt := r.Subject().Get("kind")
	kind := kindFields(w.Get("kind"), r.Kind.Group, r.Kind.Version, "kind", first(w.Get("kind", "kind"), kindAt.Derive(r.Kind.Kind)))
	resource := kindFields(w.Get("resource"), r.Resource.Group, r.Resource.Version, "resource", first(w.Get("resource", "resource"), kindAt.Derive(r.Resource.Name)))
	requestKind, requestResource := kind, resource
	if given := w.Get("requestKind"); !given.IsNull() {
		requestKind = kindFields(given, given.Get("group").Str(), given.Get("version").Str(), "kind", orEmpty(given.Get("kind")))
	}
	if given := w.Get("requestResource"); !given.IsNull() {
		requestResource = kindFields(given, given.Get("group").Str(), given.Get("version").Str(), "resource", orEmpty(given.Get("resource")))
	}
	user := r.userInfo()
	namespace := first(r.Namespace)
	if r.form == review && first(w.Get("namespace")) == nil {
		namespace = nil
	}
	r.fields = yamlnode.Object(
		"uid", orEmpty(w.Get("uid")), "kind", kind, "resource", resource, "subResource", first(r.field("subResource")),
		"requestKind", requestKind, "requestResource", requestResource,
		"requestSubResource", first(w.Get("requestSubResource"), r.field("subResource")),
		"name", first(r.Name), "namespace", namespace, "operation", r.Operation,
		"userInfo", user.Derive(yamlnode.Object("username", r.Username, "uid", first(user.Get("uid")), "groups", first(r.Groups), "extra", first(user.Get("extra")))),
		"object", orNull(r.Object), "oldObject", orNull(r.OldObject),
		"dryRun", w.Get("dryRun").Derive(r.DryRun), "options", orNull(w.Get("options")),
		"roles", first(r.Roles), "clusterRoles", first(r.ClusterRoles),
	)
	return r.fields
}

func kindFields(written *yamlnode.Node, group, version, nameKey string, name *yamlnode.Node) *yamlnode.Node {
	return written.Derive(yamlnode.Object("group", written.Get("group").Derive(group), "version", written.Get("version").Derive(version), nameKey, name))
}

// first returns the first node that is a string, a list or a map with something in it, or nil.
func first(nodes ...*yamlnode.Node) *yamlnode.Node {
	for _, n := range nodes {
		if n.Str() != "" || n.Len() > 0 {
			return n
		}
	}
	return nil
}

func orEmpty(n *yamlnode.Node) *yamlnode.Node { return n.Derive(n.Str()) }

func orNull(n *yamlnode.Node) *yamlnode.Node {
	if n == nil {
		return yamlnode.From(nil)
	}
	return n
}
