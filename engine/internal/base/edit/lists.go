package edit

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Concatenate moves the items of a list to the end of an earlier list in the same map.
func Concatenate(first, second *yamlnode.Node) []report.Edit {
	siblings := entries(first.Parent())
	key := second.Key()
	i := slices.Index(siblings, first)
	// Where one block follows the other, only the key between them has to go.
	if i >= 0 && slices.Index(siblings, second) == i+1 && isBlockUnder(first, first.Parent()) && isBlockUnder(second, first.Parent()) && indentOf(first) == indentOf(second) {
		line, _ := key.Line(key.Range().Line)
		if _, comment, found := strings.Cut(line, "#"); found {
			return one(key.Range().Through(endOfLine(key, key.Range().Line)), "#"+comment)
		}
		return one(wholeLines(key, key.Range()), "")
	}
	edits := Lift(second)
	for _, item := range second.Items() {
		edits = append(edits, Append(first, item)...)
	}
	return edits
}

func isBlockUnder(list, parent *yamlnode.Node) bool { return isOwn(parent, list) && !list.IsFlow() }

// NestList moves a field's list under a new key, and keeps its text as it is.
func NestList(list *yamlnode.Node, name string) []report.Edit {
	if list.IsFlow() || !list.Key().IsWritten() {
		return Nest(list, name, yamlnode.Object())
	}
	// The dashes may stand as far left as the key above them, and the new key may not.
	shift := strings.Repeat(" ", max(0, len(indentOf(list.Key()))+2-len(indentOf(list))))
	return append(one(list.Range().Start(), shift+name+":\n"+indentOf(list)+shift), shiftLines(list, shift, nil)...)
}

// Enlist makes a value the only item of a list, and keeps its text. With a name, the list goes
// under that key in a map that takes the value's place.
func Enlist(n *yamlnode.Node, name string) []report.Edit {
	around := func(item *yamlnode.Node) *yamlnode.Node {
		if name == "" {
			return yamlnode.From([]*yamlnode.Node{item})
		}
		return yamlnode.Object(name, []*yamlnode.Node{item})
	}
	switch {
	case !n.IsWritten():
		return nil
	case n.IsFlow():
		return surround(n, around, nil)
	case n.Kind() != yamlnode.Map:
		return rewriteAsFlow(n, around(n), nil)
	}
	if name == "" {
		return append(one(n.Range().Start(), "- "), shiftLines(n, "  ", nil)...)
	}
	shift := dashShift(n)
	return append(one(n.Range().Start(), name+":\n"+indentOf(n)+shift+"- "), shiftLines(n, shift+"  ", nil)...)
}

// dashShift returns the spaces by which the nearest list around a node stands in from its key.
func dashShift(n *yamlnode.Node) string {
	for list := n.Parent(); list != nil; list = list.Parent() {
		if list.Kind() == yamlnode.List && list.Key().IsWritten() {
			return strings.Repeat(" ", max(0, len(indentOf(list))-len(indentOf(list.Key()))))
		}
	}
	return ""
}
