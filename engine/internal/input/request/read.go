package request

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

// KeyLogged is the key under which Kyverno's dumpPayload logs a request.
const KeyLogged = "admission.request"

// Read completes each document to a request, and leaves out those that have an error. It also
// returns the cluster with the kinds that the requests bring.
func Read(objects []*yamlnode.Node, c *cluster.Cluster) ([]*Request, *cluster.Cluster, []report.Problem) {
	c = c.WithDiscovery(c.Discovery.Extend())
	var requests []*Request
	var problems []report.Problem
	for _, object := range objects {
		r := &Request{Node: object}
		found := r.readForm(c.Discovery)
		if !report.HasError(found) {
			found = append(found, r.takeGiven(c)...)
			found = append(found, r.check(c.Discovery)...)
		}
		problems = append(problems, found...)
		if !report.HasError(found) {
			r.complete(c)
			requests = append(requests, r)
			problems = append(problems, r.checkNamespaceLabels(c)...)
		}
	}
	return requests, c, problems
}

// Parse is Read for a text that has not been parsed yet.
func Parse(text string, c *cluster.Cluster) ([]*Request, *cluster.Cluster, []report.Problem) {
	read := yamlnode.Read(report.SourceRequest, text)
	requests, c, problems := Read(read.Objects, c)
	return requests, c, append(read.Problems, problems...)
}

func (r *Request) readForm(discovery *kube.Discovery) []report.Problem {
	if IsAuditEvent(r.Node) {
		r.form = auditEvent
		return r.readAuditEvent(discovery)
	}
	r.written, r.form = fieldsOf(r.Node)
	return nil
}

// fieldsOf finds the fields of the short form in a document.
func fieldsOf(document *yamlnode.Node) (*yamlnode.Node, form) {
	if logged := document.Get(KeyLogged); logged != nil {
		return logged, review
	}
	switch document.Get("kind").Str() {
	case "":
		return document, shortForm
	case "AdmissionReview":
		return document.Get("request"), review
	}
	return yamlnode.Object("object", document), manifest
}

// writtenObject returns object or oldObject, or nil if it is empty.
func (r *Request) writtenObject(key string) *yamlnode.Node {
	object := r.written.Get(key)
	if wrapped := object.Get("Object"); wrapped != nil && object.Len() == 1 {
		object = wrapped // some of Kyverno's log formats show the Go struct
	}
	if object.Kind() != yamlnode.Map {
		return nil
	}
	return first(object)
}

func (r *Request) complete(c *cluster.Cluster) {
	r.DryRun = r.written.Get("dryRun").BoolOr(false)
	r.Background = r.written.Get("background").BoolOr(false)
	r.completeOperation()
	r.Object = r.withGiven(r.Object, "object")
	r.OldObject = r.withGiven(r.OldObject, "oldObject")
	r.completeResource(c.Discovery)
	r.completePlace()
	r.completeNamespace(c)
	r.completeRequester(c)
}

func (r *Request) assume(fact report.Facts, value any) *yamlnode.Node {
	r.Assumed |= fact
	return yamlnode.From(value)
}

func (r *Request) completeOperation() {
	r.Object = r.writtenObject("object")
	r.OldObject = r.writtenObject("oldObject")
	r.Operation = first(r.field("operation"))
	switch {
	case r.Background:
		r.Operation = r.written.Get("background").Derive(kube.Create)
		r.OldObject = nil
	case r.Operation == nil:
		r.Operation = r.assume(report.FactOperation, kube.Create)
	case r.Is(kube.Delete):
		r.OldObject = cmp.Or(r.OldObject, r.Object)
		r.Object = nil
	case r.Is(kube.Update) && r.OldObject == nil:
		r.OldObject = r.assume(report.FactOldObject, r.Object)
	}
}

func (r *Request) writtenKind(subject *yamlnode.Node) kube.GVK {
	given := r.written.Get("kind")
	return cmp.Or(
		kube.GVK{Group: given.Get("group").Str(), Version: given.Get("version").Str(), Kind: given.Get("kind").Str()},
		kube.KindOf(subject.Get("apiVersion").Str(), subject.Get("kind").Str()))
}

func (r *Request) writtenNamespace() *yamlnode.Node {
	return first(r.written.Get("namespace"), r.Subject().Get("metadata", "namespace"))
}

