package admission

import (
	"slices"

	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Here a step that is past a limit of whymatch becomes a result's outcome, its words and its problem.

const (
	limitLead     = "Past a limit of whymatch, not of Kyverno: "
	limitRecorded = "What Kyverno records cannot be told from here: whymatch stopped at a limit of its own."
	limitRemedy   = "This limit is whymatch's own, and Kyverno may well give an answer. Simplify what is marked, or try it on less data."
)

// decideByLimit makes a limit that hides the delivery the deciding stage, whatever the rule says.
// It returns the check at the limit that decides the outcome, if one does.
func decideByLimit(stages *rule.Stages) *report.Step {
	hiding := slices.IndexFunc(stages.List, func(stage report.Stage) bool {
		isDelivery := stage.Name == report.StageSent || stage.Name == report.StageFilters && stages.Delivery == report.DeliveryDelivered
		return isDelivery && stage.Step.Limit() != nil
	})
	if hiding >= 0 {
		stages.Delivery = report.DeliveryUnknown
	}
	if stages.Outcome == report.OutcomeUnknown {
		if limit := stages.List[stages.Deciding].Step.Limit(); limit != nil {
			return limit
		}
	}
	if hiding < 0 {
		return nil
	}
	stages.List[stages.Deciding].Deciding = false
	stages.List[hiding].Deciding = true
	stages.Deciding = hiding
	stages.Outcome = report.OutcomeUnknown
	return stages.List[hiding].Step.Limit()
}

// explainLimit replaces what was said of an outcome that the limit has overtaken.
func explainLimit(stages *rule.Stages, at report.Range) {
	stages.Trace = report.Trace{Generated: stages.Trace.Generated, Recorded: limitRecorded}
	stages.Note(report.CodeLimitExceeded, at, limitRemedy)
}

// limitProblem is the problem for a result that is past a limit.
func limitProblem(result *report.Result) report.Problem {
	if result.Status != "" {
		return report.Error(report.CodeLimitExceeded, result.StatusAt, result.StatusSummary+" The status is `unknown`. Simplify this, or try it on less data.")
	}
	return report.Error(report.CodeLimitExceeded, result.At, result.Summary+" The outcome is `unknown`. Simplify this, or try it on less data.")
}
