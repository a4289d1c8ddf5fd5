package body

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/patch"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/mutated"
	"whymatch/engine/report"
)

// Kyverno: pkg/engine/mutate/mutation.go and pkg/engine/handlers/mutation.

const (
	strategicMerge = "patchStrategicMerge"
	json6902       = "patchesJson6902"
	foreach        = "foreach"
)

func (run Run) mutate() rule.Effect {
	body := run.Rule.Node.Get("mutate")
	object := cmp.Or(run.Request.Object, yamlnode.From(nil))
	lostBy := run.objectLostBy()
	if lostBy != nil {
		object = yamlnode.From(nil)
	}
	if run.AsWritten && slices.ContainsFunc(run.Earlier, hasStatus) && !object.IsNull() {
		run.Scope.SetObject(object) // as written, only a mutation's body meets the integers of a stored object
	}
	label := labelOf(body, foreach, strategicMerge, json6902)
	var effect rule.Effect
	switch {
	case lostBy != nil && run.Request.OldObject == nil:
		effect = noResult(lostBy.NameNode, "after the error in "+report.Code(lostBy.Name)+", Kyverno has no object left for the policy's later rules")
	case run.Request.LacksObject:
		effect = run.notLogged(report.StepPatch, "the patch", body.Nearest(label))
	case label == foreach:
		effect = run.mutateInLoops(body.Get(foreach), run.Scope, object, 0)
	default:
		effect = run.mutateOnce(body, object)
	}
	effect.Label = label
	if effect.Status == report.StatusPass {
		run.describeChanges(&effect, object)
	}
	return effect
}

func hasStatus(f rule.Finding) bool { return f.Status != "" }

// objectLostBy finds an earlier rule whose body has ended in an error, which leaves an empty object.
// Later rules then match only an old object. Kyverno: NewErrorResponse in pkg/engine/mutate/mutation.go.
func (run Run) objectLostBy() *policy.Rule {
	for _, earlier := range run.Earlier {
		if earlier.IsOfBody && earlier.Status == report.StatusError {
			return earlier.Rule.Definition
		}
	}
	return nil
}

// mutateOnce has a quirk: Kyverno first resolves every variable of the rule, needed or not.
func (run Run) mutateOnce(body, object *yamlnode.Node) rule.Effect {
	if rest := run.Scope.Resolve(run.Rule.Node.Without("mutate")); rest.Failure != nil {
		rest.Failure.Notes = []report.Note{{Code: "whole-rule-resolved", At: rest.Failure.Want.At,
			Text: "Before it patches, Kyverno resolves every variable of the rule, also in a condition or a context entry that was not needed."}}
		return broken(*rest.Failure, "variable substitution failed")
	}
	// `{{ @ }}` and `$(…)` go by the path from the top of the rule.
	resolved := run.Scope.Resolve(body.Derive(yamlnode.Object("mutate", body)))
	resolved.Node = resolved.Node.Get("mutate")
	return run.applyPatch(body, requireNames(resolved, resolved.Node.Get("targets").Items()...), object)
}

func (run Run) mutateElement(loop *yamlnode.Node, scope *condition.Scope, object *yamlnode.Node) rule.Effect {
	patches := loop.Derive(yamlnode.Object(strategicMerge, loop.Get(strategicMerge), json6902, loop.Get(json6902)))
	return run.applyPatch(patches, scope.Resolve(patches), object)
}

// applyPatch leaves it to describeChanges to word what passes.
func (run Run) applyPatch(written *yamlnode.Node, resolved condition.Resolved, object *yamlnode.Node) rule.Effect {
	if resolved.Failure != nil {
		return broken(*resolved.Failure, "variable substitution failed")
	}
	var result patch.Result
	switch operations := resolved.Node.Get(json6902).Str(); {
	case resolved.Node.Has(strategicMerge):
		result = patch.Strategic(resolved.Node.Get(strategicMerge), object, run.options())
	case operations != "":
		result = patch.JSON6902(written.Get(json6902), operations, object, run.Scope.Budget())
	default:
		step := report.Step{Kind: report.StepPatch, Verdict: report.Failed, Text: "there is no patch", Want: report.Value{At: written.HeadRange()}}
		return broken(withVariables(step, resolved.Steps), "empty mutate rule")
	}
	step := report.Step{Kind: report.StepPatch, Want: report.Value{At: result.At}, Notes: result.Notes, Message: result.Message}
	switch {
	case result.Err != nil:
		return broken(withVariables(failedPatch(step, result.Err), resolved.Steps), "failed to patch resource")
	case result.IsApplied:
		step.Verdict = report.Yes
		step.Text = "the patch changes the object"
		if run.Explain {
			step.Children = result.Idle
		}
		return rule.Effect{Status: report.StatusPass, Step: withVariables(step, resolved.Steps), Object: result.Object}
	}
	step.Verdict = report.NotRun
	step.Text = "the patch changes nothing"
	step.Group = true
	for _, reason := range result.Idle {
		step.Children = append(step.Children, report.Decisive(reason))
	}
	return rule.Effect{Status: report.StatusSkip, Step: withVariables(step, resolved.Steps), Message: "no patches applied"}
}

func failedPatch(step report.Step, err error) report.Step {
	step.Verdict = report.Failed
	step.Text = "the patch fails because " + err.Error()
	if jmespath.KindOf(err) == jmespath.Limit {
		step.StopAtLimit("the patch is stopped because " + err.Error())
	}
	return step
}

// describeChanges makes what the whole mutation has changed its reason.
func (run Run) describeChanges(effect *rule.Effect, before *yamlnode.Node) {
	step := &effect.Step
	changes := mutated.Describe(before, effect.Object, step.Want.At)
	step.Text = "it " + changes.String()
	step.Group = false
	step.Want.At = changes.At()
	if run.Explain {
		step.Children = append(step.Children, changes.Steps...)
	}
	metadata := effect.Object.Get("metadata")
	effect.Message = "mutated " + effect.Object.Get("kind").Str() + "/" + metadata.Get("name").Str()
	if namespace := metadata.Get("namespace").Str(); namespace != "" {
		effect.Message += " in namespace " + namespace
	}
	if changes.Count == 0 {
		step.Text = "it writes the same values again, which Kyverno counts as a change"
		effect.Object = nil
	}
}
