// Package edit changes YAML as text, so that comments and layout survive. A value is anything that
// doc.From takes. Every function returns no edits when its node is not written in a text.
package edit

import (
	"slices"
	"strings"

	"whymatch/engine/internal/doc"
	"whymatch/engine/report"
)

// Set gives the field at a path below n a value, and adds the maps that are missing on the way.
func Set(n *doc.Node, path []string, value any) []report.Edit {
	for len(path) > 0 && isOwn(n, n.Get(path[0])) && n.Get(path[0]).Key() == keyOf(n, path[0]) {
		n, path = n.Get(path[0]), path[1:]
	}
	if len(path) == 0 {
		return Replace(n, value)
	}
	// What is left of the path may lead through an alias, which keeps its other fields.
	field := setIn(n.Get(path[0]), path[1:], value)
	if n.Kind() != doc.Map || n.Len() == 0 {
		return Replace(n, doc.Object(path[0], field))
	}
	if at := aliasAfter(keyOf(n, path[0])); !at.IsZero() && isOwn(n, keyOf(n, path[0])) {
		return one(at, doc.Inline(field))
	}
	return Add(n, path[0], field)
}

func keyOf(n *doc.Node, name string) *doc.Node {
	for _, field := range n.Fields() {
		if field.Name == name {
			return field.Key
		}
	}
	return nil
}

func setIn(n *doc.Node, path []string, value any) *doc.Node {
	if len(path) == 0 {
		return doc.From(value)
	}
	return n.With(path[0], setIn(n.Get(path[0]), path[1:], value))
}

// isOwn reports whether child is written inside parent, and not behind an alias or a merge key.
func isOwn(parent, child *doc.Node) bool {
	return child.IsWritten() && child.Parent().Range() == parent.Range()
}

// Replace writes another value in a node's place.
func Replace(n *doc.Node, value any) []report.Edit {
	if !n.IsWritten() {
		return nil
	}
	replacement := doc.From(value)
	if n.Parent().IsFlow() || n.IsFlow() && n.Len() > 0 {
		return one(n.Range(), leadingSpace(n)+doc.Inline(replacement))
	}
	if key := n.Key(); key != nil {
		return one(key.Range().End().Through(n.FieldRange()), ":"+afterColon(replacement, indentOf(key)))
	}
	return one(n.Range(), leadingSpace(n)+indented(doc.YAML(replacement), indentOf(n)+leadingSpace(n)))
}

// leadingSpace is needed where nothing follows the colon or the dash yet.
func leadingSpace(n *doc.Node) string {
	if n.Written() == "" {
		return " "
	}
	return ""
}

// Rename writes another key for a field's value.
func Rename(n *doc.Node, name string) []report.Edit {
	if !n.Key().IsWritten() {
		return nil
	}
	return one(n.Key().Range(), doc.Inline(name))
}

// Add puts a field at the end of a map.
func Add(n *doc.Node, name string, value any) []report.Edit {
	if n.Kind() != doc.Map || n.Len() == 0 {
		return Replace(n, doc.Object(name, value))
	}
	return extend(n, doc.Inline(name)+": "+doc.Inline(value), doc.YAML(doc.Object(name, value)))
}

// AddBefore puts a field in front of the field whose value is next.
func AddBefore(next *doc.Node, name string, value any) []report.Edit {
	key := next.Key()
	switch {
	case !key.IsWritten():
		return nil
	case next.Parent().IsFlow():
		return one(key.Range().Start(), doc.Inline(name)+": "+doc.Inline(value)+", ")
	}
	return one(key.Range().Start(), indented(doc.YAML(doc.Object(name, value))+"\n", indentOf(key)))
}

// Append puts an item at the end of a list.
func Append(n *doc.Node, value any) []report.Edit {
	if n.Kind() != doc.List || n.Len() == 0 {
		return Replace(n, []any{value})
	}
	return extend(n, doc.Inline(value), "- "+indented(doc.YAML(value), "  "))
}

// extend adds an entry to a collection that has some, in the collection's own style.
func extend(n *doc.Node, inline, block string) []report.Edit {
	switch {
	case !n.IsWritten():
		return nil
	case n.IsFlow():
		written := n.Written()
		if last := entries(n); len(last) > 0 && isOwn(n, last[len(last)-1]) {
			return one(last[len(last)-1].FieldRange().End(), ", "+inline)
		}
		return one(n.Range(), strings.TrimRight(written[:len(written)-1], ", ")+", "+inline+written[len(written)-1:])
	}
	return one(endOfLine(n, n.Range().EndLine), indented("\n"+block, indentOf(n)))
}

func entries(n *doc.Node) []*doc.Node {
	values := slices.Clone(n.Items())
	for _, field := range n.Fields() {
		values = append(values, field.Value)
	}
	return values
}

// Remove takes a field's value, with its key, or an item out of its collection.
func Remove(n *doc.Node) []report.Edit {
	parent := n.Parent()
	siblings := entries(parent)
	i := slices.IndexFunc(siblings, func(sibling *doc.Node) bool { return sibling.Range() == n.Range() })
	switch {
	case i < 0:
		return nil
	case len(siblings) == 1 && parent.Kind() == doc.List:
		return Replace(parent, []any{})
	case len(siblings) == 1:
		return Replace(parent, doc.Object())
	case parent.IsFlow() && i > 0:
		return one(siblings[i-1].FieldRange().End().Through(n.FieldRange()), "")
	}
	at := n.FieldRange()
	if parent.Kind() == doc.List && !parent.IsFlow() {
		at = withDash(n)
	}
	if i == 0 && (parent.IsFlow() || !startsLine(n, at)) {
		next := siblings[1].FieldRange()
		if parent.Kind() == doc.List && !parent.IsFlow() {
			next = withDash(siblings[1])
		}
		return one(at.Through(next.Start()), "")
	}
	return one(wholeLines(n, at), "")
}

// Prune removes n, and then each collection above it that this leaves empty, up to but not including top.
func Prune(n, top *doc.Node) []report.Edit {
	for n.Parent().Len() == 1 && n.Parent().Range() != top.Range() {
		n = n.Parent()
	}
	return Remove(n)
}

// AppendDocument adds a document at the end of a text.
func AppendDocument(source report.Source, text string, value any) []report.Edit {
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	end := report.Range{Source: source, Line: strings.Count(text, "\n") + 1, Column: width(lastLine) + 1}.Start()
	separator := ""
	if strings.TrimSpace(text) != "" {
		separator = "---\n"
	}
	if lastLine != "" {
		separator = "\n" + separator
	}
	return one(end, separator+doc.YAML(value)+"\n")
}

// Nest moves a map under a new key, below the given fields, and keeps its text as it is.
func Nest(n *doc.Node, name string, above *doc.Node) []report.Edit {
	if !n.IsWritten() {
		return nil
	}
	at := n.Range()
	if n.IsFlow() {
		fields := doc.Inline(above.With(name, nil))
		return append(one(at.Start(), strings.TrimSuffix(fields, "null}")), one(at.End(), "}")...)
	}
	head := strings.TrimSuffix(doc.YAML(above.With(name, nil)), " null")
	edits := one(at.Start(), indented(head+"\n  ", indentOf(n)))
	for line := at.Line + 1; line <= at.EndLine; line++ {
		if text, _ := n.Line(line); text != "" {
			edits = append(edits, one(report.Range{Source: at.Source, Line: line, Column: 1}.Start(), "  ")...)
		}
	}
	return edits
}

func one(at report.Range, text string) []report.Edit { return []report.Edit{{Range: at, Text: text}} }
