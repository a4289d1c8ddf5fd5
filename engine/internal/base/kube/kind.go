// Package kube holds the Kubernetes facts that selection needs: kinds, discovery, labels, wildcards.
package kube

import (
	"strings"

	"whymatch/engine/internal/base/lazy"
)

// GVK names a kind in one version of its API group.
type GVK struct{ Group, Version, Kind string }

// The kinds that Kyverno treats specially.
var (
	Pod       = GVK{Version: "v1", Kind: "Pod"}
	Namespace = GVK{Version: "v1", Kind: "Namespace"}
)

// KindOf reads an object's apiVersion and kind. A malformed apiVersion gives no version.
func KindOf(apiVersion, kind string) GVK {
	group, version, hasGroup := strings.Cut(apiVersion, "/")
	switch {
	case !hasGroup:
		return GVK{Version: apiVersion, Kind: kind}
	case strings.Contains(version, "/"):
		return GVK{Kind: kind}
	}
	return GVK{group, version, kind}
}

// APIVersion is the group and version as a manifest spells them.
func (k GVK) APIVersion() string {
	if k.Group == "" {
		return k.Version
	}
	return k.Group + "/" + k.Version
}

// String is the full spelling for a kinds list: "apps/v1/Deployment".
func (k GVK) String() string { return k.APIVersion() + "/" + k.Kind }

// KindSelector is one entry of a kinds list. Each part is a wildcard pattern.
type KindSelector struct{ Group, Version, Kind, SubResource string }

// Kyverno takes only one digit for a version, so v10/Thing reads as a kind and a subresource.
var versionPart = lazy.Regexp(`^(\*|v\d((alpha|beta)\d)?)$`)

// IsVersion reports whether Kyverno reads this part of a kinds entry as a version.
func IsVersion(part string) bool { return versionPart().MatchString(part) }

// ParseKind reads an entry of a kinds list. More than four parts select nothing.
// Kyverno: ParseKindSelector in pkg/utils/kube/kind.go.
func ParseKind(text string) KindSelector {
	// A dot separates only in the last part, because groups have dots of their own.
	last := strings.LastIndexByte(text, '/') + 1
	parts := strings.Split(text[:last]+strings.ReplaceAll(text[last:], ".", "/"), "/")
	switch count := len(parts); {
	case count == 1:
		return KindSelector{"*", "*", parts[0], ""}
	case count == 2 && (!IsVersion(parts[0]) || parts[0] == "*" && parts[1] == strings.ToLower(parts[1])):
		return KindSelector{"*", "*", parts[0], parts[1]}
	case count == 2:
		return KindSelector{"*", parts[0], parts[1], ""}
	case count == 3 && IsVersion(parts[0]):
		return KindSelector{"*", parts[0], parts[1], parts[2]}
	case count == 3:
		return KindSelector{parts[0], parts[1], parts[2], ""}
	case count == 4:
		return KindSelector{parts[0], parts[1], parts[2], parts[3]}
	}
	return KindSelector{}
}

// MatchesKind compares everything but the subresource.
func (s KindSelector) MatchesKind(kind GVK) bool {
	return Wildcard(s.Kind, kind.Kind) && Wildcard(s.Version, kind.Version) && Wildcard(s.Group, kind.Group)
}

// Matches compares the kind and the subresource.
func (s KindSelector) Matches(kind GVK, subResource string) bool {
	return s.MatchesKind(kind) && Wildcard(s.SubResource, subResource)
}

// EphemeralContainers is the one subresource that comes with its parent: every entry that
// selects Pods selects it too.
const EphemeralContainers = "ephemeralcontainers"

// Selects is Matches as a rule or an exception does it. Kyverno: CheckKind in pkg/utils/match/kind.go.
func (s KindSelector) Selects(kind GVK, subResource string) bool {
	return s.MatchesKind(kind) && (Wildcard(s.SubResource, subResource) || kind == Pod && subResource == EphemeralContainers)
}

// SplitKind is Kyverno's second, older reading of a kinds entry, which autogen and validation use.
// The kind keeps its subresource after a slash. Kyverno: GetKindFromGVK in pkg/utils/kube/kind.go.
func SplitKind(text string) (apiVersion, kind string) {
	parts := strings.Split(text, "/")
	prefix := 0
	switch {
	case len(parts) > 4:
		return "", ""
	case len(parts) == 4, len(parts) == 3 && !IsVersion(parts[0]):
		prefix = 2
	case len(parts) > 1 && IsVersion(parts[0]) && text != "*/*":
		prefix = 1
	}
	kind = strings.Join(parts[prefix:], "/")
	if len(parts) == prefix+1 {
		kind = strings.Replace(kind, ".", "/", 1)
	}
	return strings.Join(parts[:prefix], "/"), kind
}

// BareKind is SplitKind's kind without its subresource.
func BareKind(text string) string {
	_, kind := SplitKind(text)
	kind, _ = SplitSubResource(kind)
	return kind
}

// SplitSubResource cuts a kind that has exactly one slash.
func SplitSubResource(name string) (kind, subResource string) {
	if strings.Count(name, "/") != 1 {
		return name, ""
	}
	kind, subResource, _ = strings.Cut(name, "/")
	return kind, subResource
}

// PodControllers are the kinds that Kyverno's autogen knows, each with its full spelling.
var PodControllers = map[string]string{
	"DaemonSet": "apps/v1/DaemonSet", "Deployment": "apps/v1/Deployment", "Job": "batch/v1/Job",
	"ReplicaSet": "apps/v1/ReplicaSet", "ReplicationController": "v1/ReplicationController",
	"StatefulSet": "apps/v1/StatefulSet", "CronJob": "batch/v1/CronJob",
}

// IsPodController reports whether a kind is one of the PodControllers.
func IsPodController(kind GVK) bool { return PodControllers[kind.Kind] == kind.String() }

// PodPath leads from a Pod or one of the PodControllers, in whatever API group, to its Pod.
func PodPath(kind string) (path []string, hasPod bool) {
	switch {
	case kind == "CronJob":
		return []string{"spec", "jobTemplate", "spec", "template"}, true
	case PodControllers[kind] != "":
		return []string{"spec", "template"}, true
	}
	return nil, kind == Pod.Kind
}

// Nouns say what people call one of the things in the lists and maps that policies mostly look at.
var Nouns = map[string]string{
	"labels": "label", "annotations": "annotation",
	"containers": "container", "initContainers": "init container", "ephemeralContainers": "ephemeral container",
	"volumes": "volume", "volumeMounts": "volume mount", "env": "variable", "ports": "port", "tolerations": "toleration",
}

// IsEvent reports whether the kind is Kubernetes' own Event, in either of its groups.
func (k GVK) IsEvent() bool {
	return k.Kind == "Event" && (k.Group == "" || k.Group == "events.k8s.io")
}
