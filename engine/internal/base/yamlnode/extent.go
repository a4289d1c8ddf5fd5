package yamlnode

import (
	"slices"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// extents finds where a node's text starts and ends. The parser gives only a line and a column.
type extents struct {
	runes []rune
	lines []int32 // by the parser's count, in which three more characters end a line
}

func newExtents(text []rune) extents {
	e := extents{runes: text, lines: []int32{0}}
	if len(text) > 0 && string(text[0]) == byteOrderMark {
		e.lines[0] = 1
	}
	for i, r := range text {
		if r == '\n' || r == '\u0085' || r == '\u2028' || r == '\u2029' {
			e.lines = append(e.lines, int32(i+1))
		}
	}
	return e
}

func (e extents) at(i int32) rune {
	if int(i) >= len(e.runes) {
		return 0
	}
	return e.runes[i]
}

func (e extents) clamp(i int32) int32 { return min(i, int32(len(e.runes))) }

// startOf skips a node's anchor and tag.
func (e extents) startOf(y *yaml.Node) int32 {
	at := e.clamp(e.lines[min(max(y.Line, 1), len(e.lines))-1] + int32(max(y.Column, 1)-1))
	if y.Anchor == "" && y.Style&yaml.TaggedStyle == 0 {
		return at
	}
	for e.at(at) == '&' || e.at(at) == '!' {
		for e.at(at) != 0 && !unicode.IsSpace(e.at(at)) {
			at++
		}
		if y.Kind == yaml.ScalarNode && y.Value == "" && y.Style&^yaml.TaggedStyle == 0 {
			break
		}
		at = e.skipBlank(at)
	}
	return at
}

// skipBlank skips white space and comments.
func (e extents) skipBlank(at int32) int32 {
	for inComment := false; e.at(at) != 0; at++ {
		inComment = e.at(at) != '\n' && (inComment || e.at(at) == '#')
		if !inComment && !unicode.IsSpace(e.at(at)) {
			break
		}
	}
	return at
}

func (e extents) scalarEnd(y *yaml.Node, start int32) (style, int32) {
	switch {
	case y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		return styleQuoted, e.quotedEnd(start)
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		header := slices.Index(e.runes[start:], '\n')
		if end := e.plainEnd(start+int32(header), y.Value); header >= 0 && end > start+int32(header) {
			return styleBlock, end
		}
		return styleBlock, e.clamp(start + 1)
	}
	return stylePlain, e.plainEnd(start, y.Value)
}

// plainEnd counts characters other than white space, which is all that folding leaves unchanged.
func (e extents) plainEnd(at int32, value string) int32 {
	for _, r := range value {
		if unicode.IsSpace(r) {
			continue
		}
		for unicode.IsSpace(e.at(at)) {
			at++
		}
		at++
	}
	return e.clamp(at)
}

func (e extents) quotedEnd(start int32) int32 {
	quote := e.at(start)
	for at := start + 1; e.at(at) != 0; at++ {
		switch {
		case quote == '"' && e.at(at) == '\\', quote == '\'' && e.at(at) == quote && e.at(at+1) == quote:
			at++
		case e.at(at) == quote:
			return at + 1
		}
	}
	return int32(len(e.runes))
}

// flowEnd finds the closing bracket after a collection's last value. The pair in `[a: b]` has none.
func (e extents) flowEnd(start, last int32) int32 {
	if e.at(start) != '[' && e.at(start) != '{' {
		return last
	}
	at := e.skipBlank(max(last, start+1))
	for e.at(at) == ',' || e.at(at) == ':' {
		at = e.skipBlank(at + 1)
	}
	return e.clamp(at + 1)
}
