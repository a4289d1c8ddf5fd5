package apiserver

import (
	"strconv"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/request"
)

// Objects that do not come in a request: those of the cluster text, and those that Kyverno writes.

// Hold returns an object of the cluster text as the cluster holds it.
func (s Server) Hold(object *yamlnode.Node) *yamlnode.Node {
	h := newHandler(s.creating(object), s.Cluster)
	decoded, _ := h.decode(object)
	return h.asStored(decoded, yamlnode.Object("metadata", yamlnode.Object("uid", uidOf(object))))
}

// Write returns what the cluster makes of an object that Kyverno sends in place of another. If there
// is no other, it leaves out what a cluster makes up for a new one.
func (s Server) Write(object, before *yamlnode.Node) *yamlnode.Node {
	r := s.creating(object).WithObjects(object, before)
	h := newHandler(r, s.Cluster)
	decoded, _ := h.decode(object)
	if before != nil {
		r.Operation = yamlnode.From(kube.Update)
		return edited(h.asEdited(decoded, before), h.update)
	}
	return edited(decoded, func(d draft) {
		forgetIdentity(d)
		d.at("metadata").drop("generation")
		if h.hasOwnStatus() {
			d.drop("status")
		}
	})
}

func (s Server) creating(object *yamlnode.Node) *request.Request {
	kind := kube.KindOf(object.Get("apiVersion").Str(), object.Get("kind").Str())
	resource := s.Cluster.ResourceOf(kind)
	if resource == nil {
		resource = &kube.Resource{GVK: kind}
	}
	return request.Creating(object, resource)
}

// uidOf makes up a uid that differs from one object to the next, and not from one evaluation to the next.
func uidOf(object *yamlnode.Node) string {
	const digits = 12
	var hash uint64
	for _, b := range []byte(object.Get("kind").Str() + " " + cluster.KeyOf(object)) {
		hash = (hash ^ uint64(b)) * 1099511628211 // FNV's prime
	}
	end := strconv.FormatUint(hash|1<<63, 16)
	return madeUpUID[:len(madeUpUID)-digits] + end[len(end)-digits:]
}
