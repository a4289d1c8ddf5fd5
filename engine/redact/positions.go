package redact

import (
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
)

// positions turns lines and UTF-16 columns into bytes, in constant time even on one long line of JSON.
type positions struct {
	bytes []int32 // for each unit
	lines []int   // the unit at which each starts
}

func newPositions(text string) positions {
	p := positions{bytes: make([]int32, 0, len(text)+1), lines: []int{0}}
	for at, r := range text {
		for range utf16.RuneLen(r) {
			p.bytes = append(p.bytes, int32(at))
		}
		if r == '\n' || r == '\r' && !strings.HasPrefix(text[at:], "\r\n") {
			p.lines = append(p.lines, len(p.bytes))
		}
	}
	p.bytes = append(p.bytes, int32(len(text)))
	return p
}

func (p positions) offset(line, column int) int {
	unit := p.lines[min(line, len(p.lines))-1] + column - 1
	return int(p.bytes[min(unit, len(p.bytes)-1)])
}

func (p positions) spanOf(n *yamlnode.Node) span {
	at := n.Range()
	if at.IsZero() {
		return span{}
	}
	return span{p.offset(at.Line, at.Column), p.offset(at.EndLine, at.EndColumn)}
}

func (p positions) lineAt(offset int) int {
	return sort.Search(len(p.lines), func(line int) bool { return int(p.bytes[p.lines[line]]) > offset })
}

// content is where a scalar's value is written: inside its quotes, or under its `|`.
type content struct {
	span
	quote byte
}

func contentOf(text string, scalar span) content {
	written := scalar.of(text)
	switch {
	case len(written) >= 2 && (written[0] == '"' || written[0] == '\''):
		return content{span: span{scalar.start + 1, scalar.end - 1}, quote: written[0]}
	case strings.HasPrefix(written, "|"), strings.HasPrefix(written, ">"):
		header := strings.IndexAny(written+"\n", "\r\n")
		return content{span: span{scalar.start + header, scalar.end}.trimmed(text)}
	}
	return content{span: scalar}
}

// place moves secrets that were found in a scalar's value to where they are written. Folding and
// indentation change only white space, so the other characters of the two are paired off in order.
func (c content) place(text, value string, secrets []secret) {
	starts := make([]int32, len(value)+1)
	ends := make([]int32, len(value)+1)
	at := c.start
	end := c.start
	for i := 0; i < len(value); {
		r, size := utf8.DecodeRuneInString(value[i:])
		starts[i] = int32(at)
		for visible := unicode.IsSpace(r); !visible && at < c.end; end = at {
			starts[i] = int32(at)
			var length int
			length, visible = c.character(text[at:c.end])
			at += length
		}
		i += size
		ends[i] = int32(end)
	}
	for i, found := range secrets {
		secrets[i].span = span{int(starts[found.start]), int(max(starts[found.start], ends[found.end]))}
		if c.quote == '"' {
			secrets[i].quote = strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(found.quote)
		}
	}
}

var escape = lazy.Regexp(`^\\(?:u[dD][89abAB]\w\w\\u\w{4}|x\w\w|u\w{4}|U\w{8}|(?s:.))`)

// character measures the first character of written text, and says whether it is more than white space.
func (c content) character(written string) (length int, visible bool) {
	if c.quote == '\'' && strings.HasPrefix(written, "''") {
		return len("''"), true
	}
	if c.quote != '"' || written[0] != '\\' || len(written) == 1 {
		r, size := utf8.DecodeRuneInString(written)
		return size, !unicode.IsSpace(r)
	}
	sequence := escape().FindString(written)
	if r, _, _, err := strconv.UnquoteChar(sequence, '"'); err == nil {
		return len(sequence), !unicode.IsSpace(r)
	}
	return len(sequence), !strings.ContainsAny(sequence[1:2], " \t\r\nN_LP")
}
