package condition

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// A group is a list of conditions that is evaluated in order until one settles it.
type group struct {
	kind               report.StepKind
	text               string
	settles, otherwise report.Verdict
}

var (
	anyOf = group{report.StepAny, "at least one of these conditions must hold", report.Yes, report.No}
	allOf = group{report.StepAll, "all of these conditions must hold", report.No, report.Yes}
)

func (s *Scope) checkPreconditions(preconditions *yamlnode.Node) report.Step {
	return checkConditions(preconditions, s.checkPrecondition)
}

// checkConditions runs `any` first, and `all` even if `any` was false.
// Kyverno: evaluateAnyAllConditionsWithContext in pkg/engine/variables/evaluate.go.
func checkConditions(conditions *yamlnode.Node, check func(*yamlnode.Node) report.Step) report.Step {
	if conditions.Kind() == yamlnode.List && conditions.Len() > 0 {
		return allOf.check(conditions, check)
	}
	var parts []report.Step
	if list := field(conditions, "any"); list.Len() > 0 {
		parts = append(parts, anyOf.check(list, check))
	} else if list.Kind() == yamlnode.List {
		parts = append(parts, report.Step{Kind: anyOf.kind, Verdict: report.No, Text: "`any` is an empty list, so none of its conditions holds", Want: report.Value{At: list.FieldRange()}})
	}
	if list := field(conditions, "all"); list.Len() > 0 && len(parts) > 0 && parts[0].Verdict.BreaksOff() {
		parts = append(parts, allOf.notRun(list))
	} else if list.Len() > 0 {
		parts = append(parts, allOf.check(list, check))
	}
	return both(conditions, parts)
}

// checkException runs `all` first, and `any` only if that held.
// Kyverno: CheckAnyAllConditions in pkg/utils/conditions/condition.go.
func (s *Scope) checkException(conditions *yamlnode.Node) report.Step {
	passedOver := false
	check := func(condition *yamlnode.Node) report.Step {
		step, err := s.checkCondition(condition, asFloats)
		passedOver = isOrdinary(err)
		return step
	}
	var parts []report.Step
	if list := conditions.Get("all"); list.Len() > 0 {
		parts = append(parts, allOf.check(list, check))
	}
	if list := conditions.Get("any"); list.Len() > 0 && len(parts) > 0 && !parts[0].Holds() {
		parts = append(parts, anyOf.notRun(list))
	} else if list.Len() > 0 {
		parts = append(parts, anyOf.check(list, check))
	}
	step := both(conditions, parts)
	if !passedOver {
		return step
	}
	step.Decisive = true
	return report.Step{
		Kind: report.StepConditions, Verdict: report.No, Want: step.Want, Children: []report.Step{step},
		Text: step.Reasons()[0].Text + ", and Kyverno passes over an exception whose conditions fail",
	}
}

func (s *Scope) checkPrecondition(condition *yamlnode.Node) report.Step {
	step, _ := s.checkCondition(condition, asWritten)
	return step
}

func (g group) check(list *yamlnode.Node, check func(*yamlnode.Node) report.Step) report.Step {
	step := g.step(list, g.otherwise)
	settled := false
	for i, condition := range list.Items() {
		if settled {
			step.Children[i] = notRun(condition)
			continue
		}
		step.Children[i] = check(condition)
		if verdict := step.Children[i].Verdict; verdict != g.otherwise {
			step.Verdict = verdict
			settled = true
		}
	}
	return withDecisive(step)
}

func (g group) notRun(list *yamlnode.Node) report.Step {
	step := g.step(list, report.NotRun)
	for i, condition := range list.Items() {
		step.Children[i] = notRun(condition)
	}
	return step
}

func (g group) step(list *yamlnode.Node, verdict report.Verdict) report.Step {
	return report.Step{
		Kind: g.kind, Verdict: verdict, Text: g.text, Group: true, IsOr: g.settles == report.Yes,
		Want: report.Value{At: list.HeadRange()}, Children: make([]report.Step, len(list.Items())),
	}
}

func notRun(condition *yamlnode.Node) report.Step {
	return report.Step{
		Kind: report.StepCondition, Verdict: report.NotRun, Want: report.Value{At: condition.Range()},
		Text: "this condition is not evaluated, since an earlier one has settled the answer",
	}
}

// both joins `any` and `all`. An error in either is the answer, even if the other is false.
func both(conditions *yamlnode.Node, parts []report.Step) report.Step {
	switch len(parts) {
	case 0:
		return noConditions(conditions)
	case 1:
		return parts[0]
	}
	verdict := parts[0].Verdict
	if verdict == report.Yes || parts[1].Verdict.BreaksOff() {
		verdict = parts[1].Verdict
	}
	return withDecisive(report.Step{
		Kind: report.StepConditions, Verdict: verdict, Text: "both `any` and `all` must hold", Group: true,
		Want: report.Value{At: conditions.HeadRange()}, Children: parts,
	})
}

func noConditions(conditions *yamlnode.Node) report.Step {
	text := "there are no conditions"
	if conditions.Len() > 0 {
		text += " under `any` or `all`, and Kyverno ignores what else is written here"
	}
	return report.Step{Kind: report.StepConditions, Verdict: report.Yes, Text: text, Want: report.Value{At: conditions.HeadRange()}}
}

func withDecisive(step report.Step) report.Step {
	for i := range step.Children {
		step.Children[i].Decisive = step.Children[i].Verdict == step.Verdict
	}
	return step
}
