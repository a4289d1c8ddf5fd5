// Package sample writes small, plausible requests, for flips and for the coverage map.
package sample

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/request"
)

// Request is a request to be written.
type Request struct {
	Resource        *kube.Resource
	Operation       string
	Name, Namespace string
	// Object is of the Resource's top-level kind, for a subresource too. OldObject can be nil.
	Object, OldObject *yamlnode.Node
	// Carried has more fields for the object of a subresource that has a kind of its own, such as a Scale.
	Carried         *yamlnode.Node
	NamespaceLabels *yamlnode.Node
	DryRun          bool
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
		s.Object = convert(s.Object, resource.GVK)
		s.OldObject = nil
	}
	if s.Resource != resource {
		s.Carried = nil
	}
	s.Resource = resource
	if len(resource.Operations) > 0 && !slices.Contains(resource.Operations, s.Operation) {
		s.Operation = resource.Operations[0]
	}
	return s
}

func convert(from *yamlnode.Node, kind kube.GVK) *yamlnode.Node {
	metadata := from.Get("metadata")
	object := yamlnode.Object("apiVersion", kind.APIVersion(), "kind", kind.Kind, "metadata", yamlnode.Object("labels", metadata.Get("labels"), "annotations", metadata.Get("annotations")))
	to, hasPod := kube.PodPath(kind.Kind)
	if !hasPod {
		return object
	}
	pod := yamlnode.Object("spec", yamlnode.Object("containers", []*yamlnode.Node{yamlnode.Object("name", "app", "image", Image)}))
	if path, hadPod := kube.PodPath(from.Get("kind").Str()); hadPod && from.Get(path...).Has("spec") {
		pod = from.Get(path...)
	}
	for _, key := range []string{"labels", "annotations"} {
		if value := pod.Get("metadata", key); value != nil {
			object = object.WithPath(slices.Concat(to, []string{"metadata", key}), value)
		}
	}
	return object.WithPath(slices.Concat(to, []string{"spec"}), pod.Get("spec"))
}

// Node writes the request in the short form.
func (s Request) Node() *yamlnode.Node {
	r := s.Resource
	fields := yamlnode.Object("operation", s.Operation, "userInfo", yamlnode.Object("username", s.Username, "groups", list(s.Groups)),
		"roles", list(s.Roles), "clusterRoles", list(s.ClusterRoles), "namespaceLabels", s.NamespaceLabels)
	object := s.placed(s.Object)
	if s.DryRun {
		fields = fields.With("dryRun", true)
	}
	if r.SubResource != "" {
		fields = fields.With("subResource", r.SubResource)
	}
	if r.Object != r.GVK || r.Name != kube.Plural(r.Kind) && r.SubResource != "" {
		fields = fields.With("resource", yamlnode.Object("group", r.Group, "version", r.Version, "resource", r.Name))
	}
	switch {
	case strings.HasSuffix(r.Object.Kind, "Options") && r.SubResource != "":
		fields = fields.With("name", s.Name).With("namespace", object.Get("metadata", "namespace"))
		return fields.With("object", yamlnode.Merge(yamlnode.Object("apiVersion", r.Object.APIVersion(), "kind", r.Object.Kind), s.Carried))
	case r.Object != r.GVK:
		carried := s.placed(yamlnode.Object("apiVersion", r.Object.APIVersion(), "kind", r.Object.Kind))
		if r.Object.Kind == "Scale" {
			carried = carried.With("spec", yamlnode.Object("replicas", cmp.Or(s.Object.Get("spec", "replicas"), yamlnode.From(3))))
		}
		return fields.With("object", yamlnode.Merge(carried, s.Carried))
	case s.Operation == kube.Update && s.OldObject != nil:
		return fields.With("object", object).With("oldObject", s.placed(s.OldObject))
	}
	return fields.With("object", object)
}

// YAML writes the request in the short form.
func (s Request) YAML() string { return yamlnode.YAML(s.Node()) + "\n" }

func (s Request) placed(object *yamlnode.Node) *yamlnode.Node {
	metadata := yamlnode.Object("name", s.Name)
	switch {
	case s.Resource.GVK == kube.Namespace:
		metadata = yamlnode.Object("name", s.Namespace)
	case s.Resource.Namespaced:
		metadata = metadata.With("namespace", s.Namespace)
	}
	for _, field := range object.Get("metadata").Fields() {
		value := field.Value
		if field.Name == "labels" && s.Resource.GVK == kube.Namespace {
			value = value.Without(kube.NameLabel)
		}
		if field.Name != "name" && field.Name != "namespace" && (value.Kind() != yamlnode.Map || value.Len() > 0) {
			metadata = metadata.With(field.Name, value)
		}
	}
	return object.With("metadata", metadata)
}

func list(values []string) *yamlnode.Node {
	if len(values) == 0 {
		return nil
	}
	return yamlnode.From(values)
}
