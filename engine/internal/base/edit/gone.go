package edit

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// gone lists the maps and lists that an edit does away with. Their comments go too, since one
// that was among a Secret's data would no longer be known as a secret.
type gone []*yamlnode.Node

// collectionsAmong includes a key with nothing after it, whose entries may all be commented out.
func collectionsAmong(dropped ...*yamlnode.Node) gone {
	return slices.DeleteFunc(slices.Clone(dropped), func(n *yamlnode.Node) bool { return !isCollection(n) && n.Written() != "" })
}

// goneIn returns the parts of n of which nothing lives on in the value that takes its place.
func goneIn(n, value *yamlnode.Node) gone {
	if value == nil {
		return collectionsAmong(n)
	}
	isEmptiedList := n.Kind() == yamlnode.List && value.Kind() == yamlnode.List && value.Len() == 0
	if n.Len() == 0 || isEmptiedList {
		return nil
	}
	if holds(value, n) || slices.ContainsFunc(n.Items(), func(item *yamlnode.Node) bool { return holds(value, item) }) {
		return nil
	}
	if !slices.ContainsFunc(n.Fields(), func(field yamlnode.Field) bool { return value.Get(field.Name) != nil }) {
		return gone{n}
	}
	var parts gone
	for _, field := range n.Fields() {
		if isOwn(n, field.Value) && field.Value.Key() == field.Key {
			parts = append(parts, goneIn(field.Value, value.Get(field.Name))...)
		}
	}
	return parts
}

func holds(value, part *yamlnode.Node) (found bool) {
	value.Walk(func(n *yamlnode.Node) {
		found = found || n.Kind() == part.Kind() && n.Len() == part.Len() && same(n, part)
	})
	return found
}

// hasCommentOn reports whether a comment on this line would be one of theirs.
func (g gone) hasCommentOn(line int) bool {
	return slices.ContainsFunc(g, func(n *yamlnode.Node) bool { return entryRange(n).Line <= line && line <= lastCommentLine(n) })
}

var onlyComment = lazy.Regexp(`^\s*(?:#|$)`)

// lastCommentLine is the last line that can have a comment of n's. Those below it count if they
// are deeper than its key, before their `#` or after it.
func lastCommentLine(n *yamlnode.Node) int {
	at := entryRange(n)
	if line, _ := n.Line(at.EndLine); !onlyComment().MatchString(line[report.Offset(line, 1, at.EndColumn):]) {
		return at.EndLine - 1
	}
	last := at.EndLine
	for number := last + 1; !n.Parent().IsFlow(); number++ {
		line, exists := n.Line(number)
		text := strings.TrimSpace(line)
		isDeeper := len(margin(n, number)) >= at.Column || strings.HasPrefix(text, "#  ")
		switch {
		case strings.HasPrefix(text, "#") && isDeeper:
			last = number
		case text != "" || !exists:
			return last
		}
	}
	return last
}

// sweep adds the removal of the comments that follow their values, where the edits leave those.
func (g gone) sweep(edits []report.Edit) []report.Edit {
	for _, n := range g {
		from := entryRange(n).End()
		// An edit for each line leaves room for text that is added at the end of the first.
		for line, last := from.Line, lastCommentLine(n); line <= last; line++ {
			at := from.Through(endOfLine(n, line))
			overlaps := func(e report.Edit) bool {
				return comparePlaces(e.Range, at.End()) < 0 && comparePlaces(at, e.End()) < 0
			}
			if at.Start() != at.End() && !slices.ContainsFunc(edits, overlaps) {
				edits = append(edits, report.Edit{Range: at})
			}
			from = at.End()
		}
	}
	return edits
}
