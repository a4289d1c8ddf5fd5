package admission

import (
	"regexp"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// A diff shows at most this many lines.
const longestDiff = 300

// diff is a change as lines of YAML. Of what stays, it has only the keys that lead to the changes.
type diff struct {
	lines []report.DiffLine
	cut   int
}

func diffOf(change *yamlnode.Change) []report.DiffLine {
	var d diff
	d.inside(change, "")
	if d.cut > 0 {
		return append(d.lines, report.DiffLine{Mark: report.DiffCut, Text: "… and " + strconv.Itoa(d.cut) + " more lines"})
	}
	return d.lines
}

func (d *diff) line(mark report.DiffMark, text string, at report.Range) {
	if len(d.lines) == longestDiff {
		d.cut++
		return
	}
	d.lines = append(d.lines, report.DiffLine{Mark: mark, Text: text, At: at})
}

func (d *diff) inside(change *yamlnode.Change, indent string) {
	for _, inner := range change.Inside {
		if inner.Inside == nil {
			d.value(report.DiffRemoved, inner.Key, inner.Before, indent)
			d.value(report.DiffAdded, inner.Key, inner.After, indent)
			continue
		}
		d.line(report.DiffKept, indent+heading(inner), inner.Before.HeadRange())
		d.inside(inner, indent+"  ")
	}
}

// heading is a field's key, or what tells an item from the others.
func heading(change *yamlnode.Change) string {
	if name, isField := change.Key.(string); isField {
		return scalar(yamlnode.From(name)) + ":"
	}
	if name := change.After.Get("name"); name.Str() != "" {
		return "- name: " + scalar(name)
	}
	return "- # item " + strconv.Itoa(change.Key.(int)+1)
}

// value writes a whole field or item. The first line of a map in a list follows the dash.
func (d *diff) value(mark report.DiffMark, key any, n *yamlnode.Node, indent string) {
	if n == nil {
		return
	}
	at := n.HeadRange()
	if origin := n.Origin(); origin != nil {
		at = origin.At
	}
	head := indent + "-"
	if name, isField := key.(string); isField {
		head = indent + scalar(yamlnode.From(name)) + ":"
	}
	inner := strings.Repeat(" ", len(indent)+2)
	next := inner
	switch _, isItem := key.(int); {
	case n.Len() == 0:
		d.line(mark, head+" "+scalar(n), at)
	case isItem:
		next = head + " "
	default:
		d.line(mark, head, at)
	}
	for i, item := range n.Items() {
		d.value(mark, i, item, next)
		next = inner
	}
	for _, field := range n.Fields() {
		d.value(mark, field.Name, field.Value, next)
		next = inner
	}
}

var plainWord = regexp.MustCompile(`^[A-Za-z][\w./-]{5,}$`)

// scalar spares the YAML encoder the many keys and values that plainly need no quotes.
func scalar(n *yamlnode.Node) string {
	if text := report.Shorten(n.Str()); text != n.Str() {
		n = yamlnode.From(text)
	} else if plainWord.MatchString(text) {
		return text
	}
	return yamlnode.YAML(n)
}
