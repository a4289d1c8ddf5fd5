package classic

import (
	"whymatch/engine/internal/classic/webhook"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// applyRules ends the way of a rule whose policy has `applyRules: One` and has had its one result.
// Kyverno: the loops in pkg/engine/mutation.go and validation.go.
func (s *selection) applyRules(earlier []rule.Finding) {
	one := s.Policy.Spec.Get("applyRules")
	switch {
	case one.Str() != "One":
		return
	case s.stages.Stopped():
		s.stages.Skip(report.StageApplyRules, true)
		return
	}
	step := report.Step{
		Kind: report.StepApplyRules, Verdict: report.Yes, Want: report.Value{Text: "One", At: one.FieldRange()},
		Text: "no earlier rule has ended the policy",
	}
	for _, f := range earlier {
		name := report.Code(f.Rule.Definition.Name)
		switch {
		case !s.runsWith(f.Rule.Definition):
		case s.listed.IsTriggered(): // admission stops at the first that it triggers, whatever comes of that
			if f.IsOfBody {
				step.Verdict = report.No
				step.Got = report.Value{Text: f.Rule.Definition.Name, At: f.Rule.Info.At}
				step.Text = "with `applyRules: One` Kyverno stops after " + name + ", which it triggers"
			}
		case f.Status == report.StatusPass || f.Status == report.StatusFail:
			step.Verdict = report.No
			step.Got = report.Value{Text: f.Rule.Definition.Name, At: f.Rule.Info.At}
			step.Text = "with `applyRules: One` Kyverno stops after " + name + ", which has given " + report.Code(string(f.Status))
		case f.Status == report.StatusUnknown && step.Holds():
			step.Text = "no earlier rule is known to have ended the policy"
			step.Notes = []report.Note{{Code: "apply-rules-one", At: step.Want.At,
				Text: "With `applyRules: One`, this rule runs only if " + name + " gives no result, which cannot be told from here."}}
		}
	}
	s.stages.Require(report.StageApplyRules, &step, report.OutcomeNotReached)
}

// runsWith reports whether Kyverno runs two rules in one go. It runs the Enforce rules and the Audit
// rules of a policy as two policies, unless the policy has a webhook of its own.
func (s *selection) runsWith(other *policy.Rule) bool {
	switch {
	case other.IsTriggered():
		return s.listed.IsTriggered()
	case other.Type() != s.listed.Type():
		return false
	case other.Type() != policy.Validate || s.Request.Background || s.Policy.MatchConditions().Len() > 0:
		return true
	}
	return webhook.ActionOf(s.Policy, other, s.Request).Enforce == webhook.ActionOf(s.Policy, s.listed, s.Request).Enforce
}
