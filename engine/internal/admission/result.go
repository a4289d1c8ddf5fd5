package admission

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// finish fills in a result's outcome and status, their reasons, and its trace.
func finish(result *report.Result, stages *rule.Stages, effect *rule.Effect, s *rule.State) {
	limit := decideByLimit(stages)
	result.Outcome = cmp.Or(stages.Outcome, report.OutcomeApplies)
	result.Delivery = stages.Delivery
	switch {
	case limit != nil:
		result.PastLimit = true
		result.Summary = limitLead + limit.Text + "."
		result.At = limit.Want.At
		explainLimit(stages, result.At)
	case stages.Stopped():
		result.Summary, result.At = whyStopped(stages.List[stages.Deciding], stages.Outcome, s.Files)
	default:
		result.Summary, result.At = whyApplies(stages, s.Files)
	}
	if effect.Status != "" {
		addStatus(result, stages, effect, s.Files)
	}
	if s.Explain {
		result.Trace = traceOf(stages, s)
	}
}

var bodyStates = map[report.Status]report.StageState{
	report.StatusPass: report.StatePassed, report.StatusFail: report.StateFailed, report.StatusSkip: report.StateSkipped,
	report.StatusNone: report.StateSkipped, report.StatusError: report.StateError, report.StatusUnknown: report.StateUnknown,
}

func addStatus(result *report.Result, stages *rule.Stages, effect *rule.Effect, files report.Files) {
	step := effect.Step
	stages.List = append(stages.List, report.Stage{Name: report.StageBody, Label: effect.Label, State: bodyStates[effect.Status], Step: &step})
	result.Status = effect.Status
	if effect.Status == report.StatusFail {
		result.Message = effect.Message
	}
	if limit := step.Limit(); limit != nil {
		result.PastLimit = true
		result.StatusSummary = limitLead + limit.Text + "."
		result.StatusAt = limit.Want.At
		return
	}
	result.StatusSummary, result.StatusAt = whyStatus(effect, files)
}

func traceOf(stages *rule.Stages, s *rule.State) *report.Trace {
	trace := stages.Trace
	read := gather(stages)
	trace.Assumptions = assumptions(s.Request, read.facts)
	trace.Notes = append(read.notes, trace.Notes...)
	for _, origin := range originsOf(read.steps) {
		trace.Origins = append(trace.Origins, report.Note{Code: "written-by", Text: report.Sentence(credit(origin, s.Files)), At: origin.At})
	}
	trace.Stages = slices.Clone(stages.List)
	collect.Sort(trace.Stages, func(a, b report.Stage) int { return position(a.Name) - position(b.Name) })
	return &trace
}

// position puts delivery first, as a request meets it. The rest stay in the order they were run.
func position(name report.StageName) int {
	before := []report.StageName{report.StageInstall, report.StageSent, report.StageFilters}
	if i := slices.Index(before, name); i >= 0 {
		return i
	}
	return len(before)
}

// gathered is what the checks that led to an answer have read and noted.
type gathered struct {
	steps []*report.Step
	facts report.Facts
	notes []report.Note
}

// gather collects from the checks that led to the outcome. Where delivery decides, a second
// obstacle behind the first counts too, because lifting one would change nothing.
func gather(stages *rule.Stages) (read gathered) {
	undelivered := stages.Outcome == report.OutcomeNotSent || stages.Outcome == report.OutcomeFiltered
	seen := map[string]bool{}
	for i, stage := range stages.List {
		if stage.Step == nil || stages.Stopped() && i > stages.Deciding && (!undelivered || stage.State != report.StateStopped) {
			continue
		}
		read.steps = append(read.steps, stage.Step)
		stage.Step.WalkDecisive(func(step *report.Step) {
			read.facts |= step.Reads
			for _, note := range step.Notes {
				if !seen[note.Text] {
					seen[note.Text] = true
					read.notes = append(read.notes, note)
				}
			}
		})
	}
	return read
}
