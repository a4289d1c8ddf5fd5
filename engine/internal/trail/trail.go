// Package trail collects the stages of one rule's answer for one request, and reads the result
// from them, so that the outcome and its explanation cannot disagree.
package trail

import (
	"slices"

	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// Trail takes stages in their order of precedence: the first that stops the request decides.
type Trail struct {
	// Explain is set when a trace is wanted. Without it, nothing but the stages is read.
	Explain bool
	// Outcome is empty until a stage stops the request.
	Outcome  report.Outcome
	Delivery report.Delivery
	// Trace takes what only the caller knows: notes, enforcement, cluster checks, and Recorded
	// where the usual sentence does not hold.
	Trace report.Trace

	stages   []report.Stage
	deciding int
}

// Reset makes the trail ready for another rule.
func (t *Trail) Reset(explain bool) { *t = Trail{Explain: explain, stages: t.stages[:0]} }

// Stopped reports whether a stage has decided the outcome.
func (t *Trail) Stopped() bool { return t.Outcome != "" }

// Add records a stage. With an outcome it stops the request; with no step it has nothing to check.
func (t *Trail) Add(name report.StageName, step *report.Step, outcome report.Outcome) {
	if limitIn(step) != nil {
		outcome = report.OutcomeUnknown
	}
	stage := report.Stage{Name: name, Label: string(name), Step: step, State: report.StateStopped}
	switch {
	case step == nil:
		stage.State = report.StateEmpty
	case outcome == "":
		stage.State = report.StatePassed
	case outcome == report.OutcomeUnknown:
		stage.State = report.StateUnknown
	case outcome == report.OutcomeError:
		stage.State = report.StateError
	}
	if outcome != "" && !t.Stopped() {
		t.Outcome, t.deciding, stage.Deciding = outcome, len(t.stages), true
	}
	t.stages = append(t.stages, stage)
}

// Require records a stage whose step must hold for the request to go on.
func (t *Trail) Require(name report.StageName, step *report.Step, otherwise report.Outcome) {
	t.Add(name, step, outcomeOf(step, report.No, otherwise))
}

// Forbid records a stage whose step stops the request if it holds.
func (t *Trail) Forbid(name report.StageName, step *report.Step, outcome report.Outcome) {
	t.Add(name, step, outcomeOf(step, report.Yes, outcome))
}

func outcomeOf(step *report.Step, stops report.Verdict, outcome report.Outcome) report.Outcome {
	switch {
	case step == nil:
		return ""
	case step.Verdict == stops:
		return outcome
	case step.Verdict == report.Unknown:
		return report.OutcomeUnknown
	case step.Verdict == report.Failed:
		return report.OutcomeError
	}
	return ""
}

// Skip records a stage that the request did not reach.
func (t *Trail) Skip(name report.StageName) {
	t.stages = append(t.stages, report.Stage{Name: name, Label: string(name), State: report.StateNotReached})
}

// Label gives the stage just recorded another word than its name.
func (t *Trail) Label(label string) { t.stages[len(t.stages)-1].Label = label }

// Note adds a note to the trace.
func (t *Trail) Note(code string, at report.Range, text string) {
	t.Trace.Notes = append(t.Trace.Notes, report.Note{Code: code, Text: text, At: at})
}

// Step returns the step of the first stage with that name, or nil.
func (t *Trail) Step(name report.StageName) *report.Step {
	for i := range t.stages {
		if t.stages[i].Name == name {
			return t.stages[i].Step
		}
	}
	return nil
}

// Finish fills in a result's outcome, reason and trace.
func (t *Trail) Finish(result *report.Result, r *request.Request) {
	limit := t.decideByLimit()
	result.Outcome, result.Delivery = t.Outcome, t.Delivery
	switch {
	case limit != nil:
		result.PastLimit = true
		result.Summary = limitLead + limit.Text + "."
		result.At = limit.Want.At
		t.explainLimit(result.At)
	case t.Stopped():
		result.Summary, result.At = whyStopped(t.stages[t.deciding], t.Outcome)
	default:
		result.Outcome = report.OutcomeApplies
		result.Summary, result.At = t.whyApplies()
	}
	if !t.Explain {
		return
	}
	trace := t.Trace
	reads, notes := t.gather()
	trace.Assumptions, trace.Notes = assumptions(r, reads), append(notes, trace.Notes...)
	if trace.Recorded == "" {
		trace.Recorded = recorded[result.Outcome]
	}
	trace.Stages = slices.Clone(t.stages)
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
func (t *Trail) gather() (reads report.Facts, notes []report.Note) {
	undelivered := t.Outcome == report.OutcomeNotSent || t.Outcome == report.OutcomeFiltered
	seen := map[string]bool{}
	for i, stage := range t.stages {
		if stage.Step == nil || t.Stopped() && i > t.deciding && (!undelivered || stage.State != report.StateStopped) {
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
