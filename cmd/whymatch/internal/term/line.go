// Package term prints to the terminal or the pipe of this process: lines that wrap, colour, tables and progress.
package term

import (
	"slices"
	"strings"
)

// Line is one line of output. Lead is printed as it is. In a terminal Text is wrapped, and goes on
// Hang columns past the lead. Text from a file gets into either only through Inert, Styled or Sentence.
type Line struct {
	Lead, Text string
	Hang       int
}

// Prose is a line that wraps.
func Prose(text string) Line { return Line{Text: text} }

// Led is a line that wraps beside a label or a mark.
func Led(lead, text string) Line { return Line{Lead: lead, Text: text} }

// Hanging is a line that wraps with an indent.
func Hanging(text string) Line { return Line{Text: text, Hang: 2} }

// Verbatim is a line that never wraps.
func Verbatim(text string) Line { return Line{Lead: text} }

// Indent returns the lines two columns further right.
func Indent(lines ...Line) []Line {
	lines = slices.Clone(lines)
	for i := range lines {
		lines[i].Lead = "  " + lines[i].Lead
	}
	return lines
}

// Paragraphs joins the groups that have lines, with an empty line between them.
func Paragraphs(groups ...[]Line) (lines []Line) {
	for _, group := range groups {
		if len(group) > 0 && len(lines) > 0 {
			lines = append(lines, Line{})
		}
		lines = append(lines, group...)
	}
	return lines
}

// wrap breaks a line at spaces. With no columns it stays whole.
func (l Line) wrap(columns int) string {
	if columns == 0 {
		return strings.TrimRight(l.Lead+l.Text, " ")
	}
	var out strings.Builder
	out.WriteString(l.Lead)
	column := Width(l.Lead)
	margin := column + l.Hang
	for i, word := range strings.Split(l.Text, " ") {
		switch {
		case i == 0:
		case column+1+Width(word) > columns:
			out.WriteString("\n" + strings.Repeat(" ", margin))
			column = margin
		default:
			out.WriteByte(' ')
			column++
		}
		out.WriteString(word)
		column += Width(word)
	}
	return strings.TrimRight(out.String(), " ")
}
