package edit

import (
	"math"
	"slices"
	"strings"

	"whymatch/engine/internal/doc"
	"whymatch/engine/report"
)

// Move takes a field out of its map and puts it in the map at a path below another node, adding the
// maps that are missing on the way. Between block maps the text moves as typed, with its comments.
func Move(n, to *doc.Node, path ...string) []report.Edit {
	if !n.Key().IsWritten() || !to.IsWritten() {
		return nil
	}
	for len(path) > 0 && isOwn(to, to.Get(path[0])) {
		to, path = to.Get(path[0]), path[1:]
	}
	inPlace := to.Range() == n.Parent().Range()
	switch {
	case len(path) > 0 && to.Get(path[0]) != nil: // behind an alias
		return nil
	case inPlace && to.IsFlow():
		field := doc.Inline(setIn(nil, append(path, n.Key().Str()), n))
		return one(n.FieldRange(), field[1:len(field)-1])
	case inPlace:
		return one(throughLine(n), indented(under(path, fieldText(n)), indentOf(n.Key())))
	case n.Parent().IsFlow() || to.IsFlow() || to.Kind() != doc.Map:
		return join(Lift(n), Set(to, append(path, n.Key().Str()), n))
	}
	return join(cut(n), extend(to, "", under(path, fieldText(n))))
}

// Enlist makes a value the only item of a list, and keeps its text. With a name, the list goes
// under that key in a map that takes the value's place.
func Enlist(n *doc.Node, name string) []report.Edit {
	if !n.IsWritten() {
		return nil
	}
	at := n.Range()
	if n.Kind() != doc.Map || n.IsFlow() {
		before, text, after := "[", n.Written(), "]"
		if n.Kind() != doc.Map {
			text = doc.Inline(n)
		}
		if name != "" {
			before, after = "{"+name+": [", "]}"
		}
		return one(at, before+text+after)
	}
	head := "- "
	if name != "" {
		head = name + ":\n" + indentOf(n) + head
	}
	edits := one(at.Start(), head)
	for line := at.Line + 1; line <= at.EndLine; line++ {
		if text, _ := n.Line(line); text != "" {
			edits = append(edits, one(report.Range{Source: at.Source, Line: line, Column: 1}.Start(), "  ")...)
		}
	}
	return edits
}

// AddLine is Add for a field that is already written out on one line, at the end of a map that has some.
// It costs far less, for a fix that is offered on most policies.
func AddLine(n *doc.Node, field string) []report.Edit { return extend(n, field, field) }

// JoinToPrevious makes one item of two maps in a block list, by taking away the dash of the second.
func JoinToPrevious(item *doc.Node) []report.Edit {
	items := item.Parent().Items()
	i := slices.IndexFunc(items, func(sibling *doc.Node) bool { return sibling.Range() == item.Range() })
	if i < 1 || item.IsFlow() || items[i-1].IsFlow() || item.Range().Column != items[i-1].Range().Column {
		return nil
	}
	dash := withDash(item).Start()
	dash.EndColumn++
	return one(dash, " ")
}

// throughLine is a field's range with the rest of its last line, where a comment may be.
func throughLine(n *doc.Node) report.Range {
	at := n.FieldRange()
	return at.Through(endOfLine(n, at.EndLine))
}

// fieldText returns a block map's field as typed, without its indentation.
func fieldText(n *doc.Node) string {
	at, indent := n.FieldRange(), indentOf(n.Key())
	var lines []string
	for number := at.Line; number <= at.EndLine; number++ {
		line, _ := n.Line(number)
		if number == at.Line {
			lines = append(lines, line[report.Offset(line, 1, at.Column):])
		} else {
			lines = append(lines, strings.TrimPrefix(line, indent))
		}
	}
	return strings.Join(lines, "\n")
}

func under(path []string, block string) string {
	if len(path) == 0 {
		return block
	}
	return doc.Inline(path[0]) + indented(":\n"+under(path[1:], block), "  ")
}

// cut removes a field and leaves the line break after it, so that text can be added at the end of its line.
func cut(n *doc.Node) []report.Edit {
	at := throughLine(n)
	if n.Parent().IsFlow() || n.Parent().Len() == 1 || !startsLine(n, at) {
		return Remove(n)
	}
	return one(endOfLine(n, at.Line-1).Through(at), "")
}

// Lift removes a field whose value will be written elsewhere, and leaves its comments behind.
func Lift(n *doc.Node) []report.Edit {
	edits := cut(n)
	if at := throughLine(n); len(edits) == 1 && edits[0].End() == at.End() && edits[0].Text == "" {
		for _, comment := range comments(n) {
			edits[0].Text += "\n" + indentOf(n.Key()) + comment
		}
	}
	return edits
}

// comments returns what stands after a `#` on the lines of a field, outside its keys and scalars.
func comments(n *doc.Node) []string {
	taken := map[int]int{} // by line, the column up to which there are keys and scalars
	n.Walk(func(part *doc.Node) {
		at := part.FieldRange()
		if part.Len() > 0 {
			at = part.Key().Range()
		}
		for line := at.Line; line < at.EndLine; line++ {
			taken[line] = math.MaxInt
		}
		taken[at.EndLine] = max(taken[at.EndLine], at.EndColumn)
	})
	var found []string
	for at, number := n.FieldRange(), n.FieldRange().Line; number <= at.EndLine; number++ {
		line, _ := n.Line(number)
		if _, comment, ok := strings.Cut(line[report.Offset(line, 1, taken[number]):], "#"); ok {
			found = append(found, "#"+comment)
		}
	}
	return found
}

// join makes one edit of two that touch, since their order would be open to doubt.
func join(a, b []report.Edit) []report.Edit {
	switch {
	case len(a) != 1 || len(b) != 1:
		return nil
	case a[0].End() == b[0].Start():
		return one(a[0].Through(b[0].Range), a[0].Text+b[0].Text)
	case b[0].End() == a[0].Start():
		return one(b[0].Through(a[0].Range), b[0].Text+a[0].Text)
	}
	return append(a, b...)
}
