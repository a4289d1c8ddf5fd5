package body

import (
	"strconv"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Kyverno: pkg/engine/handlers/validation/validate_resource.go.

// validation is the `validate` of a rule, or one of its loops at one element.
type validation struct {
	Run
	body *yamlnode.Node
	// subject is what a pattern is held against. It is nil on a DELETE, outside a loop.
	subject *pattern.Place
	nesting int
	// resolved is the pattern or the list of patterns, once its variables are replaced.
	resolved *yamlnode.Node
}

func (run Run) validate() rule.Effect {
	v := &validation{Run: run, body: run.Rule.Node.Get("validate")}
	if !run.Request.Is(kube.Delete) {
		v.subject = pattern.Object(run.Request.Object)
	}
	effect := v.check()
	if effect.Status == report.StatusFail && v.allowsOldViolation() {
		effect = v.spareOldViolation(effect)
	}
	effect.Label = v.label()
	return effect
}

func (v *validation) label() string {
	return labelOf(v.body, "deny", "pattern", "anyPattern", foreach, "validate")
}

func (v *validation) check() rule.Effect {
	switch label := v.label(); label {
	case "deny":
		return v.deny()
	case "pattern", "anyPattern":
		return v.patterns(label)
	case foreach:
		return v.loops()
	}
	return noResult(v.body, "there is no `pattern`, `anyPattern`, `deny` or `foreach`")
}

func (v *validation) deny() rule.Effect {
	deny := v.body.Get("deny")
	conditions, message := v.Scope.Deny(deny.Get("conditions"))
	if conditions.Verdict.BreaksOff() {
		return broken(conditions, "failed to check deny conditions")
	}
	step := report.Step{
		Kind: report.StepDeny, Verdict: report.Is(!conditions.Holds()), Text: "`deny` holds, since " + reasonsOf(&conditions),
		Want: conditions.Reasons()[0].Want, Children: []report.Step{report.Decisive(conditions)},
	}
	if !conditions.Holds() {
		step.Text = "`deny` does not hold, since " + reasonsOf(&conditions)
		return rule.Effect{Status: report.StatusPass, Step: step}
	}
	if len(condition.List(deny.Get("conditions"))) == 0 {
		step.Text = "`deny` has no conditions, so it holds for everything that the rule applies to"
		step.Want = report.Value{At: deny.HeadRange()}
		step.Children = nil
	}
	return rule.Effect{Status: report.StatusFail, Step: step, Message: v.denyMessage(message)}
}

// reasonsOf quotes the first two of the conditions that have decided.
func reasonsOf(conditions *report.Step) string {
	reasons := conditions.Reasons()
	switch len(reasons) {
	case 1:
		return reasons[0].Text
	case 2:
		return reasons[0].Text + ", and " + reasons[1].Text
	}
	return reasons[0].Text + "; " + reasons[1].Text + " (and " + strconv.Itoa(len(reasons)-2) + " more)"
}
