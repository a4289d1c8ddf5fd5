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
	case h.isOfCheck():
		return titleOfCheck(h)
	case h.targets[0].IsOther:
		return "Any other kind or subresource"
	}
	phrase := partition.Phrase(h.Constraints)
	own, lacking := partition.ResourcesOf(h.targets), partition.ResourcesOf(s.lacking(h))
	switch {
	case phrase == "" || slices.ContainsFunc(lacking, func(r *kube.Resource) bool { return slices.Contains(own, r) }):
		return strings.TrimSpace(s.describe(scopesOf(h.targets)) + " " + phrase)
	case len(lacking) == 0:
		return "Anything " + phrase
	case len(own) > mostKindsInTitle && len(lacking) < len(own):
		return "Anything " + phrase + ", other than " + s.list(lacking)
	}
	return "Any " + s.list(own) + " " + phrase
}

func titleOfCheck(h *hole) string {
	switch {
	case h.Check != nil && h.Check.Exception != nil:
		return "Anything that " + h.Check.Title + " covers"
	case h.Check != nil:
		return "Anything that fails " + h.Check.Title
	case h.Stage == report.StageApplyRules:
		return "Anything that an earlier rule of the policy takes"
	case h.Sees != nil:
		return "Anything " + partition.Phrase(h.Sees) + ", as it arrives at the rule"
	}
	return "Anything that is stopped for this reason"
}

// lacking lists the targets that get to the rule and are not in a hole. It passes over those that have no namespace, if the hole needs one.
func (s *survey) lacking(h *hole) []*partition.Target {
	needsNamespace := slices.ContainsFunc(h.Constraints, func(c report.Constraint) bool {
		return !c.Negated && (c.Field == report.FieldNamespace || c.Field == report.FieldNamespaceLabel)
	})
	return slices.DeleteFunc(slices.Clone(s.targets), func(t *partition.Target) bool {
		return s.isMissed[t] || s.mayBeMissed[t] || slices.Contains(h.targets, t) || needsNamespace && !partition.HasNamespace(t.Resources[0])
	})
}

func (s *survey) describe(scopes []scope) string {
	parts := collect.Map(scopes, func(part scope) string {
		if part.isWhole {
			return "any request for " + s.list(part.resources)
		}
		return report.Join(part.operations, "or") + " of " + s.list(part.resources)
	})
	return strings.TrimSuffix(report.Sentence(strings.Join(parts, ", and ")), ".")
}

func (s *survey) list(resources []*kube.Resource) string {
	names := collect.Map(s.names(resources), report.Code)
	if more := len(names) - mostKindsInTitle; more > 1 {
		names = append(names[:mostKindsInTitle], strconv.Itoa(more)+" more")
	}
	return report.Join(names, "or")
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
