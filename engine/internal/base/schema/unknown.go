package schema

import (
	"fmt"
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// mostFieldsListed is the longest list of fields that still helps in a message.
const mostFieldsListed = 10

// otherNames are words for a field that are no misspelling of it.
var otherNames = map[string]string{
	"objectSelector": "selector", "labelSelector": "selector", "labels": "matchLabels", "selector": "objectSelector",
	"validationFailureAction": "failureAction", "validationFailureActionOverrides": "failureActionOverrides",
	"conditions": "preconditions", "preconditions": "conditions", "verbs": "operations", "rules": "ruleNames", "or": "any", "and": "all",
}

// unknownField says where a field belongs or how it is spelt. It also returns the field of the same
// map that the author probably had in mind.
func unknownField(p *place, field yamlnode.Field) (problem report.Problem, meant string) {
	say := func(remedy string) report.Problem {
		return Refusal(CodeUnknownField, field.Key.Range().Or(p.head()),
			fmt.Sprintf("the API server refuses the unknown field %s in %s", report.Code(field.Name), p), remedy+".")
	}
	if name := respelt(p, field); name != "" {
		return say("Write "+report.Code(name)).WithFix("Rename", report.Code(field.Name)+" to "+report.Code(name), rename(p, field, name)...), name
	}
	home, path, found := homeOf(p, field)
	switch {
	case found && home.node.Has(append(path, field.Name)...):
		return say(fmt.Sprintf("It belongs %s, which already has one: merge the two", where(home, path))), ""
	case found:
		if home == p {
			meant = path[0]
		}
		return say("It belongs "+where(home, path)).WithFix("Move", report.Code(field.Name)+" "+where(home, path), move(field.Value, home, path)...), meant
	case field.Name == "labels" && p.shape.At("selector", "matchLabels") != nil:
		problem = say("Labels go under `selector.matchLabels`")
		if p.node.Get("selector") == nil && field.Value.Kind() == yamlnode.Map {
			problem = problem.WithFix("Move", "the labels to `selector.matchLabels`",
				slices.Concat(edit.Rename(field.Value, "selector"), edit.Nest(field.Value, "matchLabels", yamlnode.Object()))...)
		}
		return problem, ""
	case len(p.shape.Fields) <= mostFieldsListed:
		return say("Remove it, or use " + Choice(p.shape.FieldNames())), ""
	}
	return say("Remove it, or make it a comment"), ""
}

// respelt returns the unused field of the same map that the name is a slip for.
func respelt(p *place, field yamlnode.Field) string {
	unused := slices.DeleteFunc(p.shape.FieldNames(), func(name string) bool { return p.node.Get(name) != nil })
	if other := otherNames[field.Name]; slices.Contains(unused, other) {
		return other
	}
	return spelling.Closest(field.Name, unused)
}

func rename(p *place, field yamlnode.Field, name string) []report.Edit {
	edits := edit.Rename(field.Value, name)
	if items := p.shape.Fields[name].Items; items != nil && field.Value.Kind() == yamlnode.String && items.Type == String {
		edits = append(edits, edit.Enlist(field.Value, "")...)
	}
	return edits
}

// homeOf looks for the nearest map that has such a field, and returns it as a path below a place
// that exists. A wrong indentation is the usual cause, so it looks one level down, then up, then further down.
func homeOf(p *place, field yamlnode.Field) (home *place, path []string, found bool) {
	// In `generate` these are the new object's, and not the policy's own.
	if p.shape.Fields["cloneList"] != nil && (field.Name == "spec" || field.Name == "metadata") {
		return p, []string{"data"}, true
	}
	near := below(p, field, 1)
	// A list that is not written is a worse guess than a map above: `preconditions` in `validate` is not meant for a loop.
	if near != nil && (p.shape.At(near...).Items == nil || p.node.Has(near...)) {
		return p, near, true
	}
	if p.shape.Fields["matchLabels"] != nil && field.Value.Kind() == yamlnode.String {
		return p, []string{"matchLabels"}, true
	}
	for above := p.parent; above != nil; above = above.parent {
		if above.shape.fits(field) {
			return above, nil, true
		}
	}
	if near != nil {
		return p, near, true
	}
	if path := below(p, field, 2); path != nil {
		return p, path, true
	}
	return nil, nil, false
}

func (s *Shape) fits(field yamlnode.Field) bool {
	shape := s.Fields[field.Name]
	return shape != nil && (field.Value.IsNull() || shape.Takes(field.Value) || shape.Element().Takes(field.Value))
}

// below returns the path of a given length to a map that has such a field. It prefers one that is
// already written, then one through fewer lists, then the last by name: `any` before `all`.
func below(p *place, field yamlnode.Field, length int) []string {
	var best []string
	bestScore := 0
	var search func(n *yamlnode.Node, shape *Shape, path []string, score int)
	search = func(n *yamlnode.Node, shape *Shape, path []string, score int) {
		if len(path) == length {
			if shape.fits(field) && (best == nil || score >= bestScore) {
				best = slices.Clone(path)
				bestScore = score
			}
			return
		}
		for _, name := range shape.FieldNames() {
			child := n.Get(name)
			next := shape.Fields[name]
			gain := 0
			if child != nil {
				gain += 2
			}
			if next.Items != nil {
				child = child.Child(0)
				gain--
			}
			if name != "status" {
				search(child, next.Element(), append(path, name), score+gain)
			}
		}
	}
	search(p.node, p.shape, nil, 0)
	return best
}

func where(home *place, path []string) string {
	switch {
	case len(path) > 0 && home.shape.At(path...).Items != nil:
		return "in an entry of " + report.Code(strings.Join(path, "."))
	case len(path) > 0:
		return "under " + report.Code(strings.Join(path, "."))
	case home.parent == nil:
		return "at the top level"
	case home.isItem && home.name == "rules":
		return "directly under the rule"
	case home.isItem:
		return "directly in the entry of " + report.Code(home.name)
	}
	return "directly under " + home.String()
}

// move has no answer where the path leads through a list, unless that has one entry or is yet to be written.
func move(n *yamlnode.Node, home *place, path []string) []report.Edit {
	if len(path) == 1 && home.shape.At(path...).Items != nil && home.node.Get(path...) == nil && home.node.Range() == n.Parent().Range() && home.shape.At(path...).Items.Describes(home.node) {
		return edit.Enlist(home.node, path[0]) // the whole map is one entry of that list
	}
	to := home.node
	shape := home.shape
	rest := []string(nil)
	for _, name := range path {
		shape = shape.At(name)
		rest = append(rest, name)
		if shape.Items != nil {
			list := to.Get(rest...)
			if len(list.Items()) != 1 {
				return nil
			}
			to = list.Child(0)
			rest = nil
		}
	}
	if target := to.Get(rest...); target.Has(n.Key().Str()) || !target.IsNull() && target.Kind() != yamlnode.Map {
		return nil
	}
	return edit.Move(n, to, rest...)
}
