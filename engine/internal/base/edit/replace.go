package edit

import (
	"cmp"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Replace gives a node another value. Of a map or a list, it changes only the entries that differ.
func Replace(n *yamlnode.Node, value any) []report.Edit {
	if !n.IsWritten() {
		return nil
	}
	if edits, possible := amend(n, yamlnode.From(value)); possible {
		return edits
	}
	return rewrite(n, yamlnode.From(value))
}

// rewrite writes a value afresh in a node's place. The comments on what lives on go above it.
func rewrite(n, value *yamlnode.Node) []report.Edit { return rewriteLosing(n, value, goneIn(n, value)) }

func rewriteLosing(n, value *yamlnode.Node, lost gone) []report.Edit {
	if n.Parent().IsFlow() || n.IsFlow() && n.Len() > 0 {
		return rewriteAsFlow(n, value, lost)
	}
	if key := n.Key(); key != nil {
		return overwrite(n, key.Range().End().Through(n.FieldRange()), ":"+afterColon(value, indentOf(key)), lost)
	}
	return overwrite(n, n.Range(), leadingSpace(n)+indented(yamlnode.YAML(value), indentOf(n)+leadingSpace(n)), lost)
}

func rewriteAsFlow(n, value *yamlnode.Node, lost gone) []report.Edit {
	return overwrite(n, n.Range(), leadingSpace(n)+flowText(n, value), lost)
}

// overwrite replaces a range of n's field, and puts the comments that were in it in front of the field.
func overwrite(n *yamlnode.Node, at report.Range, text string, lost gone) []report.Edit {
	comments := commentsWithin(n, at, lost)
	if len(comments) == 0 {
		return lost.sweep(one(at, text))
	}
	start := n.FieldRange().Start()
	above := one(start, commentsBefore(n, start, comments, indentOf(cmp.Or(n.Key(), n))))
	return lost.sweep(join(above, one(at, text)))
}

// leadingSpace is needed where nothing follows the colon or the dash yet.
func leadingSpace(n *yamlnode.Node) string {
	if n.Written() == "" {
		return " "
	}
	return ""
}
