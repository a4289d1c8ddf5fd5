package policy

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/internal/base/yamlnode"
)

// How to tell what was meant for Kyverno, slips and all, from the files of other tools.

func knownKinds() []string {
	kinds := append([]string{"ClusterPolicy", "Policy", "PolicyException"}, celKinds...)
	for _, kind := range celKinds {
		kinds = append(kinds, "Namespaced"+kind)
	}
	return kinds
}

// nearField returns the field that has a name, or nearly.
func nearField(n *yamlnode.Node, name string) *yamlnode.Node {
	if exact := n.Get(name); exact != nil {
		return exact
	}
	for _, field := range n.Fields() {
		if spelling.Closest(field.Name, []string{name}) != "" {
			return field.Value
		}
	}
	return nil
}

// IsMeant reports whether a document with an apiVersion or a kind is meant to be a policy or an
// exception, Kyverno's or Kubernetes' own. Other projects have a ClusterPolicy and a Policy too.
func IsMeant(n *yamlnode.Node) bool {
	kind, spec := nearField(n, "kind").Str(), nearField(n, "spec")
	hasKind := spelling.Closest(kind, knownKinds()) != ""
	hasSpec := spec.Has("rules") || spec.Has("matchConstraints") || spec.Has("exceptions") || spec.Has("policyRefs")
	group, _, _ := strings.Cut(nearField(n, "apiVersion").Str(), "/")
	if spelling.Closest(group, []string{"kyverno.io", "policies.kyverno.io"}) != "" {
		return hasKind || hasSpec || IsUnjudged(kind)
	}
	isKyvernoShaped := hasSpec && (!spec.Has("rules") || slices.ContainsFunc(spec.Get("rules").Items(), isRule))
	// A group with no dot is not another project's.
	return IsUnjudged(kind) || IsNative(kind) || hasKind && (isKyvernoShaped || !strings.Contains(group, "."))
}

// IsFragment reports whether a document has the shape of a part of a policy. Other tools' files
// have `rules` and `exclude` too.
func IsFragment(n *yamlnode.Node) bool {
	if n.Has("spec") {
		n = n.Get("spec")
	}
	isPart := func(part *yamlnode.Node) bool { return isRule(part) || isSelection(part) }
	return n.Has("matchConstraints") || isRule(n) || slices.ContainsFunc(n.Get("rules").Items(), isRule) ||
		slices.ContainsFunc(slices.Concat(n.Items(), n.Get("any").Items(), n.Get("all").Items()), isPart)
}

func isRule(n *yamlnode.Node) bool {
	isBlock := func(block *yamlnode.Node) bool {
		return block.Kind() == yamlnode.Map && (block.Len() == 0 || hasAny(block, selectionKeys))
	}
	conditions := n.Get("preconditions")
	return isBlock(n.Get("match")) || isBlock(n.Get("exclude")) || hasAny(conditions, selectionKeys[:2]) || conditions.Child(0).Has("operator")
}

func isSelection(n *yamlnode.Node) bool {
	return hasAny(n.Get("resources"), []string{"kinds", "names", "namespaces", "operations", "selector", "namespaceSelector", "annotations"}) ||
		n.Get("subjects").Child(0).Has("kind") && !n.Has("roleRef") || n.Get("clusterRoles").Kind() == yamlnode.List
}
