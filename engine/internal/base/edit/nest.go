package edit

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Nest moves a collection under a new key, below the given fields, and keeps its text as it is.
func Nest(n *yamlnode.Node, name string, above *yamlnode.Node) []report.Edit {
	return Wrap(n, above.With(name, n), name)
}

// Wrap replaces a collection with a map in which it lives on at a path. Its text moves there, and
// changes only where the value at that path differs.
func Wrap(n, outer *yamlnode.Node, path ...string) []report.Edit {
	if !n.IsWritten() {
		return nil
	}
	inner, possible := amend(n, outer.Get(path...))
	if !possible {
		return rewriteLosing(n, outer, goneIn(n, outer.Get(path...)))
	}
	return surround(n, func(hole *yamlnode.Node) *yamlnode.Node { return outer.WithPath(path, hole) }, inner)
}

// surround writes around a collection what stands around the hole of a value. The edits inside it move along.
func surround(n *yamlnode.Node, around func(hole *yamlnode.Node) *yamlnode.Node, inner []report.Edit) []report.Edit {
	write := func(hole int) string {
		if n.IsFlow() {
			return flowText(n, around(yamlnode.From(hole)))
		}
		return indented(yamlnode.YAML(around(yamlnode.From(hole))), indentOf(n))
	}
	before, after := splitAtDifference(write(0), write(1))
	at := n.Range()
	shift := ""
	if lineBreak := strings.LastIndexByte(before, '\n'); lineBreak >= 0 {
		lastLine := before[lineBreak+1:]
		shift = lastLine[:len(lastLine)-len(strings.TrimLeft(lastLine, " \t"))]
		if n.IsFlow() {
			shift = strings.TrimPrefix(shift, margin(n, n.FieldRange().Line))
		} else {
			shift = strings.TrimPrefix(shift, indentOf(n))
		}
	}
	if !n.IsFlow() {
		at = throughLine(n, at)
		shift += "  "
		before = strings.TrimSuffix(before, " ") + "\n" + indentOf(n) + shift
	}
	if last := len(inner) - 1; last >= 0 && comparePlaces(at.End(), inner[last].End()) < 0 {
		at = at.Through(inner[last].Range) // it removes comments below the collection
	}
	shifted := slices.Clone(inner)
	for i := range shifted {
		shifted[i].Text = indented(shifted[i].Text, shift)
	}
	return join(one(at.Start(), before), shiftLines(n, shift, inner), shifted, one(at.End(), after))
}

// splitAtDifference returns what two texts share before and after the one byte in which they differ.
func splitAtDifference(a, b string) (before, after string) {
	i := 0
	for a[i] == b[i] {
		i++
	}
	return a[:i], a[i+1:]
}

// shiftLines indents a node's lines after the first, except those whose start another edit replaces.
func shiftLines(n *yamlnode.Node, shift string, others []report.Edit) (edits []report.Edit) {
	at := n.Range()
	for line := at.Line + 1; line <= at.EndLine && shift != ""; line++ {
		isReplaced := slices.ContainsFunc(others, func(e report.Edit) bool { return e.Line < line && line <= e.EndLine })
		if text, _ := n.Line(line); text != "" && !isReplaced {
			edits = append(edits, one(report.Range{Source: at.Source, Line: line, Column: 1}.Start(), shift)...)
		}
	}
	return edits
}
