package coverage

import (
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/advice/partition"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/report"
)

// A title names this many kinds, and counts the rest. The hole's cases and the rows have them all.
const mostKindsInTitle = 10

// scope is some operations on some resources.
type scope struct {
	// operations is all that the resources take, if isWhole.
	operations []string
	resources  []*kube.Resource
	isWhole    bool
}

// scopesOf groups resources by the operations that the targets have for them.
func scopesOf(targets []*partition.Target) (scopes []scope) {
	for _, own := range byResource(targets) {
		if own[0].IsOther {
			continue
		}
		operations := collect.Map(own, func(t *partition.Target) string { return t.Operation })
		isWhole := len(own) == len(own[0].Resources[0].Operations)
		i := slices.IndexFunc(scopes, func(s scope) bool { return s.isWhole == isWhole && (isWhole || slices.Equal(s.operations, operations)) })
		if i < 0 {
			i = len(scopes)
			scopes = append(scopes, scope{isWhole: isWhole})
		}
		scopes[i].operations = partition.Union(scopes[i].operations, operations)
		scopes[i].resources = append(scopes[i].resources, own[0].Resources...)
	}
	return scopes
}

func (s *survey) title(h *hole) string {
	switch {
	case s.isEverything(h):
		return "Everything, since the policy would not install"
	case h.Check != nil && h.Check.Exception != nil:
		return "Anything that " + h.Check.Title + " covers"
	case h.Check != nil:
		return "Anything that fails " + h.Check.Title
	case h.Stage == report.StageApplyRules:
		return "Anything that an earlier rule of the policy takes"
	case h.Sees != nil:
		return "Anything " + partition.Phrase(h.Sees) + ", as it arrives at the rule"
	case h.isOfCheck():
		return "Anything that is stopped by the same check as " + ExampleOf(h.example).Title
	case h.targets[0].IsOther:
		return "Any other kind"
	}
	phrase := partition.Phrase(h.Constraints)
	if phrase != "" && s.isInAllTargets(h) {
		return "Anything " + phrase
	}
	return strings.TrimSpace(s.describe(scopesOf(h.targets)) + " " + phrase)
}

// isInAllTargets passes over those that never get to the rule, and those that cannot be in the hole for lack of a namespace.
func (s *survey) isInAllTargets(h *hole) bool {
	needsNamespace := slices.ContainsFunc(h.Constraints, func(c report.Constraint) bool {
		return !c.Negated && (c.Field == report.FieldNamespace || c.Field == report.FieldNamespaceLabel)
	})
	return !slices.ContainsFunc(s.targets, func(t *partition.Target) bool {
		return s.isReached(t) && !slices.Contains(h.targets, t) && (!needsNamespace || partition.HasNamespace(t.Resources[0]))
	})
}

func (s *survey) describe(scopes []scope) string {
	parts := collect.Map(scopes, func(part scope) string {
		names := collect.Map(s.names(part.resources), report.Code)
		if more := len(names) - mostKindsInTitle; more > 1 {
			names = append(names[:mostKindsInTitle], strconv.Itoa(more)+" more")
		}
		if part.isWhole {
			return "any request for " + report.Join(names, "or")
		}
		return report.Join(part.operations, "or") + " of " + report.Join(names, "or")
	})
	return strings.TrimSuffix(report.Sentence(strings.Join(parts, ", and ")), ".")
}

// names writes `*/status` where several resources are all those on the map that have that subresource.
func (s *survey) names(resources []*kube.Resource) (names []string) {
	count := func(list []*kube.Resource, subResource string) int {
		return len(slices.DeleteFunc(slices.Clone(list), func(r *kube.Resource) bool { return r.SubResource != subResource }))
	}
	for _, r := range resources {
		name := partition.Title(r, s.resources)
		if own := count(resources, r.SubResource); r.SubResource != "" && own > 1 && own == count(s.resources, r.SubResource) {
			name = "*/" + r.SubResource
		}
		names = partition.Union(names, []string{name})
	}
	return names
}
