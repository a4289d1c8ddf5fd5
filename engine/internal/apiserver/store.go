package apiserver

import (
	"cmp"

	"whymatch/engine/internal/base/yamlnode"
)

// What a cluster makes up.
const (
	madeUpSuffix          = "x7k2p"
	madeUpUID             = "5b1f0c52-7d3e-4a68-9c41-2e8f6a0d7b93"
	madeUpTime            = "2026-01-01T00:00:00Z"
	madeUpResourceVersion = "1000"
	madeUpClusterIP       = "10.96.0.100"
	madeUpNodePort        = 31000
)

// longestNamePrefix leaves room for the suffix in a name of 63 characters.
const longestNamePrefix = 58

// isStored is true of what `kubectl get` prints, which has been through the API server already.
func isStored(object *yamlnode.Node) bool {
	return object.Has("metadata", "uid") || object.Has("metadata", "resourceVersion")
}

// asStored returns what the cluster holds once a manifest has been created. A status that is
// written stays, since a controller may have set it. Other is another state of the object, or nil.
func (h handler) asStored(object, other *yamlnode.Node) *yamlnode.Node {
	h.other = other
	return edited(object, func(d draft) {
		if !isStored(object) {
			h.admitNew(d)
			h.identify(d)
			h.prepare(d)
			h.startStatus(d)
			d.at("status").overlay(object.Get("status"))
			h.readBack(d)
		}
		h.identify(d)
		d.at("metadata").fill("resourceVersion", h.madeUp("resourceVersion", madeUpResourceVersion))
	})
}

// asEdited returns the new object of an update as `kubectl apply` leaves it: with what the stored
// one got when it was created.
func (h handler) asEdited(object, old *yamlnode.Node) *yamlnode.Node {
	return edited(h.asStored(object, old), func(d draft) {
		if h.hasOwnStatus() && !differ(object.Get("status"), h.emptyStatus()) {
			d.set("status", old.Get("status"))
		}
	})
}

// readBack is what storage adds. It defaults the object again, which tells only on a Job whose
// template has just got its first labels.
func (h handler) readBack(object draft) {
	if h.kind == "batch/v1/Job" {
		defaultJob(object)
	}
}

// forgetIdentity drops what only the API server may set on a new object.
func forgetIdentity(object draft) {
	object.at("metadata").drop("uid", "resourceVersion", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds", "selfLink")
}

// create is the step between the mutations and the validations of a new object.
// Kubernetes: Create in pkg/registry/generic/registry/store.go of k8s.io/apiserver.
func (h handler) create(object draft) {
	forgetIdentity(object)
	if h.hasGeneration() {
		object.at("metadata").drop("generation")
	}
	h.identify(object)
	h.prepare(object)
	h.startStatus(object)
}

func (h handler) identify(object draft) {
	metadata := object.at("metadata")
	if prefix := metadata.get("generateName"); prefix.Str() != "" {
		metadata.fill("name", prefix.Derive(prefix.Str()[:min(len(prefix.Str()), longestNamePrefix)]+madeUpSuffix))
	}
	metadata.fill("uid", h.madeUp("uid", madeUpUID), "creationTimestamp", h.madeUp("creationTimestamp", madeUpTime))
	if h.hasGeneration() {
		metadata.fill("generation", h.madeUp("generation", 1))
	}
}

func (h handler) madeUp(name string, value any) *yamlnode.Node {
	return cmp.Or(h.other.Get("metadata", name), yamlnode.From(value))
}

var countsGenerations = setOf(`Pod PodTemplate ReplicationController Deployment StatefulSet DaemonSet ReplicaSet Job CronJob
	NetworkPolicy Ingress IngressClass EndpointSlice PodDisruptionBudget PriorityClass CustomResourceDefinition
	DeviceClass ResourceSlice FlowSchema PriorityLevelConfiguration MutatingWebhookConfiguration
	ValidatingWebhookConfiguration ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding`)

func (h handler) hasGeneration() bool {
	return !h.builtIn.IsKnown() || countsGenerations[h.request.Kind.Kind]
}

// hasOwnStatus reports whether the status is written through a subresource, and not with the object.
func (h handler) hasOwnStatus() bool {
	resource := h.request.Resource
	return h.cluster.Discovery.ByPath(resource.Group, resource.Version, resource.Name+"/status") != nil
}

// emptyStatus is nil for a custom kind.
func (h handler) emptyStatus() *yamlnode.Node { return decode(nil, h.builtIn.Field("status")) }

func (h handler) startStatus(object draft) {
	if !h.hasOwnStatus() || h.kind == "v1/Node" { // a kubelet registers its Node with a status
		return
	}
	status := object.at("status")
	status.put(h.emptyStatus())
	switch h.kind {
	case "v1/Pod":
		startPodStatus(status, object.get("spec"))
	case "v1/PersistentVolume":
		status.set("lastPhaseTransitionTime", madeUpTime)
	case "v1/PersistentVolumeClaim":
		if h.creates() { // the default comes back only when it is read from storage
			status.drop("phase")
		}
	}
}
