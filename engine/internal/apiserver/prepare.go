package apiserver

import (
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
)

// prepare does what is special to a kind when one is created, after the mutations.
// Kubernetes: PrepareForCreate in each strategy.go of pkg/registry.
func (h handler) prepare(object draft) {
	switch h.kind {
	case "v1/Pod":
		addLabelKeys(object)
		copyAppArmorAnnotations(object)
	case "v1/Namespace":
		object.at("spec", "finalizers").include("kubernetes")
	case "apps/v1/DaemonSet":
		startTemplateGeneration(object)
	case "batch/v1/Job":
		h.selectOwnPods(object)
	}
	h.tidy(object)
}

// prepareChange is the same for an update.
func (h handler) prepareChange(object draft, old *yamlnode.Node) {
	switch h.kind {
	case "v1/Namespace":
		object.at("spec").set("finalizers", old.Get("spec", "finalizers"))
	case "apps/v1/DaemonSet":
		countTemplateGeneration(object, old)
	}
	h.tidy(object)
}

// tidy is what both have in common.
func (h handler) tidy(object draft) {
	spec := object.at("spec")
	switch h.kind {
	case "v1/Pod":
		dropGatedFields(spec)
	case "v1/PodTemplate":
		dropGatedFields(object.at("template", "spec"))
	case "batch/v1/CronJob":
		dropGatedFields(spec.at("jobTemplate", "spec", "template", "spec"))
	case "apps/v1/StatefulSet":
		dropGatedFields(spec.at("template", "spec"))
		spec.at("updateStrategy", "rollingUpdate").drop("maxUnavailable")
	case "v1/Service":
		h.allocate(spec)
	case "v1/Namespace":
		defaultNamespace(object)
	case "v1/PersistentVolumeClaim":
		alignDataSources(spec)
	case "v1/ServiceAccount":
		object.at("secrets").each(func(secret draft) { secret.put(yamlnode.Object("name", secret.get("name"))) })
	case "autoscaling/v2/HorizontalPodAutoscaler":
		spec.at("behavior", "scaleUp").drop("tolerance")
		spec.at("behavior", "scaleDown").drop("tolerance")
	default:
		if kube.IsPodController(h.request.Kind) {
			dropGatedFields(spec.at("template", "spec"))
		}
	}
}

// dropGatedFields drops the fields of features that Kubernetes 1.34 has turned off.
func dropGatedFields(spec draft) {
	spec.drop("hostnameOverride")
	eachContainer(spec, func(container draft) {
		container.drop("restartPolicyRules")
		if container.get("lifecycle").Len() == 1 && container.has("lifecycle", "stopSignal") {
			container.drop("lifecycle")
		}
		container.at("lifecycle").drop("stopSignal")
	})
}

// alignDataSources writes a claim's source in both of its fields.
func alignDataSources(spec draft) {
	source := spec.get("dataSource")
	kind := source.Get("apiGroup").Str() + "/" + source.Get("kind").Str()
	switch {
	case spec.has("dataSourceRef"):
		spec.fill("dataSource", spec.get("dataSourceRef"))
	case kind == "/PersistentVolumeClaim" || kind == "snapshot.storage.k8s.io/VolumeSnapshot":
		spec.set("dataSourceRef", source)
	default:
		spec.drop("dataSource")
	}
}

func startPodStatus(status draft, spec *yamlnode.Node) {
	status.fill("phase", "Pending", "qosClass", qosClassOf(spec))
	if spec.Has("schedulingGates") {
		status.at("conditions").add(yamlnode.Object("type", "PodScheduled", "status", "False", "lastProbeTime", nil,
			"lastTransitionTime", madeUpTime, "reason", "SchedulingGated", "message", "Scheduling is blocked due to non-empty scheduling gates"))
	}
}

// addLabelKeys turns matchLabelKeys and mismatchLabelKeys into requirements on the Pod's own values.
func addLabelKeys(pod draft) {
	labels := pod.get("metadata", "labels")
	extend := func(term draft) {
		var requirements []*yamlnode.Node
		for _, list := range [][2]string{{"matchLabelKeys", "In"}, {"mismatchLabelKeys", "NotIn"}} {
			for _, key := range term.get(list[0]).Strings() {
				if labels.Has(key) && term.has("labelSelector") {
					requirements = append(requirements, yamlnode.Object("key", key, "operator", list[1], "values", []any{labels.Get(key)}))
				}
			}
		}
		term.at("labelSelector", "matchExpressions").add(requirements...)
	}
	pod.at("spec", "topologySpreadConstraints").each(extend)
	for _, name := range []string{"podAffinity", "podAntiAffinity"} {
		affinity := pod.at("spec", "affinity", name)
		affinity.at("requiredDuringSchedulingIgnoredDuringExecution").each(extend)
		affinity.at("preferredDuringSchedulingIgnoredDuringExecution").each(func(weighted draft) { extend(weighted.at("podAffinityTerm")) })
	}
}

var appArmorTypes = map[string]string{"runtime/default": "RuntimeDefault", "unconfined": "Unconfined"}

// copyAppArmorAnnotations writes each deprecated annotation into its container's field.
func copyAppArmorAnnotations(pod draft) {
	if !pod.has("metadata", "annotations") || pod.str("spec", "os", "name") == "windows" {
		return
	}
	eachContainer(pod.at("spec"), func(container draft) {
		written := pod.str("metadata", "annotations", "container.apparmor.security.beta.kubernetes.io/"+container.str("name"))
		profile := appArmorProfile(written)
		if profile != nil && differ(profile, pod.get("spec", "securityContext", "appArmorProfile")) {
			container.at("securityContext").fill("appArmorProfile", profile)
		}
	})
}

func appArmorProfile(annotation string) *yamlnode.Node {
	if name, isLocal := strings.CutPrefix(annotation, "localhost/"); isLocal && name != "" {
		return yamlnode.Object("type", "Localhost", "localhostProfile", name)
	}
	if sort := appArmorTypes[annotation]; sort != "" {
		return yamlnode.Object("type", sort)
	}
	return nil
}
