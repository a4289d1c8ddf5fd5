package yamlnode

import (
	"strings"

	"whymatch/engine/report"
)

const (
	byteOrderMark = "\uFEFF"
	versionKey    = "apiVersion:"
)

// chunk is the text of one document.
type chunk struct {
	text       string
	linesAbove int
	enclosed   bool // it is inside a Markdown fence or a here-document
}

// splitter cuts a text at document markers and at the lines of a wrapper. Those lines are left
// out and no others move, so that places stay true.
type splitter struct {
	source   report.Source
	text     string
	chunks   []chunk
	problems []report.Problem

	start, linesAbove int    // of the chunk being read
	indent            int    // of its first line of content, or -1
	previous          string // its last line of content
	isList            bool   // it has had the line `kind: List`
	hasVersion        bool   // it has had its `apiVersion`
	wrappers          []wrapper
	wrapped           bool // there has been a wrapper
}

func split(source report.Source, text string) ([]chunk, []report.Problem) {
	s := splitter{source: source, text: text, indent: -1}
	offset, number := 0, 0
	for line := range strings.Lines(text) {
		s.read(line, offset, number)
		offset, number = offset+len(line), number+1
	}
	s.cut(offset, offset, number)
	if s.wrapped {
		s.dropProse()
	}
	return s.chunks, s.problems
}

func (s *splitter) read(line string, offset, above int) {
	body := strings.TrimPrefix(line, byteOrderMark)
	content := strings.TrimLeft(body, " \t")
	indent := len(body) - len(content)
	content = strings.TrimRight(content, " \t\r\n")
	if content == "" || content[0] == '#' {
		return
	}
	// Anything deeper than the document's first line may be inside a string.
	if s.indent < 0 || indent <= s.indent {
		switch {
		case isMarker(content):
			s.cut(offset, offset+len(line), above+1)
			return
		case s.wrap(content, func() { s.cut(offset, offset+len(line), above+1) }):
			return
		case strings.HasPrefix(content, "--- "), startsObject(content) && (s.isList && s.hasVersion || s.endsJSON(offset)):
			s.cut(offset, offset, above)
		}
		s.isList = s.isList || content == "kind: List"
		s.hasVersion = s.hasVersion || strings.HasPrefix(content, versionKey)
	}
	if s.indent < 0 {
		s.indent = indent
	}
	s.previous = content
	s.warnOfShell(line, above)
}

func isMarker(content string) bool {
	if !strings.HasPrefix(content, "---") && !strings.HasPrefix(content, "...") {
		return strings.HasPrefix(content, "%YAML")
	}
	rest := strings.TrimLeft(content[len("---"):], " \t")
	return rest == "" || rest[0] == '#'
}

// endsJSON reports whether the chunk so far is a JSON object, as in the output of jq or a log.
func (s *splitter) endsJSON(offset int) bool {
	return strings.HasSuffix(s.previous, "}") && strings.HasPrefix(strings.TrimLeft(s.text[s.start:offset], " \t\r\n"+byteOrderMark), "{")
}

// startsObject is true of the first line of what `kubectl get` prints. That has no marker, and people join it with `cat`.
func startsObject(content string) bool {
	return content[0] == '{' || strings.HasPrefix(content, versionKey)
}

// cut ends the chunk at end, and starts the next one at next.
func (s *splitter) cut(end, next, linesAbove int) {
	if s.indent >= 0 {
		s.chunks = append(s.chunks, chunk{s.text[s.start:end], s.linesAbove, len(s.wrappers) > 0})
	}
	s.start = next
	s.linesAbove = linesAbove
	s.indent = -1
	s.previous = ""
	s.isList = false
	s.hasVersion = false
}

// lineRange is the range of the bytes from..to of a line.
func lineRange(source report.Source, linesAbove int, line string, from, to int) report.Range {
	column := func(offset int) int { return report.Width(line[:offset]) + 1 }
	return report.Range{Source: source, Line: linesAbove + 1, Column: column(from), EndLine: linesAbove + 1, EndColumn: column(to)}
}
