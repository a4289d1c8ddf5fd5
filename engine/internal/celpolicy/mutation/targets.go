package mutation

import (
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/mutated"
	"whymatch/engine/report"
)

// Kyverno: Process in pkg/background/mpol/processor.go.

const (
	mostTargets      = 500
	mostTargetsShown = 12
)

// mutateTargets is what the background controller does after the request.
func (m *mutator) mutateTargets() rule.Effect {
	m.run.Outside().By = cluster.Background
	constraints := m.policy.Targets()
	step := report.Step{Kind: report.StepTarget, Group: true, Text: "the mutations run on each target", Want: report.Value{At: constraints.HeadRange()}}
	targets, searches := m.findTargets()
	if len(targets) > mostTargets {
		return effectOf(*pastLimit("there are more than 500 targets"))
	}
	var generated []rule.Generated
	var steps []report.Step
	for _, t := range targets {
		written, own := m.mutateTarget(t)
		steps = append(steps, own)
		if written.Object != nil {
			generated = append(generated, written)
		}
		if own.Limit() != nil {
			break
		}
	}
	isMutated := settleTargets(&step, searches, steps)
	step.Notes = append(step.Notes, report.Note{Code: "mutate-existing", At: m.policy.Switch("mutateExisting").FieldRange(), Text: m.whatMutateExistingAdds()})
	effect := effectOf(step)
	effect.Label = "targets"
	effect.Generated = generated
	if !isMutated && effect.Status == report.StatusPass {
		effect.Status = report.StatusNone
		effect.Message = ""
		if m.hasSkipped {
			effect.Status = report.StatusSkip
		}
	}
	return effect
}

func (m *mutator) whatMutateExistingAdds() string {
	if m.policy.Targets().Get("expression").Str() != "" {
		return "With `mutateExisting`, each request that the policy applies to changes the targets. The `expression` needs that request, so installing the policy changes nothing."
	}
	return "With `mutateExisting`, Kyverno also changes the targets when the policy is installed or edited. It then takes each for an UPDATE of itself."
}

// settleTargets gives the step the gravest verdict among the others. It reports whether the mutations have run on any target.
func settleTargets(step *report.Step, searches, targets []report.Step) (isMutated bool) {
	all := slices.Concat(searches, targets)
	counts := map[report.Verdict]int{}
	for i, child := range all {
		if i >= len(searches) || child.Verdict.BreaksOff() {
			counts[child.Verdict]++
		}
	}
	step.Verdict = report.No
	for _, verdict := range []report.Verdict{report.NotRun, report.Yes, report.Failed, report.Unknown} {
		if counts[verdict] > 0 {
			step.Verdict = verdict
		}
	}
	shown := map[bool]int{}
	for i, child := range all {
		isSearch := i < len(searches)
		child.Decisive = targets == nil && !step.Verdict.BreaksOff() || child.Verdict == step.Verdict && (!isSearch || step.Verdict.BreaksOff())
		shown[child.Decisive]++
		if shown[child.Decisive] <= mostTargetsShown || child.Limit() != nil {
			step.Children = append(step.Children, child)
		}
	}
	if more := len(all) - len(step.Children); more > 0 {
		step.Children = append(step.Children, report.NotShown("targets and lookups", more))
	}
	if all == nil {
		step.Text = "there is no target"
	}
	return step.Verdict != report.No
}

// mutateTarget returns a step that is No if the target is left out, and NotRun if it stays as it is.
func (m *mutator) mutateTarget(t target) (written rule.Generated, step report.Step) {
	title := "the " + rule.Title(t.object)
	m.arrived = t.object
	object, step := m.mutateAs(m.policy.Written(), t, t.object)
	// Autogen's rules have the same targets, and Kyverno runs them all.
	var ofAutogen *report.Step
	for _, r := range m.policy.Rules[1:] {
		var own report.Step
		object, own = m.mutateAs(r, t, object)
		if step.Verdict == report.No && own.Verdict != report.No {
			step = own
		} else if own.Verdict.BreaksOff() && !step.Verdict.BreaksOff() {
			ofAutogen = &own
		}
	}
	switch changes := mutated.Describe(t.object, object, step.Want.At); {
	case step.Verdict == report.No:
		return written, aboutTarget(title+" is left out: ", t, step)
	case step.Verdict.BreaksOff():
		step = aboutTarget("for "+title+", ", t, step)
	case changes.Count == 0:
		step.Verdict = report.NotRun
		step = aboutTarget("for "+title+", ", t, step)
	default:
		step.Group = false
		step.Text = "it " + changes.String()
		step = aboutTarget("in "+title+", ", t, step)
	}
	if ofAutogen != nil {
		step = aboutTarget(step.Text+"; but Kyverno also runs autogen's copy of the policy on it, where ", t, *ofAutogen)
		step.Notes = []report.Note{{Code: "autogen-on-targets", At: m.policy.Written().Resources.HeadRange(),
			Text: "The policy is for Pods, so autogen copies it, targets and all. `autogen.podControllers.controllers: []` stops that."}}
	}
	if yamlnode.Compare(t.object, object) == nil {
		return written, step
	}
	written, denied := m.Write(rule.Writing{Resource: t.resource, Generated: rule.Generated{Before: t.object, Object: object}, At: step.Want.At})
	if denied != nil {
		return written, aboutTarget(title+" cannot be updated: ", t, *denied)
	}
	return written, step
}

func aboutTarget(lead string, t target, inside report.Step) report.Step {
	reasons := inside.Reasons()
	step := inside
	step.Kind = report.StepTarget
	step.Group = false
	step.Text = lead + expression.Clauses(reasons)
	step.Message = reasons[0].Message
	step.Want = reasons[0].Want
	step.Got = t.object.Get("metadata", "name").Located(t.object.Get("metadata", "name").Str())
	return step
}

func (m *mutator) mutateAs(r *definition.Rule, t target, object *yamlnode.Node) (*yamlnode.Node, report.Step) {
	if step := m.selects(r, target{object, t.resource}); !step.Holds() {
		return object, step
	}
	if r.Extracts {
		return object, report.Step{Verdict: report.No}
	}
	m.startInBackground(object)
	if step := m.checkTargetConditions(); !step.Holds() {
		m.hasSkipped = true
		return object, step
	}
	return m.mutate(r, object)
}

// startInBackground leaves the trigger in `request` alone.
func (m *mutator) startInBackground(object *yamlnode.Node) {
	m.start(m.input.With("object", object, "").
		With("oldObject", nil, "with targets, the trigger's old object is `request.oldObject`").
		With("namespaceObject", nil, "Kyverno does not give it to a policy with targets"))
}

// checkTargetConditions lets a false condition outweigh one that fails.
func (m *mutator) checkTargetConditions() report.Step {
	list := m.policy.Spec.Get("targetMatchConditions")
	var steps []report.Step
	for _, condition := range definition.Conditions(list, m.policy.Scope) {
		step := expression.Titled(report.StepCELCondition, "the condition "+report.Code(condition.Name()), "", m.run.Check(condition.Expression))
		steps = append(steps, step)
		if step.Verdict == report.No {
			break
		}
	}
	return report.All(report.StepCELConditions, "every condition must hold", list.HeadRange(), steps...)
}
