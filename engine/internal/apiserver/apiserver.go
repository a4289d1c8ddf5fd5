// Package apiserver does to a request what the API server does before, between and after the
// mutating webhooks. It changes objects and refuses none.
package apiserver

import (
	"cmp"
	"time"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// Server is the API server of one cluster.
type Server struct {
	Cluster *cluster.Cluster
	// Now is when a new object is created. If it is zero, that is a fixed time.
	Now time.Time
}

// handler takes the objects of one request through the API server.
type handler struct {
	request *request.Request
	cluster *cluster.Cluster
	// kind is the object's, in full: "apps/v1/Deployment".
	kind    string
	builtIn *kubetype.Type
	// other is another state of the object in hand, or nil. What a cluster has made up for that
	// one is not made up again.
	other *yamlnode.Node
}

func newHandler(r *request.Request, c *cluster.Cluster) handler {
	return handler{request: r, cluster: c, kind: r.Kind.String(), builtIn: kubetype.Of(r.Kind), other: r.OldObject}
}

// Receive decodes a request's objects, fills in their defaults, and adds the built-in role bindings.
func (s Server) Receive(r *request.Request) *request.Request {
	r = WithBuiltInRoles(r)
	if r.LacksObject {
		return r
	}
	h := newHandler(r, s.Cluster)
	object, isComplete := h.decode(r.Object)
	oldObject, isOldComplete := h.decode(r.OldObject)
	switch {
	case r.Background:
		object = h.asStored(object, nil)
	case r.Is(kube.Delete):
		oldObject = h.asStored(oldObject, nil)
	case r.Is(kube.Update):
		oldObject = h.asStored(oldObject, object)
		object = h.asEdited(object, oldObject)
	case h.creates():
		object = edited(object, forgetIdentity)
	}
	received := named(r.WithObjects(object, oldObject))
	received.SharesLabels = sharesLabels(object)
	if !isComplete || !isOldComplete {
		received.Assumed |= report.FactDefaults
	}
	return received
}

// RunPlugins runs the default admission plugins that change an object.
func (s Server) RunPlugins(r *request.Request) *request.Request {
	h := newHandler(r, s.Cluster)
	switch {
	case h.creates():
		return r.WithObjects(edited(r.Object, h.admitNew), r.OldObject)
	case h.updates() && r.Resource.SubResource == "":
		return r.WithObjects(edited(r.Object, h.admitChanged), r.OldObject)
	}
	return r
}

// TakePatched decodes the object that a webhook has changed, and fills in its defaults again.
func (s Server) TakePatched(r *request.Request) *request.Request {
	if r.LacksObject {
		return r
	}
	object, _ := newHandler(r, s.Cluster).decode(r.Object)
	taken := r.WithObjects(object, r.OldObject)
	taken.SharesLabels = sharesLabels(object)
	return taken
}

// Finish gives the object what it gets between the mutations and the validations: its name, its status.
func (s Server) Finish(r *request.Request) *request.Request {
	h := newHandler(r, s.Cluster)
	switch {
	case h.creates():
		created := edited(r.Object, h.create)
		return named(r.WithObjects(edited(created, s.date), r.OldObject))
	case h.updates():
		return r.WithObjects(edited(r.Object, h.update), r.OldObject)
	}
	return r
}

func (s Server) date(object draft) {
	if !s.Now.IsZero() {
		object.at("metadata").set("creationTimestamp", s.Now.UTC().Format(time.RFC3339))
	}
}

// Returned is the object as the API server sends it back, if it lets the request in.
func (s Server) Returned(r *request.Request) *yamlnode.Node {
	if r.Object == nil {
		return nil
	}
	return edited(r.Object, newHandler(r, s.Cluster).readBack)
}

// creates is false for what is sent and never stored, such as an Eviction or a TokenReview.
func (h handler) creates() bool {
	r := h.request
	return r.Is(kube.Create) && !r.Background && !r.LacksObject && r.Resource.SubResource == "" && r.Resource.Watchable
}

func (h handler) updates() bool { return h.request.Is(kube.Update) && !h.request.LacksObject }

// decode also reports whether the object now has all the defaults that a cluster would give it.
func (h handler) decode(object *yamlnode.Node) (decoded *yamlnode.Node, isComplete bool) {
	switch {
	case object == nil:
		return nil, true
	case h.builtIn.IsKnown():
		decoded = decode(object, h.builtIn)
		isComplete = hasAllDefaults[h.kind]
	default:
		decoded, isComplete = decodeCustom(object, h.cluster.Schema(h.request.Kind))
	}
	return edited(decoded, h.place), isComplete
}

// place names an object whose name and namespace are written only beside it.
func (h handler) place(object draft) {
	r := h.request
	if r.Is(kube.Connect) {
		return
	}
	object.at("metadata").fill("namespace", r.ObjectNamespace())
	if !object.has("metadata", "generateName") {
		object.at("metadata").fill("name", r.Name)
	}
}

// named gives a request the name that its object has got.
func named(r *request.Request) *request.Request {
	name := r.Subject().Get("metadata", "name")
	if r.Resource.SubResource == "" && name.Str() != r.Name.Str() && (r.Is(kube.Create) || r.Name == nil) {
		r.Name = cmp.Or(name, r.Name)
	}
	return r
}
