package flip

import (
	"slices"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/report"
)

// plan is changes that are made together.
type plan []report.Change

const mostPlans = 12

// plansFor lists ways to turn a step around, the smallest first.
func plansFor(step *report.Step) (plans []plan) {
	for _, change := range step.Changes[:min(len(step.Changes), mostPlans)] {
		plans = append(plans, append(plan{change}, change.Also...))
	}
	if plans != nil {
		return plans
	}
	// An `any` that holds, or an `all` that does not, stays so until every deciding child has changed.
	needsAll := step.IsOr == step.Holds() && step.Verdict != report.NotRun
	for i := range step.Children {
		if child := &step.Children[i]; child.Decisive && needsAll {
			plans = together(plans, plansFor(child))
		} else if child.Decisive {
			plans = append(plans, plansFor(child)...)
		}
	}
	collect.Sort(plans, func(a, b plan) int { return len(a) - len(b) })
	return plans[:min(len(plans), mostPlans)]
}

// together pairs the first plans of two checks, then their second ones, and so on.
func together(a, b []plan) (plans []plan) {
	if a == nil || b == nil {
		return append(a, b...)
	}
	for i := range max(len(a), len(b)) {
		plans = append(plans, slices.Concat(a[min(i, len(a)-1)], b[min(i, len(b)-1)]))
	}
	return plans
}
