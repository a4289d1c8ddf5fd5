package apiserver

import (
	"encoding/base64"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
)

// hasAllDefaults holds the kinds of which no default is left out here.
var hasAllDefaults = setOf(`v1/Pod v1/PodTemplate v1/ReplicationController v1/Service v1/Secret v1/ConfigMap v1/ServiceAccount
	v1/Namespace v1/PersistentVolume v1/PersistentVolumeClaim v1/ResourceQuota v1/LimitRange
	apps/v1/Deployment apps/v1/StatefulSet apps/v1/DaemonSet apps/v1/ReplicaSet batch/v1/Job batch/v1/CronJob
	networking.k8s.io/v1/NetworkPolicy networking.k8s.io/v1/Ingress networking.k8s.io/v1/IngressClass
	rbac.authorization.k8s.io/v1/Role rbac.authorization.k8s.io/v1/RoleBinding
	rbac.authorization.k8s.io/v1/ClusterRole rbac.authorization.k8s.io/v1/ClusterRoleBinding
	autoscaling/v1/HorizontalPodAutoscaler autoscaling/v2/HorizontalPodAutoscaler policy/v1/PodDisruptionBudget
	storage.k8s.io/v1/StorageClass scheduling.k8s.io/v1/PriorityClass
	autoscaling/v1/Scale policy/v1/Eviction v1/Binding v1/PodExecOptions v1/PodAttachOptions v1/PodPortForwardOptions`)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// defaultsOf returns what fills in a struct of kubetype's table, or nil. Its fields have their own
// defaults by then, and a zero that is dropped is gone.
// Kubernetes: defaults.go and conversion.go of each version in pkg/apis.
func defaultsOf(name string) func(draft) {
	for _, table := range []map[string]func(draft){podDefaults, workloadDefaults, otherDefaults} {
		if setDefaults := table[name]; setDefaults != nil {
			return setDefaults
		}
	}
	return nil
}

// fixed is for defaults that depend on nothing.
func fixed(namesAndValues ...any) func(draft) {
	return func(d draft) { d.fill(namesAndValues...) }
}

var otherDefaults = map[string]func(draft){
	"v1/ServiceSpec":                 defaultService,
	"v1/ServicePort":                 defaultServicePort,
	"v1/Secret":                      defaultSecret,
	"v1/Namespace":                   defaultNamespace,
	"v1/LimitRangeItem":              defaultLimit,
	"v1/NamespaceStatus":             fixed("phase", "Active"),
	"v1/PersistentVolumeSpec":        fixed("persistentVolumeReclaimPolicy", "Retain", "volumeMode", "Filesystem"),
	"v1/PersistentVolumeStatus":      fixed("phase", "Pending"),
	"v1/PersistentVolumeClaimSpec":   fixed("volumeMode", "Filesystem"),
	"v1/PersistentVolumeClaimStatus": fixed("phase", "Pending"),

	"networking.k8s.io/v1/NetworkPolicySpec":               defaultNetworkPolicy,
	"networking.k8s.io/v1/NetworkPolicyPort":               fixed("protocol", "TCP"),
	"networking.k8s.io/v1/IngressClassParametersReference": fixed("scope", "Cluster"),

	"rbac.authorization.k8s.io/v1/RoleRef": defaultRoleRef,
	"rbac.authorization.k8s.io/v1/Subject": defaultSubject,

	"storage.k8s.io/v1/StorageClass":     fixed("reclaimPolicy", "Delete", "volumeBindingMode", "Immediate"),
	"scheduling.k8s.io/v1/PriorityClass": fixed("preemptionPolicy", usualPreemption),
}

// defaultSecret moves stringData, which is only a way of writing, into data.
func defaultSecret(secret draft) {
	secret.fill("type", "Opaque")
	if secret.get("stringData").Kind() != yamlnode.Map {
		return
	}
	secret.at("data").overlay(mapFields(secret.get("stringData"), func(_ string, value *yamlnode.Node) *yamlnode.Node {
		if value.Kind() != yamlnode.String {
			return value
		}
		return value.Derive(base64.StdEncoding.EncodeToString([]byte(value.Str())))
	}))
	secret.drop("stringData")
}

// defaultNamespace keeps the name label true.
func defaultNamespace(namespace draft) {
	metadata := namespace.at("metadata")
	if metadata.str("labels", kube.NameLabel) != metadata.str("name") {
		metadata.at("labels").set(kube.NameLabel, metadata.get("name"))
	}
}

func defaultLimit(limit draft) {
	if limit.str("type") != "Container" {
		return
	}
	limit.at("default").fillFrom(limit.get("max"))
	limit.at("defaultRequest").fillFrom(limit.get("default"))
	limit.at("defaultRequest").fillFrom(limit.get("min"))
}

func defaultNetworkPolicy(spec draft) {
	types := []string{"Ingress"}
	if spec.has("egress") {
		types = append(types, "Egress")
	}
	spec.fill("policyTypes", types)
}

const rbacGroup = "rbac.authorization.k8s.io"

func defaultRoleRef(reference draft) {
	if reference.get("apiGroup").Value() == "" {
		reference.set("apiGroup", rbacGroup)
	}
}

func defaultSubject(subject draft) {
	if kind := subject.str("kind"); kind == "User" || kind == "Group" {
		subject.fill("apiGroup", rbacGroup)
	}
}
