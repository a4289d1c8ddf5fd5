package lint

import (
	"slices"

	"whymatch/engine/internal/classic/lint/region"
	"whymatch/engine/internal/input/policy"
)

var removableLabel = Check{Code: "removable-label", Run: findRemovableLabel}

// Only a rule that lists UPDATE has shown that it is meant to guard edits.
func findRemovableLabel(p *pass) {
	if p.ruleType != policy.Validate {
		return
	}
	for _, matched := range p.written.matched {
		guardsEdits := slices.ContainsFunc(matched.region.With(region.Operations), func(c region.Constraint) bool { return slices.Contains(c.Node.Strings(), "UPDATE") })
		for _, filter := range matched.filters {
			if selector := filter.Get("resources", "selector"); guardsEdits && selector.Get("matchLabels").Len() > 0 {
				p.Advise(selector.HeadRange(), "On UPDATE a selector reads the new object, so an edit that also removes the label escapes the rule. To close that gap, test `request.oldObject` in a precondition instead.")
			}
		}
	}
}
