package body

import (
	"strconv"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/classic/jmespath"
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
	subject *place.Place
	// element is that of the innermost loop, or nil.
	element *place.Place
	nesting int
	// resolved is the pattern or the list of patterns, once its variables are replaced.
	resolved *yamlnode.Node
	*explanation
}

// explanation is what the loops of a validation share, and no verdict depends on.
type explanation struct {
	// allowance pays for the work after the first failure, where Kyverno stops.
	allowance jmespath.Allowance
	items     place.Items
	// unchecked tells of the first place that a passing pattern has left unchecked.
	unchecked string
}

func (v *validation) aside(work func()) { v.allowance.Pay(v.Scope.Budget(), work) }

func (run Run) validate() rule.Effect {
	v := &validation{Run: run, body: run.Rule.Node.Get("validate"), explanation: &explanation{}}
	if !run.Request.Is(kube.Delete) {
		v.subject = place.Object(run.Request.Object)
	}
	effect := v.check()
	v.conclude(&effect)
	if effect.Status == report.StatusFail && v.allowsOldViolation() {
		effect = v.spareOldViolation(effect)
	}
	effect.Label = v.label()
	return effect
}

// conclude words the reason for the whole rule.
func (v *validation) conclude(effect *rule.Effect) {
	step := &effect.Step
	switch {
	case effect.Status == report.StatusFail:
		pattern.SumUp(step)
	case effect.Status == report.StatusSkip && step.Kind == report.StepPattern:
		pattern.Conclude(step, ", so Kyverno leaves the object unjudged")
	case effect.Status == report.StatusPass && step.Kind == report.StepForEach && v.unchecked != "":
		step.Text += ", but " + v.unchecked
	}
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
	if v.SeeksChanges {
		v.aside(func() { v.addChanges(&conditions, deny.Get("conditions")) })
	}
	step := report.Step{
		Kind: report.StepDeny, Verdict: report.Is(!conditions.Holds()), Text: "`deny` holds, since " + reasonsOf(&conditions),
		Want: conditions.Reasons()[0].Want, Got: conditions.Reasons()[0].Got, Children: []report.Step{report.Decisive(conditions)},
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
