package report

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"
)

// Apply returns the scenario after edits that do not overlap. Insertions at one place keep their
// order. A place past the end of a line or a text is its end. New lines end as the text's own do.
func (s Scenario) Apply(edits []Edit) Scenario {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), a.Line-b.Line, a.Column-b.Column, a.EndLine-b.EndLine, a.EndColumn-b.EndColumn)
	})
	for _, edit := range slices.Backward(edits) {
		text := s.Text(edit.Source)
		inserted := edit.Text
		if _, end := firstLineEnd(text); end != "" {
			inserted = strings.ReplaceAll(inserted, "\n", end)
		}
		from := Offset(text, edit.Line, edit.Column)
		to := max(from, Offset(text, edit.EndLine, edit.EndColumn))
		s = s.WithText(edit.Source, text[:from]+inserted+text[to:])
	}
	return s
}

// Offset turns a line and a UTF-16 column into a byte offset in text.
func Offset(text string, line, column int) int {
	start := 0
	for ; line > 1; line-- {
		at, end := firstLineEnd(text[start:])
		if end == "" {
			return len(text)
		}
		start += at + len(end)
	}
	for i, r := range text[start:] {
		if column <= 1 || r == '\n' || r == '\r' {
			return start + i
		}
		column -= utf16.RuneLen(r)
	}
	return len(text)
}

// firstLineEnd takes a lone carriage return for one too, as YAML does.
func firstLineEnd(text string) (at int, end string) {
	at = strings.IndexAny(text, "\r\n")
	switch {
	case at < 0:
		return at, ""
	case strings.HasPrefix(text[at:], "\r\n"):
		return at, "\r\n"
	}
	return at, text[at : at+1]
}

// Width is how many columns a text takes. They count UTF-16 units, as the editors do.
func Width(text string) int { return len(utf16.Encode([]rune(text))) }
