package body

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// loops ends at the first element that fails. A list with a missing key is passed over, and any
// other error of a list counts only if no element has been judged.
func (v *validation) loops() rule.Effect {
	written := v.body.Get(foreach)
	if err := v.Scope.Budget().Enter(); err != nil {
		return tooDeep(written, err)
	}
	defer v.Scope.Budget().Leave()
	l := newLoops(written, v.nesting)
	var listFailure *rule.Effect
	for _, loop := range written.Items() {
		elements, listed, err := v.Scope.List(loop.Nearest("list"))
		switch {
		case err == nil:
			l.addList(listed, elements)
		case jmespath.KindOf(err) == jmespath.MissingKey:
			l.add(absentList(loop.Nearest("list"), listed), report.StatusSkip)
		default:
			listFailure = new(broken(listed, "failed to evaluate list"))
			l.add(listed, listFailure.Status)
		}
		if jmespath.IsFatal(err) {
			return l.end(listFailure.Status, listFailure.Message)
		}
		for _, element := range elements {
			if effect := v.checkElement(element, l, loop); effect.Status != report.StatusPass && effect.Status != report.StatusSkip {
				return l.end(effect.Status, effect.Message)
			}
		}
	}
	switch {
	case l.has(report.StatusPass):
		effect := l.end(report.StatusPass, "")
		effect.Step.Text = "every element that is judged passes"
		effect.Step.Group = false
		return effect
	case listFailure != nil:
		return l.end(listFailure.Status, listFailure.Message)
	}
	effect := l.end(report.StatusSkip, "")
	effect.Status = report.StatusNone
	return effect
}

func absentList(written *yamlnode.Node, failure report.Step) report.Step {
	failure.Verdict = report.NotRun
	failure.Text = "the list " + report.Code(written.Str()) + " is absent, so there is no element"
	failure.Children = nil // here it is no error, and needs no remedy
	return failure
}

// checkElement runs a loop for one element, and records its step. An element whose preconditions
// fail to evaluate is passed over.
func (v *validation) checkElement(element condition.Element, l *loops, loop *yamlnode.Node) (effect rule.Effect) {
	scope, failure := v.Scope.Inside(element, v.nesting, loop.Get("context"))
	defer v.Scope.Leave(scope)
	inner := &validation{Run: v.Run, body: loop, subject: v.subject, nesting: v.nesting + 1}
	inner.Scope = scope
	isMap := element.Node.Kind() == yamlnode.Map
	if loop.Get("elementScope").BoolOr(isMap) {
		inner.subject = placeOf(element)
		if !isMap {
			effect = broken(unscopable(loop.Get("elementScope"), element), "failed to process foreach")
			l.addElement(element, effect.Status, nil, effect.Step)
			return effect
		}
	}
	var preconditions *report.Step
	isFatal := false
	if failure == nil {
		preconditions, isFatal = checkLoop(loop, scope)
	}
	switch {
	case failure != nil:
		effect = broken(*failure, "failed to load context")
	case isFatal:
		effect = broken(*preconditions, "failed to evaluate preconditions")
		preconditions = nil
	case preconditions != nil && !preconditions.Holds():
		l.passOver(element, *preconditions)
		return rule.Effect{Status: report.StatusSkip}
	default:
		effect = inner.check()
	}
	if effect.Status == report.StatusNone {
		effect.Status = report.StatusSkip
	}
	effect.Message = "validation failure: " + effect.Message
	l.addElement(element, effect.Status, preconditions, effect.Step)
	return effect
}

func unscopable(written *yamlnode.Node, element condition.Element) report.Step {
	return report.Step{
		Kind: report.StepForEach, Verdict: report.Failed, Want: report.Value{At: written.FieldRange()},
		Text: "`elementScope: true` needs a map, and the element is " + element.Node.Kind().String(),
	}
}
