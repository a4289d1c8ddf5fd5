package apiserver

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/images"
	"whymatch/engine/internal/base/yamlnode"
)

const usualFileMode = 0o644

var podDefaults = map[string]func(draft){
	"v1/Pod":                 defaultPod,
	"v1/PodSpec":             defaultPodSpec,
	"v1/Container":           defaultContainer,
	"v1/EphemeralContainer":  defaultContainer,
	"v1/ContainerPort":       fixed("protocol", "TCP"),
	"v1/Probe":               fixed("timeoutSeconds", 1, "periodSeconds", 10, "successThreshold", 1, "failureThreshold", 3),
	"v1/HTTPGetAction":       fixed("path", "/", "scheme", "HTTP"),
	"v1/GRPCAction":          fixed("service", ""),
	"v1/ObjectFieldSelector": fixed("apiVersion", "v1"),
	"v1/FileKeySelector":     fixed("optional", false),

	"v1/Volume":                        defaultVolume,
	"v1/HostPathVolumeSource":          fixed("type", ""),
	"v1/SecretVolumeSource":            fixed("defaultMode", usualFileMode),
	"v1/ConfigMapVolumeSource":         fixed("defaultMode", usualFileMode),
	"v1/DownwardAPIVolumeSource":       fixed("defaultMode", usualFileMode),
	"v1/ProjectedVolumeSource":         fixed("defaultMode", usualFileMode),
	"v1/ServiceAccountTokenProjection": fixed("expirationSeconds", 3600),
	"v1/AzureDiskVolumeSource":         fixed("cachingMode", "ReadWrite", "fsType", "ext4", "readOnly", false, "kind", "Shared"),
	"v1/ISCSIVolumeSource":             defaultISCSI,
	"v1/ISCSIPersistentVolumeSource":   defaultISCSI,
	"v1/RBDVolumeSource":               defaultRBD,
	"v1/RBDPersistentVolumeSource":     defaultRBD,
	"v1/ScaleIOVolumeSource":           defaultScaleIO,
	"v1/ScaleIOPersistentVolumeSource": defaultScaleIO,
}

func defaultISCSI(source draft) { source.fill("iscsiInterface", "default") }

func defaultRBD(source draft) {
	source.fill("pool", "rbd", "user", "admin", "keyring", "/etc/ceph/keyring")
}

func defaultScaleIO(source draft) { source.fill("storageMode", "ThinProvisioned", "fsType", "xfs") }

// defaultPod has what a Pod gets and a template of one does not.
func defaultPod(pod draft) {
	spec := pod.at("spec")
	spec.fill("enableServiceLinks", true)
	if integer(spec.get("terminationGracePeriodSeconds")) < 0 {
		spec.set("terminationGracePeriodSeconds", 1)
	}
	isOnHostNetwork := spec.get("hostNetwork").BoolOr(false)
	eachContainer(spec, func(container draft) {
		container.at("resources", "requests").fillFrom(container.get("resources", "limits"))
		if isOnHostNetwork {
			container.at("ports").each(func(port draft) { port.fill("hostPort", port.get("containerPort")) })
		}
	})
	defaultPodResources(spec)
}

// eachContainer leaves out ephemeral containers, which a new Pod cannot have.
func eachContainer(spec draft, change func(draft)) {
	spec.at("containers").each(change)
	spec.at("initContainers").each(change)
}

func defaultPodSpec(spec draft) {
	spec.fill("restartPolicy", "Always", "terminationGracePeriodSeconds", 30, "dnsPolicy", "ClusterFirst",
		"securityContext", yamlnode.Object(), "schedulerName", "default-scheduler")
	nameServiceAccount(spec, cmp.Or(spec.get("serviceAccountName"), spec.get("serviceAccount")))
}

// nameServiceAccount keeps the field and its deprecated twin alike.
func nameServiceAccount(spec draft, name *yamlnode.Node) {
	spec.fill("serviceAccountName", name)
	if spec.str("serviceAccount") != name.Str() {
		spec.set("serviceAccount", name)
	}
}

func defaultContainer(container draft) {
	container.fill("terminationMessagePath", "/dev/termination-log", "terminationMessagePolicy", "File")
	if !container.has("imagePullPolicy") {
		container.set("imagePullPolicy", pullPolicyOf(container.str("image")))
	}
}

func pullPolicyOf(image string) string {
	reference, err := images.Registry{}.Parse(image)
	if err == nil && reference.Tag == "latest" {
		return "Always"
	}
	return "IfNotPresent"
}

func defaultVolume(volume draft) {
	hasSource := slices.ContainsFunc(volume.get().Fields(), func(field yamlnode.Field) bool { return field.Name != "name" })
	if !hasSource {
		volume.set("emptyDir", yamlnode.Object())
	}
}
