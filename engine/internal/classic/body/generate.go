package body

import (
	"slices"
	"strconv"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Kyverno: pkg/background/generate/generator.go.

func (run Run) generate() rule.Effect {
	body := run.Rule.Node.Get("generate")
	effect := run.inBackground("generate", run.TriggerVerb(), body, func(w *writer) rule.Effect {
		var effect rule.Effect
		if body.Has(foreach) {
			effect = w.generateInLoops(body.Get(foreach))
		} else {
			effect = w.generateFrom(body, w.Scope)
		}
		if effect.Status == report.StatusSkip { // Kyverno records a pass whether or not anything is written
			effect.Status = report.StatusPass
			effect.Step.Verdict = report.Yes
		}
		return w.sumUp(effect, "generates")
	})
	if run.Explain && effect.Status == report.StatusPass {
		effect.Step.Notes = append(effect.Step.Notes, run.upkeep(body).Notes()...)
	}
	return effect
}

func (run Run) upkeep(body *yamlnode.Node) rule.Upkeep {
	upkeep := rule.Upkeep{
		Existing: run.switchOf(body, "generateExisting"), Synchronize: run.switchOf(body, "synchronize"),
		Orphan:  run.switchOf(body, "orphanDownstreamOnPolicyDelete"),
		Follows: "its source", At: body.HeadRange(),
	}
	parts := append([]*yamlnode.Node{body}, body.Get(foreach).Items()...)
	uses := func(field string) bool {
		return slices.ContainsFunc(parts, func(part *yamlnode.Node) bool { return part.Has(field) })
	}
	if uses("data") {
		upkeep.Follows = "the rule"
	}
	// Kyverno: createURForDownstreamDeletion in pkg/policy/generate.go, against its test cpol-clone-sync-delete-policy.
	if uses("clone") {
		upkeep.Caveat = "For a `clone`, Kyverno's code says so, but its docs and one of its tests say that the copy stays."
	}
	return upkeep
}

func (w *writer) generateInLoops(written *yamlnode.Node) rule.Effect {
	l := newLoops(written, 0)
	for i, loop := range written.Items() {
		elements, listed, err := w.Scope.List(loop.Nearest("list"))
		if err != nil {
			l.add(listed, w.fail(listed, "failed to evaluate "+strconv.Itoa(i)+" foreach list").Status)
			continue
		}
		l.addList(listed, elements)
		for _, element := range elements {
			if !l.has(report.StatusUnknown) {
				w.generateAt(element, l, loop)
			}
		}
	}
	return gather(l, report.StepForEach, "the loop takes each element in turn")
}

// generateAt runs a loop for one element, and records its step.
func (w *writer) generateAt(element condition.Element, l *loops, loop *yamlnode.Node) {
	scope, failure := w.Scope.Inside(element, 0, loop.Get("context"))
	defer w.Scope.Leave(scope)
	var preconditions *report.Step
	if failure == nil {
		preconditions, _ = checkLoop(loop, scope)
	}
	var effect rule.Effect
	switch {
	case failure != nil:
		effect = w.fail(*failure, "failed to load context")
	case preconditions != nil && preconditions.Verdict.BreaksOff():
		effect = w.fail(*preconditions, "failed to evaluate preconditions")
		preconditions = nil
	case preconditions != nil && !preconditions.Holds():
		l.passOver(element, *preconditions)
		return
	default:
		effect = w.generateFrom(loop, scope)
	}
	l.addElement(element, effect.Status, preconditions, effect.Step)
}

// generateFrom makes what one `data`, `clone` or `cloneList` describes.
func (w *writer) generateFrom(written *yamlnode.Node, scope *condition.Scope) (effect rule.Effect) {
	resolved := resolveFields(scope, written, "apiVersion", "kind", "namespace", "name", "uid", "data", "clone", "cloneList")
	spec := resolved.Node
	switch {
	case resolved.Failure != nil:
		return w.fail(*resolved.Failure, "variable substitution failed")
	case spec.Get("clone", "name").Str() != "":
		effect = w.toTarget(spec, w.clone)
	case spec.Get("cloneList", "kinds").Len() > 0:
		effect = w.cloneList(spec)
	default:
		effect = w.toTarget(spec, w.fromData)
	}
	effect.Step = withVariables(effect.Step, resolved.Steps)
	return effect
}

// destination is the object that a rule is to make.
type destination struct {
	rule.Lookup
	// spec is the part of the rule that asks for it, resolved.
	spec *yamlnode.Node
}

func (w *writer) toTarget(spec *yamlnode.Node, generate func(destination) rule.Effect) rule.Effect {
	kind := kube.KindOf(spec.Get("apiVersion").Str(), spec.Get("kind").Str())
	resource := w.Cluster.Discovery.ByKind(kind)
	if w.AsCLI { // it writes any kind, wherever the rule says
		resource = &kube.Resource{GVK: kind, Object: kind, Name: kube.Plural(kind.Kind), Namespaced: spec.Get("namespace").Str() != ""}
	}
	switch {
	case resource == nil && w.Cluster.Discovery.Resolve(kind.String()) != nil:
		return rule.NotRun(kind.Kind, spec.Get("kind")) // the object of a subresource, or a name that only Kyverno takes
	case resource == nil:
		return w.refuseObject(spec.Get("kind"), "the cluster does not serve "+report.Code(kind.String()))
	case spec.Get("name").Str() == "":
		return w.refuseObject(spec.Nearest("name"), "the object's `name` is empty")
	}
	lookup := rule.Lookup{Resource: resource, Namespace: spec.Get("namespace").Str(), Name: spec.Get("name").Str(), At: spec.Get("kind").Range()}
	return generate(destination{lookup, spec})
}

func (w *writer) refuseObject(written *yamlnode.Node, text string) rule.Effect {
	return w.fail(refusal(report.StepGenerate, written, text), "failed to generate resource")
}

// fromData makes an empty object if there is no `data`.
func (w *writer) fromData(to destination) rule.Effect {
	data := to.spec.Get("data")
	if data.Kind() != yamlnode.Map && !data.IsNull() {
		return w.refuseObject(data, "`data` must be a map, and comes to "+data.Kind().String())
	}
	return w.put(to, data, "")
}
