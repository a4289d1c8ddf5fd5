// Package describe turns the parts of a report into lines for the terminal. It knows nothing of Kyverno.
package describe

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"whymatch/cmd/whymatch/internal/input"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

// Placed is a sentence, and then its file and line.
func Placed(in input.Input, text string, at report.Range) string {
	return term.Sentence(text) + place(in, at)
}

// place is " (policy.yaml:17)", or nothing.
func place(in input.Input, at report.Range) string {
	where := in.Locate(at).String()
	if where == "" {
		return ""
	}
	return " " + term.Styled(term.Dim, "("+where+")")
}

// A longer line, such as JSON on one line, would bury what is said about it.
const longestExcerpt = 160

// Excerpt is the first line of a range with its number, and a mark under the range.
func Excerpt(in input.Input, at report.Range, style term.Style) []term.Line {
	where := in.Locate(at)
	if where.File == "" {
		return nil
	}
	line := lineOf(in.Scenario.Text(at.Source), at.Line)
	written := utf16.Encode([]rune(line))
	if strings.TrimSpace(line) == "" || len(written) > longestExcerpt {
		return nil
	}
	before := func(column int) string {
		text := string(utf16.Decode(written[:min(max(column-1, 0), len(written))]))
		return term.Inert(strings.TrimLeft(strings.ReplaceAll(text, "\t", "⇥"), " "))
	}
	whole := before(len(written) + 1)
	marked := whole
	if at.EndLine == at.Line {
		marked = before(at.EndColumn)
	}
	start := term.Width(before(at.Column))
	length := max(1, term.Width(strings.TrimRight(marked, " "))-start)
	number := fmt.Sprintf("%4d", where.Line)
	return []term.Line{
		term.Verbatim(term.Styled(term.Dim, number+" │") + " " + whole),
		term.Verbatim(term.Styled(term.Dim, strings.Repeat(" ", len(number))+" │") + strings.Repeat(" ", 1+start) + term.Styled(style, strings.Repeat("^", length))),
	}
}

// lineOf takes a lone carriage return as the end of a line, as the engine does.
func lineOf(text string, number int) string {
	for ; number > 1; number-- {
		end := strings.IndexAny(text, "\r\n")
		if end < 0 {
			return ""
		}
		if strings.HasPrefix(text[end:], "\r\n") {
			end++
		}
		text = text[end+1:]
	}
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		return text[:end]
	}
	return text
}

// Note is a note after its label, with what there is to copy.
func Note(in input.Input, label string, note report.Note) []term.Line {
	toCopy := verbatim(note.Snippet)
	if note.Command != "" {
		toCopy = append(toCopy, verbatim("$ "+note.Command)...)
	}
	return append([]term.Line{term.Hanging(label + Placed(in, note.Text, note.At))}, term.Indent(term.Indent(toCopy...)...)...)
}

func notes(in input.Input, label string, all []report.Note) (lines []term.Line) {
	for _, note := range all {
		lines = append(lines, Note(in, label+" ", note)...)
	}
	return lines
}

func verbatim(block string) (lines []term.Line) {
	for line := range strings.Lines(strings.TrimRight(block, " \n")) {
		lines = append(lines, term.Verbatim(term.Inert(strings.TrimSuffix(line, "\n"))))
	}
	return lines
}

// under is a heading with its lines indented.
func under(heading term.Line, lines []term.Line) []term.Line {
	return append([]term.Line{heading}, term.Indent(lines...)...)
}
