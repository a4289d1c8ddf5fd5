package edit

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Remove takes a field's value, with its key, or an item out of its collection. A scalar's comment stays.
func Remove(n *yamlnode.Node) []report.Edit { return remove(n, collectionsAmong(asWritten(n))) }

func remove(n *yamlnode.Node, lost gone) []report.Edit {
	parent := n.Parent()
	siblings := entries(parent)
	i := slices.IndexFunc(siblings, func(sibling *yamlnode.Node) bool { return sibling.Range() == n.Range() })
	if i < 0 {
		return nil
	}
	n = siblings[i]
	hasNext := i+1 < len(siblings) && isOwn(parent, siblings[i+1])
	hasPrevious := i > 0 && isOwn(parent, siblings[i-1])
	switch at := entryRange(n); {
	case len(siblings) > 1 && !parent.IsFlow() && startsLine(n, at):
		return removeLines(n, at, lost)
	case hasNext:
		return spliceBefore(siblings[i+1], siblings[i:i+1], nil, lost)
	case hasPrevious && i == len(siblings)-1:
		return spliceAfter(siblings[i-1], siblings[i:], nil, lost)
	case parent.Kind() == yamlnode.List:
		return rewriteLosing(parent, yamlnode.From(slices.Delete(siblings, i, i+1)), lost)
	}
	return rewriteLosing(parent, parent.Without(parent.Fields()[i].Name), lost)
}

func removeLines(n *yamlnode.Node, at report.Range, lost gone) []report.Edit {
	if len(lost) > 0 {
		at = at.Through(endOfLine(n, max(at.EndLine, lastCommentLine(n))))
	}
	if _, hasLineBelow := n.Line(at.EndLine + 1); !hasLineBelow {
		return lost.sweep(liftLines(n, lost))
	}
	var kept strings.Builder
	for _, comment := range commentsThrough(n, at, lost) {
		kept.WriteString(entryIndent(n) + comment + "\n")
	}
	return one(wholeLines(n, at), kept.String())
}

// Lift is Remove for a field whose value will be written elsewhere, perhaps at the end of its last line.
// All its comments stay.
func Lift(n *yamlnode.Node) []report.Edit {
	if n.IsWritten() && hasOwnLines(n) {
		return liftLines(n, nil)
	}
	return remove(n, nil)
}

// Prune removes n, and then each collection above it that this leaves empty, up to but not including top.
func Prune(n, top *yamlnode.Node) []report.Edit {
	for n.Parent().Len() == 1 && n.Parent().Range() != top.Range() {
		n = n.Parent()
	}
	return Remove(n)
}
