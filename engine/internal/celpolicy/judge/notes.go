package judge

import (
	"slices"

	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/webhook"
	"whymatch/engine/internal/remark"
	"whymatch/engine/report"
)

// annotate adds what the outcome alone could mislead about.
func (j *judgement) annotate(sent call, stoppedAtServer bool) {
	trace := &j.trail.Trace
	j.noteAutogen()
	switch outcome := j.trail.Outcome; {
	case stoppedAtServer && outcome == report.OutcomeError:
		trace.Recorded = "The API server refuses the request, whatever `validationActions` says. Kyverno never sees it, and records nothing."
	case stoppedAtServer:
		trace.Recorded = "The API server does not call Kyverno for this policy, so nothing is recorded, not even a `skip`."
	case outcome == report.OutcomeSkipped:
		if j.policy.Host != expression.Mutating && (j.policy.Host != expression.Validating || j.request.Background) {
			trace.Recorded = "Kyverno records nothing for this request."
		}
		j.noteWhyInKyverno(sent)
	case outcome == report.OutcomeError:
		trace.Recorded = "Kyverno records `error`" + j.errorEffect() + "."
		j.noteWhyInKyverno(sent)
	case outcome == report.OutcomeExcepted && slices.ContainsFunc(j.trail.Step(report.StageExceptions).Children, j.reportsPass):
		trace.Recorded = "Kyverno records `pass`, as the exception's `reportResult` asks."
	case outcome == "":
		trace.Enforcement = j.enforcement()
		trace.ClusterChecks = remark.ClusterChecks(j.policy.Policy, j.request, j.policy.Host == expression.Mutating)
	}
}

func (j *judgement) reportsPass(step report.Step) bool {
	for _, e := range j.exceptions {
		if step.Decisive && e.Key() == step.Want.Text {
			return e.Spec.Get("reportResult").Str() == "pass" && j.policy.Host != expression.ImageValidating
		}
	}
	return false
}

// noteWhyInKyverno says why the API server did not stop a request that a condition then stops.
func (j *judgement) noteWhyInKyverno(sent call) {
	conditions := j.trail.Step(report.StagePreconditions)
	if conditions == nil || conditions.Holds() || j.request.Background || j.variant.Extracts {
		return
	}
	const code, lead = "evaluated-in-kyverno", "The API server evaluates `matchConditions` first where it can. "
	left := slices.IndexFunc(j.variant.ServerConditions(), webhook.IsLeftToKyverno)
	switch unportable := webhook.Unportable(j.policy.Variants[0]); {
	case unportable != nil && unportable.Compiles():
		j.trail.Note(code, unportable.Entry.Nearest("name").Range(), lead+"It does not take the name "+report.Code(unportable.Name())+", so all of them are left to Kyverno.")
	case unportable != nil:
		j.trail.Note(code, unportable.Node.Range(), lead+"It lacks what "+report.Code(unportable.Name())+" uses, so all of them are left to Kyverno.")
	case left >= 0:
		j.trail.Note(code, j.variant.ServerConditions()[left].Node.Range(), lead+"One that names `namespaceObject` is left to Kyverno.")
	case sent.conditions != nil:
		j.trail.Note(code, conditions.Want.At, lead+"They held there. Kyverno evaluates them again, and there an absent object is an empty map, not null.")
	}
}

func (j *judgement) validates() bool {
	return j.policy.Host == expression.Validating || j.policy.Host == expression.ImageValidating
}

// hasAction reports whether validationActions has an action. Without any, it has Deny.
func (j *judgement) hasAction(action string) bool {
	actions := j.policy.Spec.Get("validationActions").Strings()
	return slices.Contains(actions, action) || len(actions) == 0 && action == "Deny"
}

func (j *judgement) errorEffect() string {
	switch p := j.policy; {
	case j.request.Background || p.Host == expression.Generating || p.Targets() != nil:
		return ""
	case j.validates() && j.hasAction("Deny"):
		return ", and under `Deny` that blocks the request"
	case !j.validates() && !j.ignoresFailures():
		return ", and under `failurePolicy: Fail` that blocks the request"
	}
	return ", and the request goes through"
}

func (j *judgement) enforcement() *report.Note {
	p, actions := j.policy, j.policy.Spec.Get("validationActions")
	note := &report.Note{Code: "audit", At: actions.FieldRange()}
	switch {
	case j.request.Background:
		note.Code, note.Text = "scan", "A scan never blocks or changes an object: what it finds goes to a policy report."
	case p.Host == expression.Generating || p.Targets() != nil:
		note.Code, note.Text = "triggered", "This "+p.Kind+" never blocks. The background controller does its work afterwards, and needs RBAC permissions for it."
	case !j.validates():
		return nil
	case actions.Len() == 0:
		note.Code, note.Text = "enforce", "A violation blocks the request: with no `validationActions`, the action is `Deny`."
	case j.hasAction("Deny"):
		note.Code, note.Text = "enforce", "A violation blocks the request: `validationActions` has `Deny`."
	case j.hasAction("Warn"):
		note.Text = "A violation gives the requester a warning, and is not blocked: `validationActions` has `Warn` and not `Deny`."
	default:
		note.Text = "A violation is only reported, not blocked: `validationActions` has only `Audit`."
	}
	return note
}
