package podsecurity

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/yamlnode"
)

// Go's error for a value of the wrong type names more of Kubernetes' types than kubetype has.

var jsonKinds = map[yamlnode.Kind]string{
	yamlnode.Bool: "bool", yamlnode.Number: "number", yamlnode.String: "string", yamlnode.List: "array", yamlnode.Map: "object",
}

var namedStrings = map[member]string{
	{"v1/AppArmorProfile", "type"}:                        "v1.AppArmorProfileType",
	{"v1/Capabilities", "add"}:                            "v1.Capability",
	{"v1/Capabilities", "drop"}:                           "v1.Capability",
	{"v1/ContainerPort", "protocol"}:                      "v1.Protocol",
	{"v1/HTTPGetAction", "scheme"}:                        "v1.URIScheme",
	{"v1/Lifecycle", "stopSignal"}:                        "v1.Signal",
	{"v1/PodOS", "name"}:                                  "v1.OSName",
	{"v1/PodSecurityContext", "fsGroupChangePolicy"}:      "v1.PodFSGroupChangePolicy",
	{"v1/PodSecurityContext", "seLinuxChangePolicy"}:      "v1.PodSELinuxChangePolicy",
	{"v1/PodSecurityContext", "supplementalGroupsPolicy"}: "v1.SupplementalGroupsPolicy",
	{"v1/SeccompProfile", "type"}:                         "v1.SeccompProfileType",
	{"v1/SecurityContext", "procMount"}:                   "v1.ProcMountType",
}

var wideIntegers = []string{"runAsUser", "runAsGroup", "fsGroup", "supplementalGroups", "terminationGracePeriodSeconds", "seconds"}

func misfit(n *yamlnode.Node, t *kubetype.Type, way []member) error {
	found := jsonKinds[n.Kind()]
	if n.Kind() == yamlnode.Number && takesNumber(t) {
		found += " " + yamlnode.JSON(n)
	}
	last := way[len(way)-1]
	names := []string{path.Base(last.of)}
	for _, m := range way {
		names = append(names, embedding(m)+m.name)
	}
	return fmt.Errorf("json: cannot unmarshal %s into Go struct field %s of type %s", found, strings.Join(names, "."), goType(t, last))
}

// embedding names the embedded struct that a field is of, with a dot.
func embedding(m member) string {
	switch {
	case m.of == "v1/EphemeralContainer":
		return "EphemeralContainerCommon."
	case m.of == "v1/Volume" && m.name != "name":
		return "VolumeSource."
	case m.of == "v1/Probe" && slices.Contains([]string{"exec", "grpc", "httpGet", "tcpSocket"}, m.name):
		return "ProbeHandler."
	}
	return ""
}

func goType(t *kubetype.Type, m member) string {
	switch t.Shape {
	case kubetype.Struct:
		return "v1." + path.Base(t.Name)
	case kubetype.List:
		return "[]" + goType(t.Item(), m)
	case kubetype.Map:
		return "map[string]string"
	case kubetype.Bool:
		return "bool"
	case kubetype.String:
		return cmp.Or(namedStrings[m], "string")
	default:
		return "int" + strconv.Itoa(bitsOf(m))
	}
}

func bitsOf(m member) int {
	if slices.Contains(wideIntegers, m.name) {
		return 64
	}
	return 32
}
