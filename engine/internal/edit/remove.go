package edit

import (
	"slices"
	"strings"

	"whymatch/engine/internal/doc"
	"whymatch/engine/report"
)

// Remove takes a field's value, with its key, or an item out of its collection. Its comments stay.
func Remove(n *doc.Node) []report.Edit {
	parent := n.Parent()
	siblings := entries(parent)
	i := slices.IndexFunc(siblings, func(sibling *doc.Node) bool { return sibling.Range() == n.Range() })
	if i < 0 {
		return nil
	}
	n = siblings[i]
	hasNext := i+1 < len(siblings) && isOwn(parent, siblings[i+1])
	hasPrevious := i > 0 && isOwn(parent, siblings[i-1])
	switch at := entryRange(n); {
	case len(siblings) > 1 && !parent.IsFlow() && startsLine(n, at):
		return removeLines(n, at)
	case hasNext:
		return spliceBefore(siblings[i+1], siblings[i:i+1], nil)
	case hasPrevious && i == len(siblings)-1:
		return spliceAfter(siblings[i-1], siblings[i:], nil)
	case parent.Kind() == doc.List:
		return rewrite(parent, doc.From(slices.Delete(siblings, i, i+1)))
	}
	return rewrite(parent, parent.Without(parent.Fields()[i].Name))
}

func removeLines(n *doc.Node, at report.Range) []report.Edit {
	if _, hasLineBelow := n.Line(at.EndLine + 1); !hasLineBelow {
		return liftLines(n)
	}
	var kept strings.Builder
	for _, comment := range commentsThrough(n, at) {
		kept.WriteString(entryIndent(n) + comment + "\n")
	}
	return one(wholeLines(n, at), kept.String())
}

// Lift is Remove for a field whose value will be written elsewhere, perhaps at the end of its last line.
func Lift(n *doc.Node) []report.Edit {
	if n.IsWritten() && hasOwnLines(n) {
		return liftLines(n)
	}
	return Remove(n)
}

// Prune removes n, and then each collection above it that this leaves empty, up to but not including top.
func Prune(n, top *doc.Node) []report.Edit {
	for n.Parent().Len() == 1 && n.Parent().Range() != top.Range() {
		n = n.Parent()
	}
	return Remove(n)
}
