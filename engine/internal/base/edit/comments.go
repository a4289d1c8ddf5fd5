package edit

import (
	"math"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// commentsWithin returns the comments to write again when a range is replaced. scope holds all its keys and scalars.
func commentsWithin(scope *yamlnode.Node, at report.Range, lost gone) []string {
	return commentsOn(scope, at, at.EndLine-1, lost)
}

// commentsThrough also returns the comment that follows the range on its last line.
func commentsThrough(scope *yamlnode.Node, at report.Range, lost gone) []string {
	return commentsOn(scope, at, at.EndLine, lost)
}

func commentsOn(scope *yamlnode.Node, from report.Range, lastLine int, lost gone) []string {
	var found []string
	var taken map[int]int
	for number := from.Line; number <= lastLine; number++ {
		line, _ := scope.Line(number)
		if !strings.Contains(line, "#") || lost.hasCommentOn(number) {
			continue
		}
		if taken == nil {
			taken = takenColumns(asWritten(scope))
			taken[from.Line] = max(taken[from.Line], from.Column)
		}
		if _, comment, ok := strings.Cut(line[report.Offset(line, 1, taken[number]):], "#"); ok {
			found = append(found, "#"+comment)
		}
	}
	return found
}

// takenColumns returns, by line, the column up to which a `#` is part of a key or a scalar.
func takenColumns(scope *yamlnode.Node) map[int]int {
	taken := map[int]int{}
	take := func(scalar *yamlnode.Node) {
		at := scalar.Range()
		if text := scalar.Written(); strings.HasPrefix(text, "|") || strings.HasPrefix(text, ">") {
			// A comment may follow the header of a block scalar.
			taken[at.Line] = max(taken[at.Line], at.Column)
			at.Line++
		}
		for line := at.Line; line < at.EndLine; line++ {
			taken[line] = math.MaxInt
		}
		taken[at.EndLine] = max(taken[at.EndLine], at.EndColumn)
	}
	scope.Walk(func(part *yamlnode.Node) {
		take(part.Key())
		if !isCollection(part) {
			take(part)
		}
	})
	return taken
}

// commentsBefore writes comments at a place in n's collection, and then indents what follows them.
func commentsBefore(n *yamlnode.Node, at report.Range, comments []string, indent string) string {
	if len(comments) == 0 {
		return ""
	}
	text := commentsAfter(comments, indent) + "\n" + indent
	if n.Parent().IsFlow() && !startsLine(n, at) {
		return text // straight after a bracket or a comma, `#` starts no comment
	}
	return strings.TrimLeft(text, "\n ")
}

// commentsAfter writes comments on lines of their own, to follow the end of another line.
func commentsAfter(comments []string, indent string) string {
	var text strings.Builder
	for _, comment := range comments {
		text.WriteString("\n" + indent + comment)
	}
	return text.String()
}
