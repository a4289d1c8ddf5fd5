// Package edit changes YAML as text. Layout survives, JSON stays JSON, and a comment goes only with
// the map or list that it is in. A value is anything that yamlnode.From takes.
// Every function returns no edits when its node is not written in a text.
package edit

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Set gives the field at a path below n a value, and adds the maps that are missing on the way.
func Set(n *yamlnode.Node, path []string, value any) []report.Edit {
	for len(path) > 0 && isOwn(n, n.Get(path[0])) && n.Get(path[0]).Key() == keyOf(n, path[0]) {
		n = n.Get(path[0])
		path = path[1:]
	}
	if len(path) == 0 {
		return Replace(n, value)
	}
	// What is left of the path may lead through an alias, which keeps its other fields.
	field := n.Get(path[0]).WithPath(path[1:], value)
	if n.Kind() != yamlnode.Map || n.Len() == 0 {
		return Replace(n, yamlnode.Object(path[0], field))
	}
	if at := aliasAfter(keyOf(n, path[0])); !at.IsZero() && isOwn(n, keyOf(n, path[0])) {
		return one(at, yamlnode.Inline(field))
	}
	return Add(n, path[0], field)
}

func keyOf(n *yamlnode.Node, name string) *yamlnode.Node {
	for _, field := range n.Fields() {
		if field.Name == name {
			return field.Key
		}
	}
	return nil
}

// isOwn reports whether child is written inside parent, and not behind an alias or a merge key.
func isOwn(parent, child *yamlnode.Node) bool {
	return child.IsWritten() && child.Parent().Range() == parent.Range()
}

// asWritten returns what the text has at n's place. A derived node may hold another value, and the
// item of a typed list has fields that are written nowhere.
func asWritten(n *yamlnode.Node) *yamlnode.Node {
	if !n.IsWritten() {
		return n
	}
	at := n.Range()
	candidates := append(entries(n.Parent()), n.Document().Root)
	if i := slices.IndexFunc(candidates, func(read *yamlnode.Node) bool { return read.Range() == at }); i >= 0 {
		n = candidates[i]
	}
	for _, field := range n.Fields() {
		if field.Key == nil {
			n = n.Without(field.Name)
		}
	}
	return n
}

// Rename writes another key for a field's value.
func Rename(n *yamlnode.Node, name string) []report.Edit {
	if !n.Key().IsWritten() {
		return nil
	}
	return one(n.Key().Range(), flowText(n, name))
}

// Add puts a field at the end of a map.
func Add(n *yamlnode.Node, name string, value any) []report.Edit {
	if n.Kind() != yamlnode.Map || n.Len() == 0 {
		return Replace(n, yamlnode.Object(name, value))
	}
	return extend(n, entry{name: &name, value: yamlnode.From(value)})
}

// AddBefore puts a field in front of the field whose value is next.
func AddBefore(next *yamlnode.Node, name string, value any) []report.Edit {
	if !next.Key().IsWritten() {
		return nil
	}
	return spliceBefore(next, nil, []entry{{name: &name, value: yamlnode.From(value)}}, nil)
}

// Append puts an item at the end of a list.
func Append(n *yamlnode.Node, value any) []report.Edit {
	if n.Kind() != yamlnode.List || n.Len() == 0 {
		return Replace(n, []any{value})
	}
	return extend(n, entry{value: yamlnode.From(value)})
}

// AddLine is Add for a field that is already written out on one line, at the end of a map that has some.
// It costs far less, for a fix that is offered on most policies.
func AddLine(n *yamlnode.Node, field string) []report.Edit {
	switch {
	case isJSON(n):
		read := yamlnode.Read(n.Range().Source, field).Objects[0].Fields()[0]
		return Add(n, read.Name, read.Value)
	case n.IsFlow():
		return extendFlow(n, field)
	}
	return extendBlock(n, field)
}

// extend adds an entry to a collection that has some, in the collection's own style.
func extend(n *yamlnode.Node, added entry) []report.Edit {
	if n.IsFlow() {
		return extendFlow(n, added.flowText(lastEntry(n)))
	}
	return extendBlock(n, added.blockText())
}

func extendFlow(n *yamlnode.Node, text string) []report.Edit {
	if last := lastEntry(n); isOwn(n, last) {
		return one(last.FieldRange().End(), separator(last)+text)
	}
	if !n.IsWritten() {
		return nil
	}
	written := n.Written()
	return one(n.Range(), strings.TrimRight(written[:len(written)-1], ", ")+", "+text+written[len(written)-1:])
}

func extendBlock(n *yamlnode.Node, text string) []report.Edit {
	if !n.IsWritten() {
		return nil
	}
	return one(endOfLine(n, n.Range().EndLine), indented("\n"+text, indentOf(n)))
}

func lastEntry(n *yamlnode.Node) *yamlnode.Node {
	if all := entries(asWritten(n)); len(all) > 0 {
		return all[len(all)-1]
	}
	return nil
}

func entries(n *yamlnode.Node) []*yamlnode.Node {
	values := slices.Clone(n.Items())
	for _, field := range n.Fields() {
		values = append(values, field.Value)
	}
	return values
}

// AppendDocument adds a document at the end of a text.
func AppendDocument(source report.Source, text string, value any) []report.Edit {
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	end := report.Range{Source: source, Line: strings.Count(text, "\n") + 1, Column: report.Width(lastLine) + 1}.Start()
	var added string
	switch {
	case strings.TrimSpace(text) == "":
		added = yamlnode.YAML(value)
	case isJSONStream(text):
		added = compactJSON.text(yamlnode.From(value))
	default:
		added = "---\n" + yamlnode.YAML(value)
	}
	if lastLine != "" {
		added = "\n" + added
	}
	return one(end, added+"\n")
}

func one(at report.Range, text string) []report.Edit { return []report.Edit{{Range: at, Text: text}} }

// join puts edits in order, and makes one of any that touch, since their order would be open to doubt.
func join(groups ...[]report.Edit) []report.Edit {
	edits := slices.Concat(groups...)
	collect.Sort(edits, func(a, b report.Edit) int {
		return cmp.Or(comparePlaces(a.Start(), b.Start()), comparePlaces(a.End(), b.End()))
	})
	var joined []report.Edit
	for _, next := range edits {
		if last := len(joined) - 1; last >= 0 && joined[last].End() == next.Start() {
			joined[last] = report.Edit{Range: joined[last].Through(next.Range), Text: joined[last].Text + next.Text}
		} else {
			joined = append(joined, next)
		}
	}
	return joined
}
