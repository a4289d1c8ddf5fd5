package request

import (
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Replace returns the edits that put another request, a manifest or a short form, in r's place.
// What the two share keeps its text.
func (r *Request) Replace(other *yamlnode.Node) []report.Edit {
	if other.Get("kind").Kind() == yamlnode.String {
		return edit.Replace(r.Node, other)
	}
	subject := "object"
	if !other.Has(subject) {
		subject = "oldObject"
	}
	if r.isInTypedList() && !other.Has("kind") {
		other = withKind(other, other.Get(subject))
	}
	if r.Node == r.written.Get("object") {
		return edit.Wrap(r.Node, other, subject)
	}
	return edit.Replace(r.Node, other)
}

func (r *Request) isInTypedList() bool {
	list := r.Node.Parent().Parent()
	return list != nil && list.Get("kind").Str() != "List"
}

// withKind names the kind of a short form, so that a typed list does not give it its own.
func withKind(fields, subject *yamlnode.Node) *yamlnode.Node {
	kind := kube.KindOf(subject.Get("apiVersion").Str(), subject.Get("kind").Str())
	return fields.With("kind", yamlnode.Object("group", kind.Group, "version", kind.Version, "kind", kind.Kind))
}
