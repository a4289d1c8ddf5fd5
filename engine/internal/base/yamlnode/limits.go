package yamlnode

import (
	"strings"

	"whymatch/engine/report"
)

// The limits on one text.
const (
	MaxTextBytes     = 8 << 20
	MaxDepth         = 200
	maxNodes         = 2_000_000
	maxExpandedBytes = 16 << 20
)

// size is what a value comes to once its aliases are expanded.
type size struct{ nodes, bytes int }

func (s size) plus(other size) size  { return size{s.nodes + other.nodes, s.bytes + other.bytes} }
func (s size) minus(other size) size { return size{s.nodes - other.nodes, s.bytes - other.bytes} }
func (s size) exceedsLimit() bool    { return s.nodes > maxNodes || s.bytes > maxExpandedBytes }

// allowanceFor starts the count so far below zero that only what aliases add can pass a limit.
func allowanceFor(text string) size { return size{nodes: -len(text), bytes: -len(text)} }

func tooLong(source report.Source) report.Problem {
	return report.Error(report.CodeLimitExceeded, report.Range{Source: source, Line: 1, Column: 1, EndLine: 1, EndColumn: 2},
		"This text is larger than 8 MiB, the most that whymatch reads. Keep the documents that the question is about.")
}

func tooBig(d *Document) report.Problem {
	return report.Error(report.CodeLimitExceeded, d.rangeOf(0, 1),
		"With its aliases expanded, this text has more than 2 million values or 16 MiB, the most that whymatch reads. Look for an alias of an alias, or remove documents.")
}

func tooDeep(at report.Range) report.Problem {
	return report.Error(report.CodeLimitExceeded, at, "This is nested more than 200 levels deep, the most that whymatch reads.")
}

// outline estimates a document's nesting and size from below, without recursion. It runs before
// the parser, whose own recursion would overflow the WebAssembly stack.
type outline struct {
	text      string
	at        int
	lineStart int
	indents   []int // the columns of the open block collections
	flow      int   // the open brackets and braces
	nodes     int
}

// scan stops with true where the nesting passes the limit.
func (o *outline) scan() (tooDeep bool) {
	for o.at < len(o.text) {
		o.token()
		if len(o.indents)+o.flow > MaxDepth {
			return true
		}
	}
	return false
}

func (o *outline) token() {
	column := o.at - o.lineStart
	c := o.text[o.at]
	switch {
	case c == '\n':
		o.at++
		o.lineStart = o.at
	case c == ' ' || c == '\t' || c == '\r' || c == ',' || (c == ':' && o.flow > 0):
		o.at++
	case c == '#':
		o.skipTo("\n")
	case c == '[' || c == '{':
		o.at++
		o.flow++
		o.nodes++
	case c == ']' || c == '}':
		o.at++
		o.flow = max(0, o.flow-1)
	case c == '&' || c == '!':
		o.skipTo(" \n")
	case (c == '-' || c == '?' || c == ':') && o.blankAt(o.at+1):
		o.at++
		o.open(column)
	case (c == '|' || c == '>') && o.flow == 0:
		o.skipBlockScalar()
	default:
		o.scalar(column)
	}
}

func (o *outline) scalar(column int) {
	o.nodes++
	if quote := o.text[o.at]; quote == '"' || quote == '\'' {
		for o.at++; o.at < len(o.text) && o.text[o.at] != quote; o.at++ {
			if quote == '"' && o.text[o.at] == '\\' {
				o.at++
			}
		}
	}
	for o.at++; o.at < len(o.text); o.at++ {
		switch c := o.text[o.at]; {
		case c == ':' && (o.flow > 0 || o.blankAt(o.at+1)):
			o.at++
			o.open(column)
			return
		case c == '\n', c == '#' && o.blankAt(o.at-1), o.flow > 0 && strings.IndexByte(",[]{}", c) >= 0:
			return
		}
	}
}

func (o *outline) open(column int) {
	if o.flow > 0 {
		return
	}
	for len(o.indents) > 0 && o.indents[len(o.indents)-1] >= column {
		o.indents = o.indents[:len(o.indents)-1]
	}
	o.indents = append(o.indents, column)
}

func (o *outline) skipBlockScalar() {
	parent := -1
	if len(o.indents) > 0 {
		parent = o.indents[len(o.indents)-1]
	}
	for o.skipTo("\n"); o.at < len(o.text); o.skipTo("\n") {
		line := o.text[o.at+1:]
		content := strings.TrimLeft(line, " ")
		if indent := len(line) - len(content); indent <= parent && !o.blankAt(o.at+1+indent) {
			return
		}
		o.at++
	}
}

func (o *outline) skipTo(stops string) {
	if next := strings.IndexAny(o.text[o.at:], stops); next >= 0 {
		o.at += next
	} else {
		o.at = len(o.text)
	}
}

func (o *outline) blankAt(i int) bool {
	return i >= len(o.text) || o.text[i] == ' ' || o.text[i] == '\n' || o.text[i] == '\r' || o.text[i] == '\t'
}
