package edit

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Move takes a field out of its map and puts it in the map at a path below another node, adding the
// maps that are missing on the way. Between block maps the text moves as typed, with its comments.
func Move(n, to *yamlnode.Node, path ...string) []report.Edit {
	if !n.Key().IsWritten() || !to.IsWritten() {
		return nil
	}
	for len(path) > 0 && isOwn(to, to.Get(path[0])) {
		to = to.Get(path[0])
		path = path[1:]
	}
	inPlace := to.Range() == n.Parent().Range()
	switch {
	case len(path) > 0 && to.Get(path[0]) != nil: // behind an alias
		return nil
	case inPlace && to.IsFlow():
		return nestFlowField(n, path)
	case inPlace:
		return one(throughLine(n, n.FieldRange()), indented(under(path, fieldText(n)), indentOf(n.Key())))
	}
	removal := Lift(n)
	added := Set(to, append(path, n.Key().Str()), n)
	if !n.Parent().IsFlow() && !to.IsFlow() && to.Kind() == yamlnode.Map {
		removal = cut(n)
		added = extendBlock(to, under(path, fieldText(n)))
	}
	if removal == nil || added == nil {
		return nil
	}
	return join(removal, added)
}

// nestFlowField puts a field of a flow map below new keys, where it stands.
func nestFlowField(n *yamlnode.Node, path []string) []report.Edit {
	if len(path) == 0 {
		return nil
	}
	nested := entry{name: &path[0], value: yamlnode.Object().WithPath(append(path[1:], n.Key().Str()), n)}
	return overwrite(n, n.FieldRange(), nested.flowText(n), nil)
}

// cut removes a field of a block map together with its comments, which move with its text.
func cut(n *yamlnode.Node) []report.Edit {
	if hasOwnLines(n) {
		return one(ownLines(n), "")
	}
	at := throughLine(n, n.FieldRange())
	if n.Parent().Len() == 1 {
		return emptyMap(n.Parent(), at)
	}
	below := report.Range{Source: at.Source, Line: at.EndLine + 1, Column: 1}.Start()
	below.Column += len(margin(n, below.Line))
	return one(at.Through(below.Start()), "")
}

// emptyMap writes `{}` for a block map's only field, on the key's line unless a comment stands between them.
func emptyMap(n *yamlnode.Node, field report.Range) []report.Edit {
	if key := n.Key(); key != nil {
		if gap := key.Range().End().Through(field.Start()); len(commentsWithin(n, gap, nil)) == 0 {
			return one(gap.Through(field), ": {}")
		}
	}
	return one(field, "{}")
}

// JoinToPrevious makes one item of two maps in a block list, by taking away the dash of the second.
func JoinToPrevious(item *yamlnode.Node) []report.Edit {
	items := item.Parent().Items()
	i := slices.IndexFunc(items, func(sibling *yamlnode.Node) bool { return sibling.Range() == item.Range() })
	if i < 1 || item.IsFlow() || items[i-1].IsFlow() || item.Range().Column != items[i-1].Range().Column {
		return nil
	}
	dash := withDash(item).Start()
	dash.EndColumn++
	return one(dash, " ")
}

// fieldText returns a block map's field as typed, without its indentation.
func fieldText(n *yamlnode.Node) string {
	at := n.FieldRange()
	indent := indentOf(n.Key())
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
	return yamlnode.Inline(path[0]) + indented(":\n"+under(path[1:], block), "  ")
}
