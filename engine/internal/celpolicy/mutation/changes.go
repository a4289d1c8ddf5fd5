package mutation

import (
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

const (
	mostChanges = 24 // in a trace
	mostQuoted  = 3  // in a sentence
)

// changes says how one object differs from another.
type changes struct {
	count int
	// phrases and steps tell of the first ones.
	phrases []string
	steps   []report.Step
	// fallback is the place of a change that has none in the policy, such as a removal.
	fallback report.Range
}

func describeChanges(before, after *yamlnode.Node, fallback report.Range) *changes {
	c := &changes{fallback: fallback}
	if change := yamlnode.Compare(before, after); change != nil {
		c.walk(change, spot{})
	}
	return c
}

// String goes on from a subject: "adds the label `a: b` and makes one more change".
func (c *changes) String() string {
	phrases := slices.Clone(c.phrases[:min(c.count, mostQuoted)])
	switch more := c.count - len(phrases); {
	case more == 1:
		phrases = append(phrases, "makes one more change")
	case more > 1:
		phrases = append(phrases, "makes "+strconv.Itoa(more)+" more changes")
	}
	return report.Join(phrases, "and")
}

// place is that of the change, if there is only one.
func (c *changes) place(otherwise report.Range) report.Range {
	if c.count == 1 {
		return c.steps[0].Want.At
	}
	return otherwise
}

func (c *changes) walk(change *yamlnode.Change, at spot) {
	before, after := change.Before, change.After
	switch {
	case change.Inside != nil:
		for _, inner := range change.Inside {
			c.walk(inner, at.enter(inner))
		}
	case before.IsNull() && after.Kind() == yamlnode.Map && after.Len() > 0 && len(at.path) > 0:
		c.walk(yamlnode.Compare(yamlnode.Object(), after), at)
	case before.IsNull() && after.Child(0).Kind() == yamlnode.Map:
		c.walk(yamlnode.CompareItems(yamlnode.From([]any{}), after), at)
	case before.Kind() == yamlnode.List && after.Kind() == yamlnode.List:
		if unordered := yamlnode.CompareItems(before, after); unordered != nil {
			c.walk(unordered, at)
		}
		c.add(change, "changes the order of "+at.String())
	default:
		c.add(change, at.phrase(before, after))
	}
}

func (c *changes) add(change *yamlnode.Change, phrase string) {
	c.count++
	if c.count > mostChanges {
		return
	}
	step := report.Step{Kind: report.StepChange, Verdict: report.Yes, Decisive: true, Text: "it " + phrase, Want: report.Value{At: c.fallback}}
	if change.After.Source() == report.SourcePolicy && change.After.Origin() == nil {
		step.Want.At = change.After.HeadRange()
	}
	step.Got.At = change.Before.HeadRange()
	c.phrases = append(c.phrases, phrase)
	c.steps = append(c.steps, step)
}

// spot is a place in an object, as a sentence names it.
type spot struct {
	// owner is the innermost list item that is or holds the place, and path leads on from there.
	owner string
	path  []string
	// list is set for an item.
	list *spot
}

func (s spot) enter(change *yamlnode.Change) spot {
	index, isItem := change.Key.(int)
	if !isItem {
		return spot{owner: s.owner, path: append(slices.Clip(s.path), change.Key.(string))}
	}
	item := change.After
	if item == nil {
		item = change.Before
	}
	name := item.Get("name").Str()
	switch noun := kube.Nouns[s.last(0)]; {
	case name == "":
		return spot{owner: "item " + strconv.Itoa(index+1) + " of " + s.String(), list: &s}
	case noun == "":
		return spot{owner: "the item " + report.Code(name) + " of " + s.String(), list: &s}
	case s.owner == "":
		return spot{owner: "the " + noun + " " + report.Code(name), list: &s}
	default:
		return spot{owner: "the " + noun + " " + report.Code(name) + " in " + s.owner, list: &s}
	}
}

// last returns the key that is so many steps from the end, or "".
func (s spot) last(back int) string {
	if back >= len(s.path) {
		return ""
	}
	return s.path[len(s.path)-1-back]
}

func (s spot) String() string {
	path := report.Code(strings.Join(s.path, "."))
	switch {
	case s.owner == "":
		return path
	case len(s.path) == 0:
		return s.owner
	}
	return path + " of " + s.owner
}

func (s spot) phrase(before, after *yamlnode.Node) string {
	if holder := s.last(1); holder == "labels" || holder == "annotations" {
		return s.phraseLabel(before, after)
	}
	switch {
	case after == nil && s.list != nil && before.Len() == 0:
		return "removes " + quote(before) + " from " + s.list.String()
	case after == nil:
		return "removes " + s.String()
	case before == nil && s.list == nil && after.IsNull():
		return "adds an empty " + s.String()
	case before == nil && s.list != nil && after.Get("name").Str() != "":
		return "adds " + s.String()
	case before == nil && s.list != nil:
		return "adds " + quote(after) + " to " + s.list.String()
	}
	return "sets " + s.String() + " to " + quote(after)
}

func (s spot) phraseLabel(before, after *yamlnode.Node) string {
	noun := "the " + kube.Nouns[s.last(1)] + " "
	where := ""
	if len(s.path) > 3 || s.owner != "" {
		where = " in " + spot{owner: s.owner, path: s.path[:len(s.path)-2]}.String()
	}
	switch {
	case after == nil:
		return "removes " + noun + report.Code(s.last(0)) + where
	case before == nil:
		return "adds " + noun + report.Code(s.last(0)+": "+show(after)) + where
	}
	return "sets " + noun + report.Code(s.last(0)) + where + " to " + quote(after)
}

func quote(value *yamlnode.Node) string { return report.Code(show(value)) }

func show(value *yamlnode.Node) string {
	if value.Str() != "" {
		return value.Str()
	}
	return yamlnode.Inline(value)
}
