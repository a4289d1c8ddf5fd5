package flip

import "whymatch/engine/report"

// Plans lists the sets of changes that could each turn a step around, the smallest first.
func Plans(step *report.Step) (plans [][]report.Change) {
	for _, changes := range plansFor(step) {
		plans = append(plans, changes)
	}
	return plans
}
