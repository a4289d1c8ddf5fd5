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
	kind := kube.KindOf(object.Get("apiVersion").Str(), object.Get("kind").Str())
	h := newHandler(request.Creating(object, s.Cluster.ResourceOf(kind)), s.Cluster)
	decoded, _ := h.decode(object)
	return h.asStored(decoded, yamlnode.Object("metadata", yamlnode.Object("uid", uidOf(object))))
}

// Write returns what the cluster makes of an object that Kyverno sends in place of another. If there
// is no other, it leaves out what a cluster makes up for a new one.
func (s Server) Write(to *kube.Resource, object, before *yamlnode.Node) *yamlnode.Node {
	r := request.Creating(object, to).WithObjects(object, before)
	h := newHandler(r, s.Cluster)
	decoded, _ := h.decode(object)
	if before != nil {
		r.Operation = yamlnode.From(kube.Update)
		return edited(h.asEdited(decoded, before), func(d draft) {
			h.update(d)
			d.at("metadata").set("resourceVersion", before.Get("metadata", "resourceVersion"))
		})
	}
	return edited(decoded, func(d draft) {
		forgetIdentity(d)
		d.at("metadata").drop("generation")
		if h.hasOwnStatus() {
			d.drop("status")
		}
	})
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
