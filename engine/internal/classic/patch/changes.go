package patch

import (
	"strconv"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/report"
)

const (
	mostChanges = 24 // in a trace
	mostQuoted  = 3  // in a sentence
)

// Changes says how a mutation has changed an object: in a clause, and in a step for each of the
// first changes. A change that has no place in the policy, such as a removal, gets the fallback.
func Changes(before, after *yamlnode.Node, fallback report.Range) (clause string, steps []report.Step) {
	list := changeList{fallback: fallback}
	if change := yamlnode.Compare(before, after); change != nil {
		list.walk(change, pattern.Object(before), pattern.Object(after))
	}
	phrases := list.phrases[:min(len(list.phrases), mostQuoted)]
	switch more := list.count - len(phrases); {
	case list.count == 0:
		return "it writes the same values again, which Kyverno counts as a change", nil
	case more == 1:
		phrases = append(phrases, "makes one more change")
	case more > 1:
		phrases = append(phrases, "makes "+strconv.Itoa(more)+" more changes")
	}
	return "it " + report.Join(phrases, "and"), list.steps
}

type changeList struct {
	fallback report.Range
	count    int
	phrases  []string
	steps    []report.Step
}

func (l *changeList) walk(change *yamlnode.Change, before, after *pattern.Place) {
	for _, inner := range change.Inside {
		l.walk(inner, enter(before, inner.Key).Holding(inner.Before), enter(after, inner.Key).Holding(inner.After))
	}
	switch {
	case change.Inside != nil:
	case change.Before == nil && change.After.Kind() == yamlnode.Map && change.After.Len() > 0 && after.Path() != "":
		for _, field := range change.After.Fields() {
			l.walk(&yamlnode.Change{After: field.Value}, before.Field(field.Name), after.Field(field.Name))
		}
	case change.Before == nil && change.After.Child(0).Kind() == yamlnode.Map:
		for i := range change.After.Items() {
			l.add(before.Item(i), after.Item(i))
		}
	case change.Before.Kind() == yamlnode.List && change.After.Kind() == yamlnode.List:
		l.walkReordered(before, after)
	default:
		l.add(before, after)
	}
}

func enter(at *pattern.Place, key any) *pattern.Place {
	if index, isIndex := key.(int); isIndex {
		return at.Item(index)
	}
	return at.Field(key.(string))
}

// walkReordered tells the changes of a list apart from its new order.
func (l *changeList) walkReordered(before, after *pattern.Place) {
	if change := yamlnode.CompareItems(before.Node, after.Node); change != nil {
		l.walk(change, before, after)
	}
	l.record(before, after, func() string { return "changes the order of " + after.String() })
}

func (l *changeList) add(before, after *pattern.Place) {
	l.record(before, after, func() string { return phrase(before, after) })
}

func (l *changeList) record(before, after *pattern.Place, phrase func() string) {
	l.count++
	if l.count > mostChanges {
		return
	}
	text := phrase()
	want := report.Value{At: l.fallback}
	if written := after.Node; written.Source() == report.SourcePolicy && written.Origin() == nil {
		want.At = written.FieldRange()
	}
	l.phrases = append(l.phrases, text)
	l.steps = append(l.steps, report.Step{Kind: report.StepChange, Verdict: report.Yes, Decisive: true, Text: "it " + text, Want: want, Got: before.Got()})
}

var mapNouns = map[string]string{"labels": "label", "annotations": "annotation"}

func phrase(before, after *pattern.Place) string {
	value := jmespath.Quote(after.Node.Value())
	noun := mapNouns[after.Holder().Name()]
	isItem := after.Path() == ""
	switch {
	case after.Node == nil && noun != "":
		return "removes the " + noun + " " + report.Code(after.Name()) + ofTemplate(after, " from")
	case after.Node == nil && isItem && !isCollection(before.Node):
		return "removes " + jmespath.Quote(before.Node.Value()) + " from " + before.Holder().String()
	case after.Node == nil:
		return "removes " + before.String()
	case before.Node == nil && noun != "":
		return "adds the " + noun + " " + pattern.Quote(after.Name(), after.Node) + ofTemplate(after, " to")
	case before.Node == nil && isItem && after.Node.Get("name").Str() != "":
		return "adds " + after.NewItem()
	case before.Node == nil && isItem:
		return "adds " + value + " to " + after.Holder().String()
	case noun != "":
		return "sets the " + noun + " " + report.Code(after.Name()) + ofTemplate(after, " of") + " to " + value
	}
	return "sets " + after.String() + " to " + value
}

// ofTemplate names the holder of a label, unless that is the object's own metadata.
func ofTemplate(label *pattern.Place, preposition string) string {
	metadata := label.Holder().Holder()
	if metadata.Name() == "metadata" && metadata.Holder().IsTop() {
		return ""
	}
	return preposition + " " + metadata.String()
}
