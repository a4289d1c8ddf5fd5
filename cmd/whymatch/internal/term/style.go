package term

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Style is the parameters of an ANSI escape.
type Style string

// The styles.
const (
	Plain   Style = "0"
	Bold    Style = "1"
	Dim     Style = "2"
	Red     Style = "31"
	Green   Style = "32"
	Yellow  Style = "33"
	Blue    Style = "34"
	Magenta Style = "35"
	Cyan    Style = "36"
)

// And combines two styles.
func (s Style) And(other Style) Style { return s + ";" + other }

// Styled is Inert, in colour where the output has colour.
func Styled(style Style, text string) string {
	if !screen.coloured {
		return Inert(text)
	}
	return "\x1b[" + string(style) + "m" + Inert(text) + "\x1b[0m"
}

// Inert writes out each character that could drive the terminal or reorder the line.
func Inert(text string) string {
	if !strings.ContainsFunc(text, isActive) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if isActive(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isActive(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

var escape = regexp.MustCompile("\x1b\\[[0-9;]*m")

// Width counts the characters of a text, without its colours.
func Width(text string) int {
	if strings.Contains(text, "\x1b") {
		text = escape.ReplaceAllString(text, "")
	}
	return utf8.RuneCountInString(text)
}
