package apiserver

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/yamlnode"
)

// admitNew runs the plugins for an object that is being created, in Kubernetes' order.
// Kubernetes: plugin/pkg/admission, and pkg/kubeapiserver/options/plugins.go.
func (h handler) admitNew(object draft) {
	finalizers := object.at("metadata", "finalizers")
	switch h.kind {
	case "v1/Pod":
		h.applyLimitRanges(object)
		h.applyServiceAccount(object)
		h.applyPriority(object.at("spec"))
		tolerateLostNodes(object.at("spec"))
		h.applyRuntimeClass(object.at("spec"))
	case "v1/PersistentVolumeClaim":
		if !object.has("metadata", "annotations", "volume.beta.kubernetes.io/storage-class") {
			object.at("spec").fill("storageClassName", h.defaultClass("StorageClass",
				"storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"))
		}
		finalizers.include("kubernetes.io/pvc-protection")
	case "v1/PersistentVolume":
		finalizers.include("kubernetes.io/pv-protection")
	case "storage.k8s.io/v1/VolumeAttributesClass":
		finalizers.include("kubernetes.io/vac-protection")
	case "networking.k8s.io/v1/Ingress":
		if !object.has("metadata", "annotations", "kubernetes.io/ingress.class") {
			object.at("spec").fill("ingressClassName", h.defaultClass("IngressClass", "ingressclass.kubernetes.io/is-default-class"))
		}
	case "v1/Node":
		// A Node that is stored has become ready since.
		if h.creates() && find(object.get("spec", "taints"), "key", notReady) == nil {
			object.at("spec", "taints").add(yamlnode.Object("key", notReady, "effect", "NoSchedule"))
		}
	}
}

// admitChanged runs the plugins for an update.
func (h handler) admitChanged(object draft) {
	if h.request.Kind != kube.Pod {
		return
	}
	old := h.request.OldObject.Get("spec")
	object.at("spec").fill("priority", old.Get("priority"), "preemptionPolicy", old.Get("preemptionPolicy"))
	tolerateLostNodes(object.at("spec"))
}

// defaultClass is the name of the newest class that an annotation marks as the default, or nil.
func (h handler) defaultClass(kind string, annotations ...string) *yamlnode.Node {
	var marked []*yamlnode.Node
	for _, class := range h.cluster.Objects(kind) {
		metadata := class.Get("metadata")
		if slices.ContainsFunc(annotations, func(key string) bool { return metadata.Get("annotations", key).Str() == "true" }) {
			marked = append(marked, metadata)
		}
	}
	if marked == nil {
		return nil
	}
	return slices.MinFunc(marked, func(a, b *yamlnode.Node) int {
		newerFirst := cmp.Compare(b.Get("creationTimestamp").Str(), a.Get("creationTimestamp").Str())
		return cmp.Or(newerFirst, cmp.Compare(a.Get("name").Str(), b.Get("name").Str()))
	}).Get("name")
}

// beside lists the cluster text's objects of a kind that are in the request's namespace.
func (h handler) beside(kind string) (objects []*yamlnode.Node) {
	for _, object := range h.cluster.Objects(kind) {
		if cmp.Or(object.Get("metadata", "namespace").Str(), "default") == h.request.Namespace.Str() {
			objects = append(objects, object)
		}
	}
	return objects
}

// withName returns the last of that name, decoded, or nil.
func withName(objects []*yamlnode.Node, name string) *yamlnode.Node {
	for _, object := range slices.Backward(objects) {
		if name != "" && object.Get("metadata", "name").Str() == name {
			return decoded(object)
		}
	}
	return nil
}

func decoded(object *yamlnode.Node) *yamlnode.Node {
	return decode(object, kubetype.Of(kube.KindOf(object.Get("apiVersion").Str(), object.Get("kind").Str())))
}
