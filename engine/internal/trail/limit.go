package trail

import (
	"slices"

	"whymatch/engine/report"
)

// Here a step that is past a limit of whymatch becomes a result's outcome, its words and its problem.

const (
	limitLead     = "Past a limit of whymatch, not of Kyverno: "
	limitRecorded = "What Kyverno records cannot be told from here: whymatch stopped at a limit of its own."
	limitRemedy   = "This limit is whymatch's own, and Kyverno may well give an answer. Simplify what is marked, or try it on less data."
)

// limitIn finds the check that left a step unknown by passing a limit, or returns nil.
func limitIn(step *report.Step) *report.Step {
	if step == nil || step.Verdict != report.Unknown {
		return nil
	}
	if step.PastLimit {
		return step
	}
	for i := range step.Children {
		if found := limitIn(&step.Children[i]); found != nil {
			return found
		}
	}
	return nil
}

// decideByLimit makes a limit that hides the delivery the deciding stage, whatever the rule says.
// It returns the check at the limit that decides the outcome, if one does.
func (t *Trail) decideByLimit() *report.Step {
	hiding := slices.IndexFunc(t.stages, func(stage report.Stage) bool {
		isDelivery := stage.Name == report.StageSent || stage.Name == report.StageFilters && t.Delivery == report.DeliveryDelivered
		return isDelivery && limitIn(stage.Step) != nil
	})
	if hiding >= 0 {
		t.Delivery = report.DeliveryUnknown
	}
	if t.Outcome == report.OutcomeUnknown {
		if limit := limitIn(t.stages[t.deciding].Step); limit != nil {
			return limit
		}
	}
	if hiding < 0 {
		return nil
	}
	t.stages[t.deciding].Deciding = false
	t.stages[hiding].Deciding = true
	t.deciding = hiding
	t.Outcome = report.OutcomeUnknown
	return limitIn(t.stages[hiding].Step)
}

// explainLimit replaces what was said of an outcome that the limit has overtaken.
func (t *Trail) explainLimit(at report.Range) {
	t.Trace = report.Trace{Generated: t.Trace.Generated, Recorded: limitRecorded}
	t.Note(report.CodeLimitExceeded, at, limitRemedy)
}

// LimitProblem is the problem for a result that is past a limit.
func LimitProblem(result *report.Result) report.Problem {
	return report.Error(report.CodeLimitExceeded, result.At, result.Summary+" The outcome is `unknown`. Simplify this, or try it on less data.")
}