// completeResource finds what the request is sent to, and installs it if nothing serves it.
func (r *Request) completeResource(discovery *kube.Discovery) {
	r.Kind = r.writtenKind(r.Subject())
	kind := r.Kind
	plural := kube.Plural(r.Kind.Kind)
	r.Resource = discovery.ByKind(kind)
	if given := r.field("resource"); given.Get("resource").Str() != "" {
		kind.Group = given.Get("group").Str()
		kind.Version = given.Get("version").Str()
		plural = given.Get("resource").Str()
		r.Resource = discovery.ByPath(kind.Group, kind.Version, plural)
	}
	if r.Resource == nil {
		r.Assumed |= report.FactScope
		r.Resource = discovery.Add(kind, plural, "", kind, r.writtenNamespace() != nil)
	}
	if parent, sub := r.Resource, r.field("subResource").Str(); sub != "" {
		r.Resource = discovery.ByPath(parent.Group, parent.Version, parent.Name+"/"+sub)
		if r.Resource == nil {
			r.Resource = discovery.Add(parent.GVK, parent.Name, sub, r.Kind, parent.Namespaced)
		}
	}
}

func (r *Request) completePlace() {
	r.Name = first(r.written.Get("name"), r.Subject().Get("metadata", "name"))
	switch {
	case r.Resource.GVK == kube.Namespace:
		r.Namespace = r.Name
	case r.Resource.Namespaced:
		r.Namespace = r.writtenNamespace()
		if r.Namespace == nil {
			r.Namespace = r.assume(report.FactNamespace, "default")
		}
	}
	r.Object, r.OldObject = r.place(r.Object), r.place(r.OldObject)
	if r.form == review {
		r.Name = first(r.written.Get("name"))
	}
}

// place puts an object in the request's namespace, as the API server does before admission.
func (r *Request) place(object *yamlnode.Node) *yamlnode.Node {
	metadata := object.Get("metadata")
	switch {
	case object == nil:
		return nil
	case r.Resource.GVK == kube.Namespace && (r.Name != nil || !metadata.Has("generateName")):
		labels := kube.StringMap(metadata.Get("labels")).With(kube.NameLabel, orEmpty(r.Name))
		for _, label := range labels.Fields() {
			if label.Value.IsNull() {
				labels = labels.With(label.Name, label.Value.Derive(""))
			}
		}
		return object.With("metadata", metadata.Without("namespace").With("labels", labels))
	case metadata.Kind() != yamlnode.Map || metadata.Get("namespace") == r.Namespace:
		return object
	}
	return object.With("metadata", metadata.With("namespace", r.Namespace))
}

func (r *Request) completeNamespace(c *cluster.Cluster) {
	if r.Namespace == nil {
		return
	}
	stored := c.Namespace(r.Namespace.Str())
	extra := r.written.Get("namespaceLabels")
	sets := []*yamlnode.Node{stored.Get("metadata", "labels")}
	if r.Resource.GVK == kube.Namespace {
		sets = append(sets, cmp.Or(r.OldObject, r.Object).Get("metadata", "labels"))
	} else if stored == nil && extra == nil {
		r.Assumed |= report.FactNamespaceLabels
	}
	var labels []any
	for _, set := range append(sets, extra) {
		for _, label := range set.Fields() {
			labels = append(labels, label.Name, label.Value.Derive(cmp.Or(label.Value.Str(), unquoted(label.Value))))
		}
	}
	merged := cmp.Or(extra, sets[0]).Derive(yamlnode.Object(append(labels, kube.NameLabel, r.Namespace)...))
	r.NamespaceObject = cmp.Or(stored, yamlnode.Object("apiVersion", "v1", "kind", "Namespace")).
		With("metadata", stored.Get("metadata").With("name", r.Namespace).With("labels", merged))
}

// unquoted reads a label such as `enabled: true` as it was meant.
func unquoted(value *yamlnode.Node) string {
	if value.Kind() == yamlnode.Bool || value.Kind() == yamlnode.Number {
		return value.Written()
	}
	return ""
}

func (r *Request) completeRequester(c *cluster.Cluster) {
	r.Username = first(r.userInfo().Get("username"))
	r.Groups = r.userInfo().Get("groups")
	if r.Username == nil && r.form != review {
		r.Username = r.assume(report.FactRequester, DefaultUser)
	}
	if r.Groups.IsNull() && r.form != review {
		r.Groups = r.assume(report.FactGroups, kube.DefaultGroups(r.Username.Str()))
	}
	roles, clusterRoles := c.Roles(r.Username.Str(), r.Groups.Strings(), r.Namespace.Str())
	r.Roles, r.ClusterRoles = union(r.field("roles"), roles), union(r.field("clusterRoles"), clusterRoles)
	if !c.HasBindings() && r.field("roles") == nil && r.field("clusterRoles") == nil {
		r.Assumed |= report.FactRoles
	}
}

func union(written *yamlnode.Node, bound []*yamlnode.Node) *yamlnode.Node {
	all := slices.Concat(written.Items(), bound)
	collect.Sort(all, func(a, b *yamlnode.Node) int { return strings.Compare(a.Str(), b.Str()) })
	return written.Derive(slices.CompactFunc(all, func(a, b *yamlnode.Node) bool { return a.Str() == b.Str() }))
}
