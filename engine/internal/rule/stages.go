package rule

import (
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// Stages takes the stages of one rule in their order of precedence: the first that stops the request
// decides. The result is read from them, so the outcome and its explanation cannot disagree.
type Stages struct {
	// Outcome is empty until a stage stops the request.
	Outcome  report.Outcome
	Delivery report.Delivery
	// Trace takes what only the caller knows: notes, cluster checks, and Recorded
	// where Kyverno has no result at all.
	Trace report.Trace
	// ErrorIsViolation is set if Kyverno records `fail` for the stage that has failed to evaluate.
	ErrorIsViolation bool
	// SkipIsPass is set if an exception asks for `pass` to be recorded.
	SkipIsPass bool
	// IsSilent is set if Kyverno's CLI drops the policy's answer when that has no result, and
	// IsUnrecorded if it has no result for a rule that is skipped.
	IsSilent, IsUnrecorded bool

	List []report.Stage
	// Deciding is the index of the stage that has stopped the request.
	Deciding int
}

// Reset makes the stages ready for another rule.
func (s *Stages) Reset() { *s = Stages{List: s.List[:0]} }

// Stopped reports whether a stage has decided the outcome.
func (s *Stages) Stopped() bool { return s.Outcome != "" }

// Add records a stage. With an outcome it stops the request; with no step it has nothing to check.
func (s *Stages) Add(name report.StageName, step *report.Step, outcome report.Outcome) {
	if step.Limit() != nil {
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
	if outcome != "" && !s.Stopped() {
		s.Outcome = outcome
		s.Deciding = len(s.List)
		stage.Deciding = true
	}
	s.List = append(s.List, stage)
}

// Require records a stage whose step must hold for the request to go on.
func (s *Stages) Require(name report.StageName, step *report.Step, otherwise report.Outcome) {
	s.Add(name, step, outcomeOf(step, report.No, otherwise))
}

// Forbid records a stage whose step stops the request if it holds.
func (s *Stages) Forbid(name report.StageName, step *report.Step, outcome report.Outcome) {
	s.Add(name, step, outcomeOf(step, report.Yes, outcome))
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

// Deliver records whether the request is sent, or scanned, and whether it passes the filters, if there are any.
func (s *Stages) Deliver(sent, filters *report.Step, isScan bool) {
	s.Delivery = delivery.Of(sent, filters)
	if sent.Verdict == report.Failed { // the API server refuses the request, and does not send it
		s.Add(report.StageSent, sent, report.OutcomeNotSent)
	} else {
		s.Require(report.StageSent, sent, report.OutcomeNotSent)
	}
	if isScan {
		s.Label("scanned")
	}
	s.Require(report.StageFilters, filters, report.OutcomeFiltered)
}

// Skip records a stage that the request did not reach. One that is not written is only empty.
func (s *Stages) Skip(name report.StageName, isWritten bool) {
	if !isWritten {
		s.Add(name, nil, "")
		return
	}
	s.List = append(s.List, report.Stage{Name: name, Label: string(name), State: report.StateNotReached})
}

// Label gives the stage just recorded another word than its name.
func (s *Stages) Label(label string) { s.List[len(s.List)-1].Label = label }

// Note adds a note to the trace.
func (s *Stages) Note(code string, at report.Range, text string) {
	s.Trace.Notes = append(s.Trace.Notes, report.Note{Code: code, Text: text, At: at})
}

// Step returns the step of the first stage with that name, or nil.
func (s *Stages) Step(name report.StageName) *report.Step {
	for i := range s.List {
		if s.List[i].Name == name {
			return s.List[i].Step
		}
	}
	return nil
}
