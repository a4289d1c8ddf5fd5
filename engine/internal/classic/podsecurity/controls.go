package podsecurity

import (
	"slices"

	"k8s.io/pod-security-admission/policy"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// control is a check in the words of the Pod Security Standards.
type control struct {
	// name is an exclusion's `controlName`. Kyverno: pkg/pss/utils/mapping.go.
	name string
	// demand says what would do.
	demand string
	// mended is a value that would do. With nil the field has to go.
	mended any
}

const (
	needsProfile = "needs `RuntimeDefault` or `Localhost`"
	onlyFalse    = "allows only `false`"
	allowsNone   = "allows none"
)

var controls = map[policy.CheckID]control{
	"allowPrivilegeEscalation":   {"Privilege Escalation", "needs `false`", false},
	"appArmorProfile":            {"AppArmor", needsProfile, "RuntimeDefault"},
	"capabilities_baseline":      {"Capabilities", "allows only those of a default container, such as `CHOWN` and `NET_BIND_SERVICE`", nil},
	"capabilities_restricted":    {"Capabilities", "allows only `NET_BIND_SERVICE`", nil},
	"hostNamespaces":             {"Host Namespaces", onlyFalse, nil},
	"hostPathVolumes":            {"HostPath Volumes", allowsNone, nil},
	"hostPorts":                  {"Host Ports", allowsNone, nil},
	"hostProbesAndHostLifecycle": {"Host Probes / Lifecycle Hooks", allowsNone, nil},
	"privileged":                 {"Privileged Containers", onlyFalse, false},
	"procMount":                  {"/proc Mount Type", "allows only `Default`", nil},
	"restrictedVolumes": {"Volume Types",
		"allows only `configMap`, `csi`, `downwardAPI`, `emptyDir`, `ephemeral`, `image`, `persistentVolumeClaim`, `projected` and `secret`", nil},
	"runAsNonRoot":              {"Running as Non-root", "needs `true`", true},
	"runAsUser":                 {"Running as Non-root user", "needs another user than `0`", 1000},
	"seLinuxOptions":            {"SELinux", "allows no `user`, no `role`, and only a `type` such as `container_t`", nil},
	"seccompProfile_baseline":   {"Seccomp", needsProfile, "RuntimeDefault"},
	"seccompProfile_restricted": {"Seccomp", needsProfile, "RuntimeDefault"},
	"sysctls":                   {"Sysctls", "allows only the safe ones, such as `net.ipv4.ip_local_port_range`", nil},
	"windowsHostProcess":        {"HostProcess", onlyFalse, false},
}

// control is that of the check, made to fit the field.
func (v *violation) control() control {
	c := v.of.control()
	switch {
	case v.isOfAnnotation():
		return control{c.name, "needs `runtime/default` or `localhost/…`", "runtime/default"}
	case v.name() == "drop":
		return control{c.name, "needs `ALL` in it", []any{"ALL"}}
	case v.isInherited():
		c.demand += " there or on the Pod"
	}
	return c
}

func (v *violation) name() any { return v.path[len(v.path)-1] }

func (v *violation) isOfVolume() bool { return v.path[1] == "volumes" }

// isInherited reports whether a container lacks a field that the Pod could set for it.
func (v *violation) isInherited() bool {
	id := v.of.check.ID
	return (id == "runAsNonRoot" || id == "seccompProfile_restricted") && v.container != nil && v.values() == nil
}

// mend returns the change after which the field is no longer at fault.
func (j *judgement) mend(v *violation) report.Change {
	path := v.path
	value := v.control().mended
	switch {
	case v.isOfVolume():
		path = path[:3]
		value = map[string]any{"name": j.pod.place(path).Node.Get("name").Str(), "emptyDir": map[string]any{}}
	case v.name() == "add":
		value = without(j.pod.place(path).Node, func(_ int, item *yamlnode.Node) bool { return slices.Contains(v.values(), item.Str()) })
	case v.of.check.ID == "sysctls":
		path = path[:3]
		value = without(j.pod.place(path).Node, func(i int, _ *yamlnode.Node) bool {
			return slices.ContainsFunc(v.of.violations, func(other *violation) bool { return other.stands() && other.path[3] == i })
		})
	}
	return report.Change{Path: append([]any{"object"}, j.pod.fromObject(path)...), Value: value}
}

// without returns the other items of a list, or nil if there are none.
func without(list *yamlnode.Node, goes func(int, *yamlnode.Node) bool) any {
	var kept []any
	for i, item := range list.Items() {
		if !goes(i, item) {
			kept = append(kept, item.Value())
		}
	}
	if kept == nil {
		return nil
	}
	return kept
}
