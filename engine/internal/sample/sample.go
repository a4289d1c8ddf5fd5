// Package sample writes small, plausible requests, for flips and for the coverage map.
package sample

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/doc"
	"whymatch/engine/internal/kube"
	"whymatch/engine/internal/request"
)

// Request is a request to be written.
type Request struct {
	Resource        *kube.Resource
	Operation       string
	Name, Namespace string
	// Object is of the Resource's top-level kind, for a subresource too. OldObject can be nil.
	Object, OldObject *doc.Node
	NamespaceLabels   *doc.Node
	Requester
}

// Requester is who asks. Without Groups, they get the API server's.
type Requester struct {
	Username                    string
	Groups, Roles, ClusterRoles []string
}

// New returns a plain request for a resource.
func New(resource *kube.Resource) Request {
	return Request{Operation: kube.Create, Name: "web", Namespace: "team-a", Requester: Requester{Username: request.DefaultUser}}.For(resource)
}

// Like returns a request that can be varied, as close to r as it can be.
func Like(r *request.Request) Request {
	like := Request{
		Resource: r.Resource, Operation: r.Operation.Str(), Name: cmp.Or(r.Name.Str(), "web"), Namespace: cmp.Or(r.Namespace.Str(), "team-a"),
		Object: r.Subject(), NamespaceLabels: r.Written("namespaceLabels"),
		Requester: Requester{r.Username.Str(), r.Written("userInfo", "groups").Strings(), r.Written("roles").Strings(), r.Written("clusterRoles").Strings()},
	}
	if r.Is(kube.Update) && r.Written("oldObject").Len() > 0 {
		like.OldObject = r.OldObject
	}
	return like
}

// For returns the same request for another resource. The object keeps its metadata, and its Pod
// if both kinds have one. The operation changes if the resource does not take it.
func (s Request) For(resource *kube.Resource) Request {
	if s.Resource == nil || s.Resource.GVK != resource.GVK || s.Object.Get("kind").Str() != resource.Kind {
		s.Object, s.OldObject = convert(s.Object, resource.GVK), nil
	}
	if s.Resource = resource; len(resource.Operations) > 0 && !slices.Contains(resource.Operations, s.Operation) {
		s.Operation = resource.Operations[0]
	}
	return s
}

// podPath leads from an object of each kind to its Pod.
var podPath = map[string][]string{
	"Pod": {}, "CronJob": {"spec", "jobTemplate", "spec", "template"},
	"Deployment": {"spec", "template"}, "StatefulSet": {"spec", "template"}, "DaemonSet": {"spec", "template"},
	"Job": {"spec", "template"}, "ReplicaSet": {"spec", "template"}, "ReplicationController": {"spec", "template"},
}

// MakesPods reports whether a kind is one of the built-in Pod controllers.
func MakesPods(kind string) bool { return len(podPath[kind]) > 0 }

func convert(from *doc.Node, kind kube.GVK) *doc.Node {
	metadata := from.Get("metadata")
	object := doc.Object("apiVersion", kind.APIVersion(), "kind", kind.Kind, "metadata", doc.Object("labels", metadata.Get("labels"), "annotations", metadata.Get("annotations")))
	to, hasPod := podPath[kind.Kind]
	if !hasPod {
		return object
	}
	pod := doc.Object("spec", doc.Object("containers", []*doc.Node{doc.Object("name", "app", "image", Image)}))
	if path, hadPod := podPath[from.Get("kind").Str()]; hadPod && from.Get(path...).Has("spec") {
		pod = from.Get(path...)
	}
	for _, key := range []string{"labels", "annotations"} {
		if value := pod.Get("metadata", key); value != nil {
			object = withPath(object, slices.Concat(to, []string{"metadata", key}), value)
		}
	}
	return withPath(object, slices.Concat(to, []string{"spec"}), pod.Get("spec"))
}

func withPath(n *doc.Node, path []string, value *doc.Node) *doc.Node {
	if len(path) == 0 {
		return value
	}
	return n.With(path[0], withPath(n.Get(path[0]), path[1:], value))
}

// Node writes the request in the short form.
func (s Request) Node() *doc.Node {
	r := s.Resource
	fields := doc.Object("operation", s.Operation, "userInfo", doc.Object("username", s.Username, "groups", list(s.Groups)),
		"roles", list(s.Roles), "clusterRoles", list(s.ClusterRoles), "namespaceLabels", s.NamespaceLabels)
	object := s.placed(s.Object)
	if r.SubResource != "" {
		fields = fields.With("subResource", r.SubResource)
	}
	if r.Object != r.GVK || r.Name != kube.Plural(r.Kind) && r.SubResource != "" {
		fields = fields.With("resource", doc.Object("group", r.Group, "version", r.Version, "resource", r.Name))
	}
	switch {
	case strings.HasSuffix(r.Object.Kind, "Options") && r.SubResource != "":
		fields = fields.With("name", s.Name).With("namespace", object.Get("metadata", "namespace"))
		return fields.With("object", doc.Object("apiVersion", r.Object.APIVersion(), "kind", r.Object.Kind))
	case r.Object != r.GVK:
		carried := s.placed(doc.Object("apiVersion", r.Object.APIVersion(), "kind", r.Object.Kind))
		if r.Object.Kind == "Scale" {
			carried = carried.With("spec", doc.Object("replicas", cmp.Or(s.Object.Get("spec", "replicas"), doc.From(3))))
		}
		return fields.With("object", carried)
	case s.Operation == kube.Update && s.OldObject != nil:
		return fields.With("object", object).With("oldObject", s.placed(s.OldObject))
	}
	return fields.With("object", object)
}

// YAML writes the request in the short form.
func (s Request) YAML() string { return doc.YAML(s.Node()) + "\n" }

func (s Request) placed(object *doc.Node) *doc.Node {
	metadata := doc.Object("name", s.Name)
	switch {
	case s.Resource.GVK == kube.Namespace:
		metadata = doc.Object("name", s.Namespace)
	case s.Resource.Namespaced:
		metadata = metadata.With("namespace", s.Namespace)
	}
	for _, field := range object.Get("metadata").Fields() {
		value := field.Value
		if field.Name == "labels" && s.Resource.GVK == kube.Namespace {
			value = value.Without(kube.NameLabel)
		}
		if field.Name != "name" && field.Name != "namespace" && (value.Kind() != doc.Map || value.Len() > 0) {
			metadata = metadata.With(field.Name, value)
		}
	}
	return object.With("metadata", metadata)
}

func list(values []string) *doc.Node {
	if len(values) == 0 {
		return nil
	}
	return doc.From(values)
}
