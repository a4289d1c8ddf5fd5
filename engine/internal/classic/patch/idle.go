package patch

import (
	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/report"
)

// unmetAnchor is a conditional or a global anchor that does not hold.
type unmetAnchor struct {
	field yamlnode.Field
	at    *place.Place
	// result is nil if the anchor's field is absent.
	result *pattern.Result

	// isInList is set where it stands for all the items of a list, the first of which are in items.
	isInList bool
	items    []*unmetAnchor
	// isMixed is set if not all of them fail the same anchor.
	isMixed bool
}

func (u *unmetAnchor) Error() string { return u.step().Text }

func (u *unmetAnchor) isGlobal() bool { return pattern.AnchorOf(u.field.Name) == pattern.Global }

// add lets a global anchor stand for the list, since it ends the whole patch.
func (u *unmetAnchor) add(item *unmetAnchor) {
	u.isMixed = u.isMixed || len(u.items) > 0 && item.field.Name != u.field.Name
	if len(u.items) == 0 || item.isGlobal() {
		u.field = item.field
	}
	if len(u.items) < mostIdle {
		u.items = append(u.items, item)
	}
}

func (u *unmetAnchor) step() report.Step {
	if len(u.items) == 1 {
		return u.items[0].step()
	}
	step := idleStep(u.field.Value, u.at, "")
	step.Verdict = report.No
	lead := "the anchor " + report.Code(u.field.Name) + " does not hold, since "
	switch {
	case u.isMixed:
		step.Text = "the anchors do not all hold for " + u.at.AnyItem()
	case u.isInList:
		step.Text = "the anchor " + show.Field(u.field.Name, u.field.Value) + " does not hold for " + u.at.AnyItem()
	case u.result == nil:
		step.Text = lead + u.at.Lacking()
	default:
		step.Text = lead + u.result.Reason()
		step.Children = u.result.Step().Children
	}
	for _, item := range u.items {
		child := item.step()
		child.Decisive = true
		step.Children = append(step.Children, child)
	}
	if step.Children != nil {
		step.Got.Origin = nil // the checks below have it
	}
	return step
}

func idleStep(written *yamlnode.Node, at *place.Place, text string) report.Step {
	step := report.Step{Kind: report.StepAnchor, Verdict: report.NotRun, Text: text, Want: report.Value{At: written.FieldRange()}, Got: at.Got(), Reads: at.Reads()}
	if written.Len() > 0 {
		step.Want.At = written.HeadRange()
	}
	step.Got.Origin = at.Origin()
	return step
}

func alreadyThere(field yamlnode.Field, at *place.Place) report.Step {
	return idleStep(field.Value, at, at.String()+" is already there, so "+report.Code(field.Name)+" adds nothing")
}

func noItems(item *yamlnode.Node, list *place.Place) report.Step {
	lack := list.String() + " is empty"
	if list.Node == nil {
		lack = list.Lacking()
	}
	return idleStep(item, list, lack+", and an item with anchors only changes items that are there")
}

func nameless(item *yamlnode.Node, at *place.Place) report.Step {
	return idleStep(item, at, at.String()+" has no `name`, which Kyverno needs to apply an item with anchors to it")
}
