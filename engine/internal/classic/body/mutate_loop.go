package body

import (
	"slices"
	"strconv"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// mutateInLoops runs the loops of one `foreach`. `request.object` follows from one loop to the
// next, and not from one element to the next. Kyverno: pkg/engine/handlers/mutation/common.go.
func (run Run) mutateInLoops(written *yamlnode.Node, scope *condition.Scope, object *yamlnode.Node, nesting int) rule.Effect {
	if err := scope.Budget().Enter(); err != nil {
		return tooDeep(written, err)
	}
	defer scope.Budget().Leave()
	l := newLoops(written, nesting)
	status := report.StatusSkip
	for _, loop := range written.Items() {
		elements, listed, err := scope.List(loop.Nearest("list"))
		if err != nil {
			failure := broken(listed, "failed to evaluate list "+loop.Get("list").Str())
			l.add(listed, failure.Status)
			return l.end(failure.Status, failure.Message)
		}
		l.addList(listed, elements)
		if isDescending(loop) {
			slices.Reverse(elements)
		}
		changed := object
		for _, element := range elements {
			effect := run.mutateAt(element, l, loop, scope, changed, nesting)
			if effect.Status == report.StatusError || effect.Status == report.StatusUnknown {
				return l.end(effect.Status, "failed to mutate elements: "+effect.Message)
			}
			if effect.Status == report.StatusPass {
				changed = effect.Object
			}
		}
		if yamlnode.Compare(object, changed) != nil {
			status = report.StatusPass
			object = changed
			scope.SetObject(object)
		}
	}
	effect := l.end(status, "")
	switch {
	case status == report.StatusPass:
		effect.Object = object
	case l.has(report.StatusPass):
		effect.Step.Text = "the elements' patches leave the object as it was"
		effect.Step.Group = false
	}
	return effect
}

// isDescending is the default for a strategic merge, which puts each item that it names first.
func isDescending(loop *yamlnode.Node) bool {
	if loop.Has("order") {
		return loop.Get("order").Str() == "Descending"
	}
	return loop.Has(strategicMerge)
}

// mutateAt runs a loop for one element, and records its step.
func (run Run) mutateAt(element condition.Element, l *loops, loop *yamlnode.Node, outer *condition.Scope, object *yamlnode.Node, nesting int) (effect rule.Effect) {
	scope, failure := outer.Inside(element, nesting, loop.Get("context"))
	defer outer.Leave(scope)
	var preconditions *report.Step
	if failure == nil {
		preconditions, _ = checkLoop(loop, scope)
	}
	position := "mutate.foreach[" + strconv.Itoa(element.Index) + "]"
	switch {
	case failure != nil:
		effect = broken(*failure, "failed to load to "+position+".context")
	case preconditions != nil && preconditions.Verdict.BreaksOff():
		effect = broken(*preconditions, "failed to evaluate "+position+".preconditions")
		preconditions = nil
	case preconditions != nil && !preconditions.Holds():
		l.passOver(element, *preconditions)
		return rule.Effect{Status: report.StatusSkip}
	case loop.Get(foreach).Len() > 0:
		effect = run.mutateInLoops(loop.Get(foreach), scope, object, nesting+1)
	default:
		effect = run.mutateElement(loop, scope, object)
	}
	l.addElement(element, effect.Status, preconditions, effect.Step)
	return effect
}
