package yamlnode

import (
	"slices"
	"sort"
	"unicode"

	"whymatch/engine/report"
)

type style uint8

const (
	stylePlain  style = iota // a plain scalar, or a collection laid out by indentation
	styleQuoted              // 'a' or "a"
	styleBlock               // a scalar after | or >
	styleFlow                // [a] or {a: b}
)

// Document is one YAML document of a text.
type Document struct {
	Root *Node
	// LinesAbove is the number of lines before the document. A Reader changes it when a document
	// that it has kept turns up lower or higher in the text, and every node's Range follows.
	LinesAbove int

	source     report.Source
	text       []rune
	lineStarts []int32
	astral     []int32 // the runes that take two UTF-16 units
	problems   []report.Problem
	size       size
}

func newDocument(source report.Source, text string) *Document {
	d := &Document{source: source, text: []rune(text), lineStarts: []int32{0}}
	for i, r := range d.text {
		if r == '\n' {
			d.lineStarts = append(d.lineStarts, int32(i+1))
		} else if r > 0xFFFF {
			d.astral = append(d.astral, int32(i))
		}
	}
	return d
}

func (d *Document) position(offset int32) (line, column int) {
	line = sort.Search(len(d.lineStarts), func(i int) bool { return d.lineStarts[i] > offset })
	start := d.lineStarts[line-1]
	before, _ := slices.BinarySearch(d.astral, start)
	through, _ := slices.BinarySearch(d.astral, offset)
	return d.LinesAbove + line, int(offset-start) + through - before + 1
}

func (d *Document) rangeOf(start, end int32) report.Range {
	r := report.Range{Source: d.source}
	r.Line, r.Column = d.position(start)
	r.EndLine, r.EndColumn = d.position(end)
	return r
}

// Document returns the document that the node is written in, or nil.
func (n *Node) Document() *Document {
	if n == nil {
		return nil
	}
	return n.document
}

// IsWritten reports whether the node has a place in a text.
func (n *Node) IsWritten() bool { return n.Document() != nil }

// Source returns the text that the node is written in, or "".
func (n *Node) Source() report.Source {
	if !n.IsWritten() {
		return ""
	}
	return n.document.source
}

// IsFlow reports whether the node is a collection written in brackets or braces.
func (n *Node) IsFlow() bool { return n != nil && n.style == styleFlow }

// Range returns where the value is written, or nowhere.
func (n *Node) Range() report.Range {
	if !n.IsWritten() {
		return report.Range{}
	}
	return n.document.rangeOf(n.start, n.end)
}

// Parent returns the map or list that the node is written in.
func (n *Node) Parent() *Node {
	if n == nil {
		return nil
	}
	return n.parent
}

// Key returns the key that the node is written under, or nil for an item or a root.
func (n *Node) Key() *Node {
	if n == nil {
		return nil
	}
	return n.key
}

// FieldRange returns the range of the node together with its key.
func (n *Node) FieldRange() report.Range {
	if !n.Key().IsWritten() {
		return n.Range()
	}
	return n.document.rangeOf(n.key.start, max(n.key.end, n.end))
}

// HeadRange returns a short range that stands for the node: its key, or else its first line.
func (n *Node) HeadRange() report.Range {
	switch {
	case n.Key().IsWritten():
		return n.key.Range()
	case !n.IsWritten():
		return report.Range{}
	}
	end := n.start
	for end < n.end && n.document.text[end] != '\n' && n.document.text[end] != '\r' {
		end++
	}
	return n.document.rangeOf(n.start, end)
}

// Written returns the node's text as it was typed.
func (n *Node) Written() string {
	if !n.IsWritten() {
		return ""
	}
	return string(n.document.text[n.start:n.end])
}

// Line returns one line of the node's document, without its line break, by its number in the
// whole text. It reports false for a line outside the document.
func (n *Node) Line(number int) (string, bool) {
	d := n.Document()
	if d == nil || number <= d.LinesAbove || number-d.LinesAbove > len(d.lineStarts) {
		return "", false
	}
	line := d.text[d.lineStarts[number-d.LinesAbove-1]:]
	if end := slices.IndexFunc(line, func(r rune) bool { return r == '\n' || r == '\r' }); end >= 0 {
		line = line[:end]
	}
	return string(line), true
}

// Span returns where the bytes from..to of a string's value are written.
func (n *Node) Span(from, to int) report.Range { return n.Part(from, to).Range() }

// Part returns a node that is only a place: that of the bytes from..to of a string's value. Quotes,
// escapes, folding and indentation only add to the text, so the value is laid along it. If that
// fails, as it does for a rewritten string, the result is the whole node.
func (n *Node) Part(from, to int) *Node {
	if !n.IsWritten() {
		return n
	}
	text := n.document.text[:n.end]
	at := n.contentStart()
	start := int32(-1)
	end := at
	for i, r := range n.Str() {
		if i >= to {
			break
		}
		if unicode.IsSpace(r) {
			continue
		}
		next := slices.Index(text[at:], r)
		if next < 0 {
			return n
		}
		at += int32(next) + 1
		if i >= from && start < 0 {
			start = at - 1
		}
		end = at
	}
	if start < 0 {
		return n
	}
	return &Node{place: place{document: n.document, start: start, end: end}}
}

func (n *Node) contentStart() int32 {
	switch n.style {
	case styleQuoted:
		return min(n.start+1, n.end)
	case styleBlock:
		return n.start + int32(max(0, slices.Index(n.document.text[n.start:n.end], '\n')))
	default:
		return n.start
	}
}
