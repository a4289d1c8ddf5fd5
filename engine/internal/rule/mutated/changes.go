// Package mutated looks at an object that a mutation of either dialect has changed: what the
// changes are, and whether it is past a limit.
package mutated

import (
	"slices"
	"strconv"

	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

const (
	mostChanges = 24 // in a trace
	mostQuoted  = 3  // in a sentence
)

// Changes says how one object differs from another.
type Changes struct {
	Count int
	// Steps and phrases tell of the first ones.
	Steps    []report.Step
	phrases  []string
	fallback report.Range
}

// Describe gives the fallback to a change that has no place in the policy, such as a removal.
func Describe(before, after *yamlnode.Node, fallback report.Range) *Changes {
	c := &Changes{fallback: fallback}
	if change := yamlnode.Compare(before, after); change != nil {
		c.walk(change, place.Object(before), place.Object(after))
	}
	return c
}

// String goes on from a subject: "adds the label `a: b` and makes one more change".
func (c *Changes) String() string {
	phrases := slices.Clone(c.phrases[:min(c.Count, mostQuoted)])
	switch more := c.Count - len(phrases); {
	case more == 1:
		phrases = append(phrases, "makes one more change")
	case more > 1:
		phrases = append(phrases, "makes "+strconv.Itoa(more)+" more changes")
	}
	return report.Join(phrases, "and")
}

// At is the place of the change if there is only one, and else the fallback.
func (c *Changes) At() report.Range {
	if c.Count == 1 {
		return c.Steps[0].Want.At
	}
	return c.fallback
}

func (c *Changes) walk(change *yamlnode.Change, before, after *place.Place) {
	for _, inner := range change.Inside {
		c.walk(inner, enter(before, inner.Key).Holding(inner.Before), enter(after, inner.Key).Holding(inner.After))
	}
	switch {
	case change.Inside != nil:
	case change.Before.IsNull() && change.After.Kind() == yamlnode.Map && change.After.Len() > 0 && after.Path() != "":
		for _, field := range change.After.Fields() {
			c.walk(&yamlnode.Change{After: field.Value}, before.Field(field.Name), after.Field(field.Name))
		}
	case change.Before.IsNull() && change.After.Child(0).Kind() == yamlnode.Map:
		for i := range change.After.Items() {
			c.add(before.Item(i), after.Item(i))
		}
	case change.Before.Kind() == yamlnode.List && change.After.Kind() == yamlnode.List:
		c.walkReordered(before, after)
	default:
		c.add(before, after)
	}
}

func enter(at *place.Place, key any) *place.Place {
	if index, isIndex := key.(int); isIndex {
		return at.Item(index)
	}
	return at.Field(key.(string))
}

// walkReordered tells the changes of a list apart from its new order.
func (c *Changes) walkReordered(before, after *place.Place) {
	if change := yamlnode.CompareItems(before.Node, after.Node); change != nil {
		c.walk(change, before, after)
	}
	c.record(before, after, func() string { return "changes the order of " + after.String() })
}

func (c *Changes) add(before, after *place.Place) {
	c.record(before, after, func() string { return phrase(before, after) })
}

func (c *Changes) record(before, after *place.Place, phrase func() string) {
	c.Count++
	if c.Count > mostChanges {
		return
	}
	text := phrase()
	want := report.Value{At: c.fallback}
	if written := after.Node; written.Source() == report.SourcePolicy && written.Origin() == nil {
		want.At = written.FieldRange()
	}
	c.phrases = append(c.phrases, text)
	c.Steps = append(c.Steps, report.Step{Kind: report.StepChange, Verdict: report.Yes, Decisive: true, Text: "it " + text, Want: want, Got: before.Got()})
}

var mapNouns = map[string]string{"labels": "label", "annotations": "annotation"}

func phrase(before, after *place.Place) string {
	value := show.Quote(after.Node.Value())
	noun := mapNouns[after.Holder().Name()]
	isItem := after.Path() == ""
	switch {
	case after.Node == nil && noun != "":
		return "removes the " + noun + " " + report.Code(after.Name()) + ofTemplate(after, " from")
	case after.Node == nil && isItem && before.Node.Len() == 0:
		return "removes " + show.Quote(before.Node.Value()) + " from " + before.Holder().String()
	case after.Node == nil:
		return "removes " + before.String()
	case before.Node == nil && noun != "":
		return "adds the " + noun + " " + show.Field(after.Name(), after.Node) + ofTemplate(after, " to")
	case before.Node == nil && isItem && after.Node.Get("name").Str() != "":
		return "adds " + after.NewItem()
	case before.Node == nil && isItem:
		return "adds " + value + " to " + after.Holder().String()
	case before.Node == nil && after.Node.IsNull():
		return "adds an empty " + after.String()
	case noun != "":
		return "sets the " + noun + " " + report.Code(after.Name()) + ofTemplate(after, " of") + " to " + value
	}
	return "sets " + after.String() + " to " + value
}

// ofTemplate names the holder of a label, unless that is the object's own metadata.
func ofTemplate(label *place.Place, preposition string) string {
	metadata := label.Holder().Holder()
	if metadata.Name() == "metadata" && metadata.Holder().IsTop() {
		return ""
	}
	return preposition + " " + metadata.String()
}
