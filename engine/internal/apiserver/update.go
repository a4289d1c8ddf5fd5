package apiserver

import (
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
)

// update is the step between the mutations and the validations of a changed object.
// Kubernetes: BeforeUpdate in pkg/registry/rest/update.go of k8s.io/apiserver.
func (h handler) update(object draft) {
	old := h.request.OldObject
	metadata := object.at("metadata")
	h.identify(object)
	for _, name := range []string{"creationTimestamp", "generation", "deletionTimestamp"} {
		if old.Has("metadata", name) {
			metadata.set(name, old.Get("metadata", name))
		}
	}
	h.keepUntouchable(object, old)
	if h.hasGeneration() && h.startsGeneration(object.get(), old) {
		metadata.set("generation", integer(old.Get("metadata", "generation"))+1)
	}
}

// keepUntouchable undoes the changes that the request's subresource, or the lack of one, cannot make.
func (h handler) keepUntouchable(object draft, old *yamlnode.Node) {
	switch h.request.Resource.SubResource {
	case "":
		h.prepareChange(object, old)
	case "status":
		object.set("spec", old.Get("spec"))
		if !h.builtIn.IsKnown() {
			object.put(old.With("status", object.get("status")))
		}
		return
	case kube.EphemeralContainers:
		containers := object.get("spec", "ephemeralContainers")
		object.put(old)
		object.at("spec").set("ephemeralContainers", containers)
	default:
		return
	}
	if h.hasOwnStatus() {
		object.set("status", old.Get("status"))
	}
}

func (h handler) startsGeneration(object, old *yamlnode.Node) bool {
	switch {
	case h.request.Resource.SubResource == "status", h.kind == "scheduling.k8s.io/v1/PriorityClass":
		return false
	case h.kind == "apps/v1/Deployment" && differ(object.Get("metadata", "annotations"), old.Get("metadata", "annotations")):
		return true
	}
	return differ(object.Without("metadata"), old.Without("metadata"))
}
