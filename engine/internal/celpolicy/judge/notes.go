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
		trace.Recorded = "Kyverno records `error`" + s.errorEffect() + "."
		s.noteWhyInKyverno(sent)
	case outcome == report.OutcomeExcepted && slices.ContainsFunc(s.stages.Step(report.StageExceptions).Children, s.reportsPass):
		trace.Recorded = "Kyverno records `pass`, as the exception's `reportResult` asks."
	case outcome == "":
		trace.Enforcement = s.enforcement()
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

func (s *selection) validates() bool {
	return s.policy.Host == expression.Validating || s.policy.Host == expression.ImageValidating
}

// hasAction reports whether validationActions has an action. Without any, it has Deny.
func (s *selection) hasAction(action string) bool {
	actions := s.policy.Spec.Get("validationActions").Strings()
	return slices.Contains(actions, action) || len(actions) == 0 && action == "Deny"
}

func (s *selection) errorEffect() string {
	switch p := s.policy; {
	case s.Request.Background || p.Host == expression.Generating || p.Targets() != nil:
		return ""
	case s.validates() && s.hasAction("Deny"):
		return ", and under `Deny` that blocks the request"
	case !s.validates() && !s.ignoresFailures():
		return ", and under `failurePolicy: Fail` that blocks the request"
	}
	return ", and the request goes through"
}

func (s *selection) enforcement() *report.Note {
	p := s.policy
	actions := s.policy.Spec.Get("validationActions")
	note := &report.Note{Code: "audit", At: actions.FieldRange()}
	switch {
	case s.Request.Background:
		note.Code = "scan"
		note.Text = "A scan never blocks or changes an object: what it finds goes to a policy report."
	case p.Host == expression.Generating || p.Targets() != nil:
		note.Code = "triggered"
		note.Text = "This " + p.Kind + " never blocks. The background controller does its work afterwards, and needs RBAC permissions for it."
	case !s.validates():
		return nil
	case actions.Len() == 0:
		note.Code = "enforce"
		note.Text = "A violation blocks the request: with no `validationActions`, the action is `Deny`."
	case s.hasAction("Deny"):
		note.Code = "enforce"
		note.Text = "A violation blocks the request: `validationActions` has `Deny`."
	case s.hasAction("Warn"):
		note.Text = "A violation gives the requester a warning, and is not blocked: `validationActions` has `Warn` and not `Deny`."
	default:
		note.Text = "A violation is only reported, not blocked: `validationActions` has only `Audit`."
	}
	return note
}
