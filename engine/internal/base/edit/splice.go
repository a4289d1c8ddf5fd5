package edit

import (
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// entry is a field or an item that is yet to be written.
type entry struct {
	name  *string // nil for an item
	value *yamlnode.Node
}

func (e entry) flowText(beside *yamlnode.Node) string {
	if e.name == nil {
		return flowText(beside, e.value)
	}
	return flowText(beside, *e.name) + spacingOf(beside).colon + flowText(beside, e.value)
}

func (e entry) blockText() string {
	if e.name == nil {
		return "- " + indented(yamlnode.YAML(e.value), "  ")
	}
	return yamlnode.YAML(yamlnode.Object(*e.name, e.value))
}

// spliceBefore takes out the entries that stand just before next, and writes others there.
func spliceBefore(next *yamlnode.Node, dropped []*yamlnode.Node, added []entry, lost gone) []report.Edit {
	if len(dropped)+len(added) == 0 {
		return nil
	}
	at := entryRange(next).Start()
	indent := entryIndent(next)
	if len(dropped) > 0 {
		at = entryRange(dropped[0]).Through(at)
	}
	var text strings.Builder
	text.WriteString(commentsBefore(next, at, commentsWithin(next.Parent(), at, lost), indent))
	for _, e := range added {
		if next.Parent().IsFlow() {
			text.WriteString(e.flowText(next) + separator(next))
		} else {
			text.WriteString(indented(e.blockText()+"\n", indent))
		}
	}
	return one(at, text.String())
}

// spliceAfter takes out the entries that follow previous, and writes others there.
func spliceAfter(previous *yamlnode.Node, dropped []*yamlnode.Node, added []entry, lost gone) []report.Edit {
	if len(dropped)+len(added) == 0 {
		return nil
	}
	if previous.Parent().IsFlow() {
		return lost.sweep(spliceFlowAfter(previous, dropped, added, lost))
	}
	var edits []report.Edit
	for _, e := range added {
		edits = append(edits, one(endOfLine(previous, previous.FieldRange().EndLine), indented("\n"+e.blockText(), entryIndent(previous)))...)
	}
	for _, n := range dropped {
		edits = append(edits, liftLines(n, lost)...)
	}
	return lost.sweep(edits)
}

func spliceFlowAfter(previous *yamlnode.Node, dropped []*yamlnode.Node, added []entry, lost gone) []report.Edit {
	at := previous.FieldRange().End()
	indent := entryIndent(previous)
	if len(dropped) > 0 {
		at = at.Through(dropped[len(dropped)-1].FieldRange())
	}
	var text string
	for _, e := range added {
		text += separator(previous) + e.flowText(previous)
	}
	comments := commentsWithin(previous.Parent(), at, lost)
	if len(comments) == 0 {
		return one(at, text)
	}
	text += " " + comments[0] + commentsAfter(comments[1:], indent)
	if !endsLine(previous, at) {
		text += "\n" + indent
	}
	return one(at, text)
}

// hasOwnLines reports whether an entry of a block collection can be taken out by removing lines.
func hasOwnLines(n *yamlnode.Node) bool {
	at := entryRange(n)
	_, hasLineAbove := n.Line(at.Line - 1)
	return !n.Parent().IsFlow() && n.Parent().Len() > 1 && startsLine(n, at) && hasLineAbove
}

// ownLines takes the line break before an entry and leaves the one after it, so that text can be
// added at the end of its last line.
func ownLines(n *yamlnode.Node) report.Range {
	at := entryRange(n)
	return endOfLine(n, at.Line-1).Through(endOfLine(n, at.EndLine))
}

// liftLines removes an entry's lines, and leaves the comments that are not lost.
func liftLines(n *yamlnode.Node, lost gone) []report.Edit {
	return one(ownLines(n), commentsAfter(commentsThrough(n, entryRange(n), lost), entryIndent(n)))
}
