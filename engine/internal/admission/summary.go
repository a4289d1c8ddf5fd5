package admission

import (
	"slices"

	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// A summary quotes at most this many checks.
const mostReasons = 3

var lead = map[report.Outcome]string{
	report.OutcomeNotMatched: "Not matched: ",
	report.OutcomeExcluded:   "Matched, then excluded: ",
	report.OutcomeNotSent:    "Matched, but ",
	report.OutcomeFiltered:   "Matched, but ",
	report.OutcomeNotReached: "Matched, but ",
	report.OutcomeError:      "Matched, then an error: ",
	report.OutcomeUnknown:    "Matched, but the rest cannot be told from here: ",
	report.OutcomeSkipped:    "Matched, then skipped: ",
	report.OutcomeExcepted:   "Matched, but ",
}

var statusLead = map[report.Status]string{
	report.StatusPass:    "It passes: ",
	report.StatusFail:    "It fails: ",
	report.StatusSkip:    "The body skips it: ",
	report.StatusError:   "The body ends in an error: ",
	report.StatusNone:    "The body gives no result: ",
	report.StatusUnknown: "How the body ends cannot be told from here: ",
}

func whyStatus(effect *rule.Effect, files report.Files) (string, report.Range) {
	reasons := effect.Step.Reasons()
	opening := statusLead[effect.Status]
	if effect.Object != nil {
		opening = "It changes the object: "
	}
	return opening + clauses(reasons) + credits(reasons, files) + ".", reasons[0].Want.At
}

func whyStopped(stage report.Stage, outcome report.Outcome, files report.Files) (string, report.Range) {
	reasons := telling(stage.Step.Reasons())
	if stage.Name == report.StageMatch && outcome == report.OutcomeUnknown {
		return "Whether it matches cannot be told from here: " + clauses(reasons) + credits(reasons, files) + ".", reasons[0].Want.At
	}
	return lead[outcome] + clauses(reasons) + credits(reasons, files) + ".", reasons[0].Want.At
}

func whyApplies(stages *rule.Stages, files report.Files) (string, report.Range) {
	var at report.Range
	var deciding []*report.Step
	summary := "The rule applies"
	rest := []string{}
	for _, stage := range stages.List {
		switch {
		case stage.Step == nil || stage.Step.Verdict == report.NotRun:
		case stage.Name == report.StageMatch:
			deciding = stage.Step.Reasons()
			summary = "The rule applies: " + clauses(deciding)
			at = deciding[0].Want.At
		case stage.Name == report.StageExclude:
			rest = append(rest, "nothing excludes it")
		case stage.Name == report.StagePreconditions:
			rest = append(rest, "the "+stage.Label+" hold")
			deciding = append(deciding, stage.Step)
		case stage.Name == report.StageExceptions:
			rest = append(rest, whyNotExcepted(stage.Step))
		}
	}
	if len(rest) > 0 {
		summary += "; " + report.Join(rest, "and")
	}
	return summary + credits(deciding, files) + ".", at
}

func whyNotExcepted(exceptions *report.Step) string {
	for _, check := range exceptions.Children {
		if check.Kind == report.StepExceptionIgnored {
			return check.Text
		}
	}
	return "no exception covers it"
}

// telling leaves out the checks of kinds when there are others: those say more.
func telling(reasons []*report.Step) []*report.Step {
	isKinds := func(step *report.Step) bool { return step.Kind == report.StepKinds }
	if slices.ContainsFunc(reasons, func(step *report.Step) bool { return !isKinds(step) }) {
		return slices.DeleteFunc(reasons, isKinds)
	}
	return reasons
}

func clauses(reasons []*report.Step) string { return report.Clauses(reasons, mostReasons) }
