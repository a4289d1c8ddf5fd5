package patch

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/yamlnode"
)

// kyaml's built-in schema is that of Kubernetes 1.21. In what has come since, as in a custom kind,
// every list is replaced as a whole.
var (
	newerVersions = []string{"autoscaling/v2", "flowcontrol.apiserver.k8s.io/v1", "resource.k8s.io/v1"}
	newerKinds    = []string{
		"CSIStorageCapacity", "Eviction", "IPAddress", "SelfSubjectReview", "ServiceCIDR",
		"ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding", "VolumeAttributesClass",
	}
	newerFields = []string{
		"allocatedResourcesStatus", "hostIPs", "matchConditions", "resourceClaimStatuses", "resourceClaims",
		"schedulingGates", "x-kubernetes-validations",
	}
	// These were not merged then.
	newerMerges = map[string]string{"v1/EphemeralContainer": "ports", "v1/ContainerStatus": "volumeMounts"}
)

// schema is what kyaml knows of a value. The zero schema knows nothing.
type schema struct{ known *kubetype.Type }

// schemaOf looks up an object by its own `apiVersion` and `kind`.
func schemaOf(object *yamlnode.Node) schema {
	apiVersion := object.Get("apiVersion").Str()
	kind := object.Get("kind").Str()
	if apiVersion == "" || slices.Contains(newerVersions, apiVersion) || slices.Contains(newerKinds, kind) {
		return schema{}
	}
	return schema{kubetype.Of(kube.KindOf(apiVersion, kind))}
}

// orThatOf serves the top of an object, and also an object inside a custom kind.
func (s schema) orThatOf(maps ...*yamlnode.Node) schema {
	for i := 0; i < len(maps) && !s.known.IsKnown(); i++ {
		s = schemaOf(maps[i])
	}
	return s
}

func (s schema) field(name string) schema {
	field := s.known.Field(name)
	if field.IsMerged() && (slices.Contains(newerFields, name) || newerMerges[s.known.Name] == name) {
		return schema{}
	}
	return schema{field}
}

func (s schema) item() schema { return schema{s.known.Item()} }

// keys identify an item of a merged list. A list of scalars has none.
func (s schema) keys() []string {
	switch {
	case len(s.known.ListKeys) > 1:
		return s.known.ListKeys
	case s.known.MergeKey != "":
		return []string{s.known.MergeKey}
	}
	return nil
}
