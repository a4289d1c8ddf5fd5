package edit

import (
	"cmp"

	"whymatch/engine/internal/doc"
	"whymatch/engine/report"
)

// Replace gives a node another value. Of a map or a list, it changes only the entries that differ.
func Replace(n *doc.Node, value any) []report.Edit {
	if !n.IsWritten() {
		return nil
	}
	if edits, possible := amend(n, doc.From(value)); possible {
		return edits
	}
	return rewrite(n, doc.From(value))
}

// rewrite writes a value afresh in a node's place. The comments inside the old one go above it.
func rewrite(n, value *doc.Node) []report.Edit {
	if n.Parent().IsFlow() || n.IsFlow() && n.Len() > 0 {
		return rewriteAsFlow(n, value)
	}
	if key := n.Key(); key != nil {
		return overwrite(n, key.Range().End().Through(n.FieldRange()), ":"+afterColon(value, indentOf(key)))
	}
	return overwrite(n, n.Range(), leadingSpace(n)+indented(doc.YAML(value), indentOf(n)+leadingSpace(n)))
}

func rewriteAsFlow(n, value *doc.Node) []report.Edit {
	return overwrite(n, n.Range(), leadingSpace(n)+flowText(n, value))
}

// overwrite replaces a range of n's field, and puts the comments that were in it in front of the field.
func overwrite(n *doc.Node, at report.Range, text string) []report.Edit {
	comments := commentsWithin(n, at)
	if len(comments) == 0 {
		return one(at, text)
	}
	start := n.FieldRange().Start()
	return join(one(start, commentsBefore(n, start, comments, indentOf(cmp.Or(n.Key(), n)))), one(at, text))
}

// leadingSpace is needed where nothing follows the colon or the dash yet.
func leadingSpace(n *doc.Node) string {
	if n.Written() == "" {
		return " "
	}
	return ""
}
