package request

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// The edits of two of these methods can overlap: apply one, then read the text again.

// Set returns the edits that give a field of the short form a value. A manifest moves under `object`.
func (r *Request) Set(name string, value any) []report.Edit {
	switch {
	case r.form == manifest:
		return r.Replace(yamlnode.Object(name, value, "object", r.Node))
	case r.LacksObject:
		return nil // as a short form, its stand-in would pass for the real object
	case r.form == auditEvent:
		return r.Replace(r.written.With(name, value))
	}
	if object := cmp.Or(r.written.Get("object"), r.written.Get("oldObject")); r.written.Get(name) == nil && object.Key().IsWritten() {
		return edit.AddBefore(object, name, value)
	}
	return edit.Set(r.written, []string{name}, value)
}

// SetInObject returns the edits that give a field of the Subject a value.
func (r *Request) SetInObject(path []string, value any) []report.Edit {
	if r.form == auditEvent {
		return edit.Set(loggedObject(r.Node), path, value)
	}
	return edit.Set(r.WrittenSubject(), path, value)
}

// WrittenSubject is the Subject as the document has it.
func (r *Request) WrittenSubject() *yamlnode.Node {
	object, oldObject := r.writtenObject("object"), r.writtenObject("oldObject")
	if r.Is(kube.Delete) {
		return cmp.Or(oldObject, object)
	}
	return object
}

// SetOperation returns the edits that change the operation, and turn a scan into a request.
func (r *Request) SetOperation(operation string) []report.Edit {
	if r.LacksObject {
		return edit.Replace(r.Node.Get("verb"), strings.ToLower(operation))
	}
	edits := r.Set("operation", operation)
	if r.Background {
		edits = append(edits, edit.Replace(r.written.Get("background"), false)...)
	}
	object, oldObject := r.writtenObject("object"), r.writtenObject("oldObject")
	switch {
	case object == nil && operation != kube.Delete && r.written.Get("object") != nil:
		// The two keys trade places, which keeps the text of both.
		return slices.Concat(edits, edit.Rename(r.written.Get("object"), "oldObject"), edit.Rename(oldObject, "object"))
	case object == nil && operation != kube.Delete:
		return append(edits, edit.Rename(oldObject, "object")...)
	}
	return edits
}

// SetRequester returns the edits that change who asks. With no groups, they get the API server's.
func (r *Request) SetRequester(username string, groups []string) []report.Edit {
	user := yamlnode.Object("username", username)
	if len(groups) == 0 && r.form == review {
		groups = kube.DefaultGroups(username)
	}
	if len(groups) > 0 {
		user = user.With("groups", groups)
	}
	if r.form == auditEvent {
		return edit.Set(r.Node, []string{cmp.Or(r.auditedUser().Key().Str(), "user")}, user)
	}
	return r.Set("userInfo", user)
}

// SetName returns the edits that rename the object.
func (r *Request) SetName(name string) []report.Edit { return r.setEverywhere("name", name) }

// SetNamespace returns the edits that move the object, or rename it if it is a Namespace. There are
// none for another cluster-scoped kind.
func (r *Request) SetNamespace(namespace string) []report.Edit {
	switch {
	case r.Resource.GVK == kube.Namespace:
		return r.SetName(namespace)
	case !r.Resource.Namespaced && r.Assumed&report.FactScope == 0:
		return nil
	}
	return r.setEverywhere("namespace", namespace)
}

func (r *Request) setEverywhere(key, value string) []report.Edit {
	if r.form == auditEvent {
		return r.setInAuditEvent(key, value)
	}
	edits := edit.Replace(r.written.Get(key), value)
	for _, object := range []*yamlnode.Node{r.writtenObject("object"), r.writtenObject("oldObject")} {
		if object.Has("metadata", key) || object.Has("metadata") && len(edits) == 0 {
			edits = append(edits, edit.Set(object, []string{"metadata", key}, value)...)
		}
	}
	switch {
	case len(edits) > 0:
		return slices.Compact(edits) // the two objects can be one, behind an alias
	case r.Resource.SubResource != "":
		return r.Set(key, value)
	}
	return r.SetInObject([]string{"metadata", key}, value)
}

func (r *Request) setInAuditEvent(key, value string) []report.Edit {
	edits := edit.Set(r.Node, []string{"objectRef", key}, value)
	return append(edits, edit.Replace(loggedObject(r.Node).Get("metadata", key), value)...)
}
