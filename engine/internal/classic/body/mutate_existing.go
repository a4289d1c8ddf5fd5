package body

import (
	"cmp"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Kyverno: pkg/engine/handlers/mutation/mutate_existing.go and pkg/background/mutate/mutate.go.

func (run Run) mutateExisting() rule.Effect {
	body := run.Rule.Node.Get("mutate")
	fetchVerb := ""
	if run.Request.Is(kube.Create) {
		fetchVerb = "list"
	}
	effect := run.inBackground("mutate-existing", fetchVerb, body, func(w *writer) rule.Effect { return w.mutateTargets(body) })
	if run.Explain && !effect.Step.Verdict.BreaksOff() {
		effect.Step.Notes = append(effect.Step.Notes, run.switchOf(body, "mutateExistingOnPolicyUpdate").Note("mutate-existing-on-update", body.HeadRange(),
			"Kyverno also runs the rule for each trigger that is already there: when the policy is installed or changed, and then every hour.",
			"installing the policy changes nothing. The targets change only when a request triggers the rule."))
	}
	return effect
}

func (w *writer) mutateTargets(body *yamlnode.Node) rule.Effect {
	written := body.Get("targets")
	l := newLoops(written, 0)
	var targets []target
	for _, entry := range written.Items() {
		targets = append(targets, w.findTargets(entry, l)...)
	}
	var results []rule.Target
	for _, t := range targets {
		if !l.has(report.StatusUnknown) {
			effect := w.mutateTarget(t, body)
			l.add(effect.Step, effect.Status)
			results = append(results, rule.Target{Status: effect.Status, Object: w.latest(t.object), Reason: effect.Step.Text})
		}
	}
	effect := w.sumUp(gather(l, report.StepTarget, "the rule takes each target in turn"), "changes")
	if w.AsCLI {
		effect.Targets = results
	}
	switch {
	case written.Len() == 0:
		return noResult(written, "`targets` is empty")
	case len(targets) == 0 && effect.Status == report.StatusSkip:
		effect.Status = report.StatusNone
	}
	return effect
}

func (w *writer) mutateTarget(t target, body *yamlnode.Node) rule.Effect {
	before := w.latest(t.object)
	title := "the " + rule.Title(before)
	step := report.Step{Kind: report.StepTarget, Got: report.Value{At: before.Get("metadata", "name").Range()}}
	effect := w.patchTarget(t, before, body)
	if effect.Status == report.StatusPass {
		effect = w.update(t, before, effect)
	}
	reason := effect.Step.Reasons()[0]
	step.Verdict = verdicts[effect.Status]
	step.Want = report.Value{At: reason.Want.At.Or(t.entry.HeadRange())}
	step.Text = "for " + title + ", " + reason.Text
	if effect.Step.Verdict == report.No {
		step.Text = title + " is passed over, since " + reason.Text
	}
	step.Children = []report.Step{report.Decisive(effect.Step)}
	return rule.Effect{Status: effect.Status, Step: step}
}

func (w *writer) patchTarget(t target, object, body *yamlnode.Node) (effect rule.Effect) {
	if failure := w.Scope.TurnToTarget(t.object, t.entry.Get("context")); failure != nil {
		return w.fail(*failure, "failed to load context")
	}
	switch preconditions, _ := checkLoop(t.entry, w.Scope); {
	case preconditions == nil || preconditions.Holds():
	case preconditions.Verdict.BreaksOff():
		return w.fail(*preconditions, "failed to evaluate preconditions")
	default:
		return rule.Effect{Status: report.StatusSkip, Step: *preconditions}
	}
	if body.Has(foreach) {
		effect = w.mutateInLoops(body.Get(foreach), w.Scope, object, 0)
	} else {
		effect = w.mutateOnce(body, object)
	}
	if effect.Status == report.StatusError {
		w.message = cmp.Or(w.message, effect.Message)
	}
	return effect
}

// update sends a patched target, and words what has become of it.
func (w *writer) update(t target, before *yamlnode.Node, patched rule.Effect) rule.Effect {
	if yamlnode.Compare(identityOf(before), identityOf(patched.Object)) != nil {
		return w.fail(refusal(report.StepPatch, t.entry, "the patch changes its kind or its name, which an update cannot"), "failed to update target resource")
	}
	_, refused := w.write(rule.Writing{Resource: t.resource, Generated: rule.Generated{Before: before, Object: patched.Object}, At: t.entry.Nearest("kind").Range()})
	if refused != nil {
		return w.fail(*refused, "failed to update target resource")
	}
	w.describeChanges(&patched, before)
	return patched
}

func identityOf(object *yamlnode.Node) *yamlnode.Node {
	return yamlnode.From([]string{object.Get("apiVersion").Str(), placeKey(object)})
}
