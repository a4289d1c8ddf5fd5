package kube

import (
	"strings"

	"whymatch/engine/internal/base/spelling"
)

// MayBeCustom reports whether some cluster could serve a kind that this one does not, such as
// `cilium.io/v2/CiliumNetworkPolicy`. A slip in a kind that is served is none.
func (d *Discovery) MayBeCustom(text string) bool {
	apiVersion, name := SplitKind(text)
	kind, _ := SplitSubResource(name)
	group, _, _ := strings.Cut(strings.TrimPrefix(apiVersion, "/"), "/")
	for _, r := range d.All() {
		isKind := spelling.Closest(kind, []string{r.Kind, r.Name}) != ""
		isGroup := spelling.Closest(group, []string{r.Group}) != "" || strings.HasSuffix(group, ".k8s.io") && strings.HasSuffix(r.Group, ".k8s.io")
		if isKind && (group == "" || isGroup) || group != "" && group == r.Group {
			return false
		}
	}
	// The API server takes a CustomResourceDefinition only for a group with a dot.
	return group == "" || strings.ContainsAny(group, ".*")
}
