package admission

import (
	"slices"
	"strings"

	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// finish fills in a result's outcome, reason and trace.
func finish(result *report.Result, stages *rule.Stages, s *rule.State) {
	limit := decideByLimit(stages)
	result.Outcome, result.Delivery = stages.Outcome, stages.Delivery
	switch {
	case limit != nil:
		result.PastLimit = true
		result.Summary = limitLead + limit.Text + "."
		result.At = limit.Want.At
		explainLimit(stages, result.At)
	case stages.Stopped():
		result.Summary, result.At = whyStopped(stages.List[stages.Deciding], stages.Outcome)
	default:
		result.Outcome = report.OutcomeApplies
		result.Summary, result.At = whyApplies(stages)
	}
	if !s.Explain {
		return
	}
	trace := stages.Trace
	reads, notes := gather(stages)
	trace.Assumptions, trace.Notes = assumptions(s.Request, reads), append(notes, trace.Notes...)
	if trace.Recorded == "" {
		trace.Recorded = recorded[result.Outcome]
	}
	trace.Stages = slices.Clone(stages.List)
	slices.SortStableFunc(trace.Stages, func(a, b report.Stage) int { return position(a.Name) - position(b.Name) })
	result.Trace = &trace
}

// position puts delivery first, as a request meets it. The rest stay in the order they were run.
func position(name report.StageName) int {
	before := []report.StageName{report.StageInstall, report.StageSent, report.StageFilters}
	if i := slices.Index(before, name); i >= 0 {
		return i
	}
	return len(before)
}

// gather collects from the checks that led to the outcome. Where delivery decides, a second
// obstacle behind the first counts too, because lifting one would change nothing.
func gather(stages *rule.Stages) (reads report.Facts, notes []report.Note) {
	undelivered := stages.Outcome == report.OutcomeNotSent || stages.Outcome == report.OutcomeFiltered
	seen := map[string]bool{}
	for i, stage := range stages.List {
		if stage.Step == nil || stages.Stopped() && i > stages.Deciding && (!undelivered || stage.State != report.StateStopped) {
			continue
		}
		stage.Step.WalkDecisive(func(step *report.Step) {
			reads |= step.Reads
			for _, note := range step.Notes {
				if !seen[note.Text] {
					seen[note.Text], notes = true, append(notes, note)
				}
			}
		})
	}
	return reads, notes
}

// noteMutation warns where an earlier change to the object could give another outcome.
func noteMutation(stages *rule.Stages, earlier *report.RuleInfo) {
	if earlier == nil || stages.Outcome == report.OutcomeNotSent || stages.Outcome == report.OutcomeFiltered {
		return
	}
	onlyKinds := true
	stages.Step(report.StageMatch).WalkDecisive(func(step *report.Step) { onlyKinds = onlyKinds && (step.Group || step.Kind == report.StepKinds) })
	if stages.Outcome == report.OutcomeNotMatched && onlyKinds {
		return
	}
	name := strings.TrimSuffix(earlier.Policy+"/"+earlier.Rule, "/")
	stages.Note("earlier-mutation", earlier.At, "The mutation "+report.Code(name)+" applies first, so in a cluster this rule sees the changed object. Here it is judged on the request as written.")
}
