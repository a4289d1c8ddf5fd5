package body

import (
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/classic/exception"
	"whymatch/engine/internal/classic/match"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Kyverno: pkg/engine/handlers/validation/validate_pss.go. The checks are in the larger module.

func (run Run) podSecurity() rule.Effect {
	v := &validation{Run: run, body: run.Rule.Node.Get("validate")}
	var effect rule.Effect
	switch written := v.body.Get("podSecurity"); {
	case run.Request.Is(kube.Delete):
		effect = noResult(written, "on a DELETE there is no new object to hold against the Pod Security Standards")
	case run.Request.LacksObject:
		effect = run.notLogged(report.StepPodSecurity, "`podSecurity`", written)
	default:
		effect = run.judgePod(run.Request)
	}
	if effect.Status == report.StatusFail && v.allowsOldViolation() {
		effect = v.spareIfOldFails(effect, func() rule.Effect { return run.judgePod(run.Request.WithObjects(run.Request.OldObject, nil)) })
	}
	effect.Label = "podSecurity"
	return effect
}

// judgePod looks at the exceptions anew, since others may select the old object.
func (run Run) judgePod(r *request.Request) rule.Effect {
	exceptions := run.Exceptions.Check(exception.Question{
		State: run.State, Policy: run.Policy, Rule: run.Rule, Checker: match.NewChecker(r, false), Scope: run.Scope,
	})
	if step := exceptions.Step; step != nil && step.Holds() {
		return rule.Effect{Status: report.StatusSkip, Step: *step}
	} else if step != nil && step.Verdict.BreaksOff() {
		return broken(*step, "failed to check exceptions")
	}
	effect := run.PodSecurity(rule.PodQuestion{
		Rule: run.Rule, Object: r.Object, Kind: r.Kind.Kind, Exceptions: exceptions.Pardoning,
		Spend: run.Scope.Budget().Spend, SeeksChanges: run.SeeksChanges,
	})
	if effect.Status == report.StatusFail && exceptions.Doubt != nil {
		return broken(*exceptions.Doubt, "")
	}
	return effect
}
