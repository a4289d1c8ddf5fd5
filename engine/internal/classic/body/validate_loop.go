package body

import (
	"cmp"
	"strconv"

	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// loops has the status of the first element that fails. A list with a missing key is passed over,
// and any other error of a list counts only if no element has been judged.
func (v *validation) loops() rule.Effect {
	written := v.body.Get(foreach)
	if err := v.Scope.Budget().Enter(); err != nil {
		return tooDeep(written, err)
	}
	defer v.Scope.Budget().Leave()
	l := newLoops(written, v.nesting)
	var listFailure *rule.Effect
	for i, loop := range written.Items() {
		elements, failure, isFatal := v.list(l, loop)
		listFailure = cmp.Or(failure, listFailure)
		if isFatal {
			return l.end(failure.Status, failure.Message)
		}
		for j, element := range elements {
			effect := v.checkElement(element, l, loop)
			if effect.Status == report.StatusFail {
				return v.endAtViolation(effect, l, elements[j+1:], written.Items()[i:])
			}
			if effect.Status != report.StatusPass && effect.Status != report.StatusSkip {
				return l.end(effect.Status, effect.Message)
			}
		}
	}
	switch {
	case l.has(report.StatusPass):
		effect := l.end(report.StatusPass, "")
		effect.Step.Text = l.passing()
		effect.Step.Group = false
		return effect
	case listFailure != nil:
		return l.end(listFailure.Status, listFailure.Message)
	}
	effect := l.end(report.StatusSkip, "")
	effect.Status = report.StatusNone
	return effect
}

// list evaluates a loop's list, and records its step.
func (v *validation) list(l *loops, loop *yamlnode.Node) (elements []condition.Element, failure *rule.Effect, isFatal bool) {
	elements, listed, err := v.Scope.List(loop.Nearest("list"))
	switch {
	case err == nil:
		l.addList(listed, elements)
	case jmespath.KindOf(err) == jmespath.MissingKey:
		l.add(absentList(loop.Nearest("list"), listed), report.StatusSkip)
	default:
		failure = new(broken(listed, "failed to evaluate list"))
		l.add(listed, failure.Status)
	}
	return elements, failure, jmespath.IsFatal(err)
}

// endAtViolation goes on where Kyverno stops, to find the other elements that fail. It takes the
// elements that are left of the first of some loops.
func (v *validation) endAtViolation(violation rule.Effect, l *loops, left []condition.Element, loops []*yamlnode.Node) rule.Effect {
	isComplete := false
	v.aside(func() {
		after := *v
		after.Scope = v.Scope.Copy() // what these elements load must not reach the check of the old object
		isComplete = after.checkRest(l, left, loops)
	})
	effect := l.end(violation.Status, violation.Message)
	if !isComplete {
		effect.Step.Children = append(effect.Step.Children, pattern.GivenUp("the loop"))
	}
	return effect
}

func (v *validation) checkRest(l *loops, elements []condition.Element, loops []*yamlnode.Node) (isComplete bool) {
	for i, loop := range loops {
		var failure *rule.Effect
		if i > 0 {
			elements, failure, _ = v.list(l, loop)
		}
		if failure != nil && failure.Step.Limit() != nil {
			return false
		}
		for _, element := range elements {
			if effect := v.checkElement(element, l, loop); effect.Step.Limit() != nil {
				return false
			}
		}
	}
	return true
}

// passing reads "all 3 elements pass (2 more are passed over)".
func (l *loops) passing() string {
	text := "all " + strconv.Itoa(l.counts[report.StatusPass]) + " elements pass"
	if l.counts[report.StatusPass] == 1 {
		text = l.firstPassing + " passes"
	}
	switch skipped := l.counts[report.StatusSkip]; skipped {
	case 0:
		return text
	case 1:
		return text + " (one more is passed over)"
	default:
		return text + " (" + strconv.Itoa(skipped) + " more are passed over)"
	}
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
	inner := &validation{Run: v.Run, body: loop, subject: v.subject, nesting: v.nesting + 1, explanation: v.explanation}
	inner.Scope = scope
	inner.element = v.locate(element)
	isMap := element.Node.Kind() == yamlnode.Map
	if loop.Get("elementScope").BoolOr(isMap) {
		inner.subject = inner.element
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
	// A pattern that is held against the element names it. Any other reason is told under the element's name.
	if effect.Status == report.StatusFail && effect.Step.Group && (inner.subject == v.subject || effect.Step.Kind == report.StepForEach) {
		pattern.Conclude(&effect.Step, "")
	}
	effect.Message = "validation failure: " + effect.Message
	l.addElement(element, effect.Status, preconditions, effect.Step)
	return effect
}

// locate gives an element its place in the object, which only a trace shows.
func (v *validation) locate(element condition.Element) *place.Place {
	if !v.Explain {
		return placeOf(element)
	}
	if v.items == nil {
		v.items = place.ItemsOf(v.Request.Subject())
	}
	return placeOf(element).From(v.items[element.Node])
}

func unscopable(written *yamlnode.Node, element condition.Element) report.Step {
	return report.Step{
		Kind: report.StepForEach, Verdict: report.Failed, Want: report.Value{At: written.FieldRange()},
		Text: "`elementScope: true` needs a map, and the element is " + element.Node.Kind().String(),
	}
}
