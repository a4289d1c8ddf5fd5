package edit

import (
	"cmp"
	"strings"
	"unicode/utf16"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// indentOf returns the spaces that line a new line up with a node.
func indentOf(n *yamlnode.Node) string {
	at := n.Range()
	if line, _ := n.Line(at.Line); strings.HasPrefix(line, "\uFEFF") {
		at.Column--
	}
	return strings.Repeat(" ", max(0, at.Column-1))
}

// indented indents every line but the first.
func indented(text, indent string) string { return strings.ReplaceAll(text, "\n", "\n"+indent) }

// afterColon writes a field's value: on the key's line, or in a block below it.
func afterColon(value *yamlnode.Node, keyIndent string) string {
	return indented(strings.TrimPrefix(yamlnode.YAML(yamlnode.Object("k", value)), "k:"), keyIndent)
}

func endOfLine(n *yamlnode.Node, number int) report.Range {
	line, _ := n.Line(number)
	return report.Range{Source: n.Range().Source, Line: number, Column: report.Width(line) + 1}.Start()
}

// margin returns the white space that a line starts with.
func margin(n *yamlnode.Node, number int) string {
	line, _ := n.Line(number)
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func startsLine(n *yamlnode.Node, at report.Range) bool {
	return len(margin(n, at.Line)) == at.Column-1
}

func endsLine(n *yamlnode.Node, at report.Range) bool { return endOfLine(n, at.EndLine) == at.End() }

// throughLine widens a range to the end of its last line, where a comment may be.
func throughLine(n *yamlnode.Node, at report.Range) report.Range {
	return at.Through(endOfLine(n, at.EndLine))
}

// comparePlaces orders two ranges by their starts.
func comparePlaces(a, b report.Range) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) }

// entryRange is the range of a value together with its key or its dash.
func entryRange(n *yamlnode.Node) report.Range {
	if list := n.Parent(); list.Kind() == yamlnode.List && !list.IsFlow() {
		return withDash(n)
	}
	return n.FieldRange()
}

// entryIndent returns the spaces that line a new line up with the entries of n's collection.
func entryIndent(n *yamlnode.Node) string {
	if !n.Parent().IsFlow() {
		return indentOf(n.Parent())
	}
	return indentOf(cmp.Or(n.Key(), n))
}

var aliasValue = lazy.Regexp(`^(\s*:\s*)(\*[\w-]+)`)

// aliasAfter returns where a key's value is written if that is an alias, which has no node of its own.
func aliasAfter(key *yamlnode.Node) report.Range {
	at := key.Range().End()
	line, _ := key.Line(at.Line)
	units := utf16.Encode([]rune(line))
	found := aliasValue().FindStringSubmatch(string(utf16.Decode(units[min(max(at.Column-1, 0), len(units)):])))
	if found == nil {
		return report.Range{}
	}
	at.EndColumn = at.Column + len(found[0])
	at.Column += len(found[1])
	return at
}

// withDash returns the range of a block list's item together with its dash.
func withDash(item *yamlnode.Node) report.Range {
	at := item.Range()
	list := item.Parent().Range()
	for at.Column = list.Column; at.Line > list.Line; at.Line-- {
		if line, _ := item.Line(at.Line); len(line) >= at.Column && line[at.Column-1] == '-' && startsLine(item, at) {
			break
		}
	}
	return at
}

// wholeLines widens a range to its lines and one line break.
func wholeLines(n *yamlnode.Node, at report.Range) report.Range {
	if _, more := n.Line(at.EndLine + 1); more {
		at.Column = 1
		at.EndLine++
		at.EndColumn = 1
		return at
	}
	return endOfLine(n, at.Line-1).Through(endOfLine(n, at.EndLine))
}
