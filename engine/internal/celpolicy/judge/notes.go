package judge

import (
	"slices"

	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/webhook"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// annotate adds what the outcome alone could mislead about.
func (s *selection) annotate(sent call, stoppedAtServer bool) {
	trace := &s.stages.Trace
	s.noteAutogen()
	switch outcome := s.stages.Outcome; {
	case stoppedAtServer && outcome == report.OutcomeError:
		trace.Recorded = "The API server refuses the request, whatever `validationActions` says. Kyverno never sees it, and records nothing."
	case stoppedAtServer:
		trace.Recorded = "The API server does not call Kyverno for this policy, so nothing is recorded, not even a `skip`."
	case outcome == report.OutcomeSkipped:
		if s.policy.Host != expression.Mutating && (s.policy.Host != expression.Validating || s.Request.Background) {
			trace.Recorded = "Kyverno records nothing for this request."
		}
		s.noteWhyInKyverno(sent)
	case outcome == report.OutcomeError:
		s.noteWhyInKyverno(sent)
	case outcome == report.OutcomeExcepted && slices.ContainsFunc(s.stages.Step(report.StageExceptions).Children, s.reportsPass):
		s.stages.SkipIsPass = true
	case outcome == "":
		trace.ClusterChecks = rule.ClusterChecks(s.policy.Policy, s.Request, s.policy.Host == expression.Mutating)
	}
}

func (s *selection) reportsPass(step report.Step) bool {
	for _, e := range s.exceptions {
		if step.Decisive && e.Key() == step.Want.Text {
			return e.Spec.Get("reportResult").Str() == "pass" && s.policy.Host != expression.ImageValidating
		}
	}
	return false
}

// noteWhyInKyverno says why the API server did not stop a request that a condition then stops.
func (s *selection) noteWhyInKyverno(sent call) {
	conditions := s.stages.Step(report.StagePreconditions)
	if conditions == nil || conditions.Holds() || s.Request.Background || s.chosen.Extracts {
		return
	}
	const code, lead = "evaluated-in-kyverno", "The API server evaluates `matchConditions` first where it can. "
	left := slices.IndexFunc(s.chosen.ServerConditions(), webhook.IsLeftToKyverno)
	switch unportable := webhook.Unportable(s.policy.Written()); {
	case unportable != nil && unportable.Compiles():
		s.stages.Note(code, unportable.Entry.Nearest("name").Range(), lead+"It does not take the name "+report.Code(unportable.Name())+", so all of them are left to Kyverno.")
	case unportable != nil:
		s.stages.Note(code, unportable.Node.Range(), lead+"It lacks what "+report.Code(unportable.Name())+" uses, so all of them are left to Kyverno.")
	case left >= 0:
		s.stages.Note(code, s.chosen.ServerConditions()[left].Node.Range(), lead+"One that names `namespaceObject` is left to Kyverno.")
	case sent.conditions != nil:
		s.stages.Note(code, conditions.Want.At, lead+"They held there. Kyverno evaluates them again, and there an absent object is an empty map, not null.")
	}
}
