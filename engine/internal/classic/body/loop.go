package body

import (
	"slices"
	"strconv"

	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

const (
	// mostElements bounds the elements of one `foreach` that have steps, at the top level.
	mostElements = 12
	// mostNested bounds those of a nested one. Below that only the first of each ending has.
	mostNested = 4
)

// loops collects the steps of the loops under one `foreach`.
type loops struct {
	written *yamlnode.Node
	room    int
	parts   []loopPart
	// omitted counts the parts that have no step, but for those that fail. Of these, omittedFailures counts the places.
	omitted, omittedFailures int
	// counts has the number of elements that have ended with each status.
	counts map[report.Status]int
	// firstPassing names the first element that passes.
	firstPassing string
}

// loopPart is the step of a list or of an element, and how it has ended. A list that has elements has no status.
type loopPart struct {
	step   report.Step
	status report.Status
}

func newLoops(written *yamlnode.Node, nesting int) *loops {
	l := &loops{written: written, counts: map[report.Status]int{}}
	switch nesting {
	case 0:
		l.room = mostElements
	case 1:
		l.room = mostNested
	}
	return l
}

func (l *loops) add(step report.Step, status report.Status) {
	if step.Kind == report.StepItem {
		l.counts[status]++
	}
	// Elements that pass leave the failures their own room.
	hasRoom := status == report.StatusFail && l.counts[status] <= l.room
	switch {
	case len(l.parts) <= l.room || hasRoom || !l.has(status):
		l.parts = append(l.parts, loopPart{step, status})
	case status == report.StatusFail:
		l.omittedFailures += pattern.CountReasons(&step)
	default:
		l.omitted++
	}
}

func (l *loops) has(status report.Status) bool {
	return slices.ContainsFunc(l.parts, func(part loopPart) bool { return part.status == status })
}

// addList takes the step of a list's expression.
func (l *loops) addList(step report.Step, elements []condition.Element) {
	list := report.Code(step.Want.Text)
	switch len(elements) {
	case 0:
		step.Verdict = report.NotRun
		step.Text += ", so there is no element"
		l.add(step, report.StatusSkip)
		return
	case 1:
		step.Text = list + " has one element"
	default:
		step.Text = list + " has " + strconv.Itoa(len(elements)) + " elements"
	}
	l.add(step, "")
}

// addElement takes the steps of an element, the last of which has ended it.
func (l *loops) addElement(element condition.Element, status report.Status, preconditions *report.Step, body report.Step) {
	at := placeOf(element)
	step := report.Step{Kind: report.StepItem, Verdict: body.Verdict, Text: "for " + at.String(), Group: true, Got: at.Got()}
	step.Got.Text = ""
	if status == report.StatusPass && l.firstPassing == "" {
		l.firstPassing = at.String()
	}
	if preconditions != nil {
		step.Children = append(step.Children, *preconditions)
	}
	// A reason that is about variables does not say which element it is about.
	reasons := body.Reasons()
	if kind := reasons[0].Kind; status != report.StatusPass && kind != report.StepField && kind != report.StepAnchor && kind != report.StepItem {
		step.Text += ", " + reasons[0].Text
		step.Want = reasons[0].Want
		step.Group = false
	}
	step.Children = append(step.Children, report.Decisive(body))
	l.add(step, status)
}

func placeOf(element condition.Element) *place.Place {
	name := place.ItemName(element.List, element.Position, element.Node)
	if element.Node.Kind() == yamlnode.String {
		name = "the element " + report.Code(element.Node.Str())
	}
	return place.Element(element.Node, name)
}

// passOver takes an element whose preconditions are false, or fail.
func (l *loops) passOver(element condition.Element, preconditions report.Step) {
	at := placeOf(element)
	reason := preconditions.Reasons()[0]
	l.add(report.Step{
		Kind: report.StepItem, Verdict: report.NotRun, Text: at.String() + " is passed over, since " + reason.Text,
		Want: reason.Want, Got: report.Value{At: at.Got().At}, Children: []report.Step{report.Decisive(preconditions)},
	}, report.StatusSkip)
}

// end makes the parts that have ended with a status the reason.
func (l *loops) end(status report.Status, message string) rule.Effect {
	step := report.Step{
		Kind: report.StepForEach, Verdict: verdicts[status], Text: "the loop takes each element in turn",
		Want: report.Value{At: l.written.HeadRange()}, Group: true,
	}
	for _, part := range l.parts {
		part.step.Decisive = part.status == status
		step.Children = append(step.Children, part.step)
	}
	if l.omittedFailures > 0 {
		step.Children = append(step.Children, report.Decisive(pattern.OmittedFailures(l.omittedFailures, "of the loop")))
	}
	if l.omitted > 0 {
		step.Children = append(step.Children, pattern.Omitted(l.omitted, "of the loop"))
	}
	if len(l.parts) == 0 {
		step.Text = "`foreach` has no loop"
	}
	if status == report.StatusSkip && l.omitted > 0 {
		step.Text = "nothing comes of any element, and first " + step.Reasons()[0].Text
		step.Group = false
	}
	return rule.Effect{Status: status, Step: step, Message: message}
}

// tooDeep is the effect of a loop at the limit of nesting, which loops share with patterns and patches.
func tooDeep(written *yamlnode.Node, limit error) rule.Effect {
	step := report.Step{Kind: report.StepForEach, Want: report.Value{At: written.HeadRange()}}
	step.StopAtLimit("the loop is stopped because " + limit.Error())
	return rule.Effect{Status: report.StatusUnknown, Step: step}
}

// checkLoop returns nil for a loop without preconditions.
func checkLoop(loop *yamlnode.Node, scope *condition.Scope) (step *report.Step, isFatal bool) {
	if !loop.Has("preconditions") {
		return nil, false
	}
	checked, isFatal := scope.CheckLoop(loop.Get("preconditions"))
	return &checked, isFatal
}
