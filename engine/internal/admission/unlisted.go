package admission

import (
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// unlistedObstacle finds a rule that has no result and could block the request, or returns nil.
func (w *way) unlistedObstacle() *rule.Rule {
	for _, listed := range w.rules {
		for _, unlisted := range listed.Unlisted {
			if unlisted.Stakes(w.state).Of(w.statusAlone(unlisted)) == rule.Blocks {
				return unlisted
			}
		}
	}
	return nil
}

func (w *way) statusAlone(r *rule.Rule) report.Status {
	var stages rule.Stages
	body := r.Select(w.state, nil, &stages)
	switch stages.Outcome {
	case "":
		return body().Status
	case report.OutcomeError, report.OutcomeUnknown:
		return report.StatusUnknown
	}
	return report.StatusNone
}
