package lint

import (
	"slices"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/lint/region"
	"whymatch/engine/report"
)

// conflict is the reason why no request is in a region.
type conflict struct {
	// at is the last of the places that disagree.
	at     *yamlnode.Node
	clause string
}

// conflictIn returns nil unless it can prove that no request is in the region.
func (p *pass) conflictIn(r region.Region) *conflict {
	found := p.prover.Conflict(r)
	if len(found) == 0 {
		return p.scopeConflict(r)
	}
	at := found[len(found)-1].Node
	quoted := collect.Map(found, func(c region.Constraint) string { return quote(c.Node) })
	switch {
	case len(found[0].Values) == 0:
		return &conflict{at, quoted[0] + " is not a valid requirement of a selector"}
	case len(found) == 2:
		return &conflict{at, "no request fits both " + report.Join(quoted, "and")}
	}
	return &conflict{at, "no request fits all of " + report.Join(quoted, "and")}
}

// scopeConflict finds a demand on the namespace of kinds that have none.
func (p *pass) scopeConflict(r region.Region) *conflict {
	for _, kinds := range r.With(region.Kinds) {
		if selector := r.With(region.NamespaceSelector); len(selector) > 0 && every(kinds.Node.Strings(), p.isNamespaceKind) {
			return &conflict{selector[0].Node, "`namespaceSelector` never holds for a Namespace, whose own labels are read by `selector`"}
		}
		for _, namespaces := range r.With(region.Namespaces) {
			needsOne := every(namespaces.Values, func(v region.Value) bool { return !kube.Wildcard(v[0], "") })
			if needsOne && every(kinds.Node.Strings(), p.hasNoNamespace) {
				return &conflict{namespaces.Node, "what " + quote(kinds.Node) + " names is cluster-scoped and so never fits " + quote(namespaces.Node)}
			}
		}
	}
	return nil
}

func (p *pass) isNamespaceKind(text string) bool {
	return !kube.HasWildcard(text) && every(p.served(text), func(r *kube.Resource) bool { return r.Object.Kind == "Namespace" })
}

// hasNoNamespace is false for a Namespace, which is compared by its own name.
func (p *pass) hasNoNamespace(text string) bool {
	return !kube.HasWildcard(text) && every(p.served(text), func(r *kube.Resource) bool { return !r.Namespaced && r.Kind != "Namespace" && isBuiltIn(r) })
}

// isBuiltIn is false for a custom kind, whose scope may be only a guess from a request.
func isBuiltIn(r *kube.Resource) bool { return kube.NewDiscovery().ByKind(r.GVK) != nil }

// quote writes a field or an item on one line.
func quote(n *yamlnode.Node) string {
	if key := n.Key(); key != nil {
		return report.Code(key.Str() + ": " + yamlnode.Inline(n))
	}
	return report.Code(yamlnode.Inline(n))
}

// live returns the parts of match that are not proved to select nothing.
func (p *pass) live(s selection) []part {
	return slices.DeleteFunc(slices.Clone(s.matched), func(m part) bool { return p.conflictIn(m.region) != nil })
}
