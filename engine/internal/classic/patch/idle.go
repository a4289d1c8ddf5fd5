package patch

import (
	"slices"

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
func (u *unmetAnchor) add(item *unmetAnchor, at *place.Place) {
	isFirst := u.field.Name == ""
	u.isMixed = u.isMixed || !isFirst && item.field.Name != u.field.Name
	if isFirst || item.isGlobal() {
		u.field = item.field
	}
	if len(u.items) < mostIdle && !isServers(at) {
		u.items = append(u.items, item)
	}
}

// isServers is true of what the API server has added, such as a Pod's token volume. It is no news
// that an anchor does not hold for that.
func isServers(at *place.Place) bool {
	origin := at.Node.Origin()
	return origin != nil && origin.By.Kind == report.WriterAPIServer
}

// asLastWord is the step of an anchor that has ended the patch.
func (u *unmetAnchor) asLastWord() report.Step {
	step := u.step()
	if u.isGlobal() {
		step.Text += ", so the whole patch is skipped"
	}
	return step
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
	if step.Children != nil || u.isInList && isServers(u.at) {
		step.Got.Origin = nil // the checks below have it, where it matters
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

func whyNothingNew(plain *yamlnode.Node, object *place.Place) string {
	if plain.Len() == 0 {
		return "nothing is left of the patch once Kyverno has taken out its anchors and its empty maps"
	}
	text := "merging the patch leaves the object as it is"
	if at := alreadySet(plain, object); at != nil {
		text += " (" + at.String() + " is already " + show.Quote(at.Node.Value()) + ")"
	}
	return text
}

// alreadySet finds the first scalar of a patch that the object has too, or nil. In a list it goes by names.
func alreadySet(patch *yamlnode.Node, at *place.Place) *place.Place {
	if at.Node.IsNull() || patch.Kind() != at.Node.Kind() {
		return nil
	}
	if !isCollection(patch) && patch.Value() == at.Node.Value() {
		return at
	}
	for _, field := range patch.Fields() {
		if at.IsItem() && field.Name == "name" {
			continue
		}
		if found := alreadySet(field.Value, at.Field(field.Name)); found != nil {
			return found
		}
	}
	name := patch.Child(0).Get("name").Str()
	if i := slices.IndexFunc(at.Node.Items(), func(item *yamlnode.Node) bool { return item.Get("name").Str() == name }); i >= 0 && name != "" {
		return alreadySet(patch.Child(0), at.Item(i))
	}
	return nil
}
