package transfer

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"whymatch/engine/internal/cluster"
	"whymatch/engine/internal/doc"
	"whymatch/engine/internal/policy"
	"whymatch/engine/report"
)

// role is the text that a document belongs in, as far as the document itself tells.
type role string

const (
	policyRole  = role(report.SourcePolicy)
	requestRole = role(report.SourceRequest)
	clusterRole = role(report.SourceCluster)
	// eitherRole is a resource that can be asked about, and can also be what the cluster knows.
	eitherRole role = "either"
	// toolRole is a file for another tool, which never reaches a cluster.
	toolRole role = "tool"
	noRole   role = ""
)

var (
	kyvernoKinds   = []string{"ClusterPolicy", "Policy", "PolicyException"}
	knownByCluster = []string{"Namespace", "ConfigMap", "RoleBinding", "ClusterRoleBinding", "CustomResourceDefinition"}
	toolGroups     = []string{"cli.kyverno.io", "chainsaw.kyverno.io", "kustomize.config.k8s.io"}
	requestKeys    = []string{"object", "oldObject", "operation", "admission.request"}
	// Not `resources`, which starts a match block but also Helm values and a Kustomization.
	policyKeys = []string{"rules", "match", "exclude", "preconditions", "any", "all", "matchConstraints"}
)

func roleOf(n *doc.Node) role {
	kind := n.Get("kind").Str()
	group, _, _ := strings.Cut(n.Get("apiVersion").Str(), "/")
	switch {
	case kind == "":
		return roleOfFragment(n)
	case group == "policies.kyverno.io", (group == "kyverno.io" || group == "") && slices.Contains(kyvernoKinds, kind):
		return policyRole
	case policy.IsUnjudged(kind), group == "kyverno.io" && n.Has("spec", "rules"): // there, a message says why it has no answer
		return policyRole
	case kind == "Values", cluster.HoldsSettings(n), kind == "ConfigMap" && n.Has("data", cluster.KeyResourceFilters):
		return clusterRole
	case slices.Contains(toolGroups, group):
		return toolRole
	case slices.Contains(knownByCluster, kind):
		return eitherRole
	}
	return requestRole
}

func roleOfFragment(n *doc.Node) role {
	switch {
	case hasAny(n, requestKeys):
		return requestRole
	case hasAny(n, policyKeys), hasAny(n.Get("spec"), policyKeys), len(n.Items()) > 0 && hasAny(n.Items()[0], policyKeys):
		return policyRole
	case cluster.HoldsSettings(n):
		return clusterRole
	}
	return noRole
}

func hasAny(n *doc.Node, keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return n.Has(key) })
}

var kyvernoVersion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\s"'](policies\.)?kyverno\.io/v\d`) })

// roleOfBrokenText keeps a file with a mistake in it where its author will look for it.
func (f File) roleOfBrokenText() role {
	switch hint := f.hint(nil); {
	case kyvernoVersion().MatchString(f.Text):
		return policyRole
	case f.Stray:
		return noRole
	case hint != noRole:
		return hint
	case strings.Contains(f.Text, "match:"):
		return policyRole
	}
	return requestRole
}

// hint is the text that the user meant a file for, by its name or by where it was dropped.
func (f File) hint(objects []*doc.Node) role {
	name := path.Base(f.Name)
	if stem := report.Source(strings.TrimSuffix(name, path.Ext(name))); slices.Contains(report.Sources, stem) {
		return role(stem)
	}
	for _, object := range objects {
		if own := roleOf(object); own != eitherRole && own != noRole {
			return noRole
		}
	}
	return role(f.Into)
}
