package expression

import (
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Source is an expression's text, and the string of a document that it comes from.
type Source struct {
	Node *yamlnode.Node
	Text string

	start      int   // of Text within Node's value
	insertions []int // where Insert added to Text, in the offsets from before
	width      int   // of each insertion
}

// Written returns a string node as an expression.
func Written(n *yamlnode.Node) Source { return Source{Node: n, Text: n.Str()} }

// Within returns an expression that stands somewhere inside a string node.
func Within(n *yamlnode.Node, text string) Source {
	start := strings.Index(n.Str(), text)
	if start < 0 { // it is written with escapes
		return Written(n.Derive(text))
	}
	return Source{Node: n, Text: text, start: start}
}

// Insert adds the same text at each of some rising offsets, as autogen does. Places still lead back
// to what was written.
func (s Source) Insert(addition string, offsets []int) Source {
	var rewritten strings.Builder
	previous := 0
	for _, offset := range offsets {
		rewritten.WriteString(s.Text[previous:offset] + addition)
		previous = offset
	}
	s.Text = rewritten.String() + s.Text[previous:]
	s.insertions = offsets
	s.width = len(addition)
	return s
}

// Span is a stretch of an expression's text, in bytes.
type Span struct{ From, To int }

// Range returns where a span is written. One that lies in an insertion gets the character before it.
func (s Source) Range(span Span) report.Range {
	from, to := s.writtenOffset(span.From), s.writtenOffset(span.To)
	if from == to && from > 0 {
		from--
	}
	return s.Node.Span(s.start+from, s.start+to)
}

func (s Source) writtenOffset(offset int) int {
	for _, insertion := range s.insertions {
		if offset <= insertion {
			break
		}
		offset = max(insertion, offset-s.width)
	}
	return offset
}

// Quote returns a span's text for a sentence.
func (s Source) Quote(span Span) string {
	text := s.Text[span.From:span.To]
	if strings.Contains(text, "\n") {
		text = strings.Join(strings.Fields(text), " ")
	}
	return report.Code(text)
}
