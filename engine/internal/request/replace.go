package request

import (
	"slices"

	"whymatch/engine/internal/doc"
	"whymatch/engine/internal/edit"
	"whymatch/engine/report"
)

// Replace returns the edits that put another request, a manifest or a short form, in r's place.
// What the two share keeps its text, and so does a review or a log line around r.
func (r *Request) Replace(other *doc.Node) []report.Edit {
	fields, isManifest := shortForm(other)
	switch {
	case r.isEnclosed():
		return edit.Replace(r.written, fields)
	case isManifest:
		return edit.Replace(r.Node, other)
	}
	var path []string
	if r.isInTypedList() {
		// The list would give its own kind to an item that has none.
		path = []string{"request"}
		other = doc.Object("apiVersion", "admission.k8s.io/v1", "kind", "AdmissionReview", "request", fields)
	}
	switch {
	case !r.isManifest:
		return edit.Replace(r.Node, other)
	case fields.Has("object"):
		return edit.Wrap(r.Node, other, append(path, "object")...)
	}
	return edit.Wrap(r.Node, other, append(path, "oldObject")...)
}

// isSpeltOut reports whether the text has the short form's fields under their own names.
func (r *Request) isSpeltOut() bool {
	return !slices.ContainsFunc(r.written.Fields(), func(field doc.Field) bool { return field.Key.Str() != field.Name })
}

func (r *Request) isEnclosed() bool { return r.isSpeltOut() && r.written.Range() != r.Node.Range() }

func (r *Request) isInTypedList() bool {
	list := r.Node.Parent().Parent()
	return list != nil && list.Get("kind").Str() != "List"
}
