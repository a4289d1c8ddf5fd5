// Package variable finds and substitutes Kyverno's `{{ variables }}` and `$(references)`.
package variable

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// Match is one variable or reference in a text.
type Match struct {
	// Start and End are the byte offsets of the whole `{{ … }}` or `$(…)`.
	Start, End int
	// Expression is what stands inside, trimmed.
	Expression string
	// Shallow is set for `{{- … }}`, whose value is not searched for more variables.
	Shallow bool
	// lead is where the character before Start begins. It belongs to the match, to show that it is
	// no backslash.
	lead int
}

// Find returns the variables that one pass over a text sees. Those are the innermost ones that no
// backslash escapes. Each but one at the very start takes the character before it, so the second
// of two that touch waits for the next pass.
// Kyverno: RegexVariables in pkg/engine/variables/regex/vars.go.
func Find(text string) []Match {
	var matches []Match
	for free, from := 0, 0; ; {
		offset := strings.Index(text[from:], "{{")
		if offset < 0 {
			return matches
		}
		start := from + offset
		from = start + 1
		if start > 0 && (start == free || text[start-1] == '\\') {
			continue
		}
		if end, ok := closing(text, start+2); ok {
			_, width := utf8.DecodeLastRuneInString(text[free:start])
			m := Match{Start: start, End: end, lead: start - width}
			m.Expression, m.Shallow = unwrap(text[start:end])
			matches = append(matches, m)
			free, from = end, end
		}
	}
}

// Has reports whether a text holds a variable.
func Has(text string) bool { return len(Find(text)) > 0 }

// Replace swaps each variable that Find returns for other text.
func Replace(text string, replacement func(Match) string) string {
	var out strings.Builder
	done := 0
	for _, m := range Find(text) {
		out.WriteString(text[done:m.Start])
		out.WriteString(replacement(m))
		done = m.End
	}
	return out.String() + text[done:]
}

// closing finds the end of a variable whose body starts at from. A body may hold single braces in
// pairs, one level deep.
func closing(text string, from int) (end int, ok bool) {
	inPair := false
	for i := from; i < len(text); i++ {
		switch {
		case text[i] == '{' && inPair:
			return 0, false
		case text[i] == '{':
			inPair = true
		case text[i] == '}' && inPair:
			inPair = false
		case text[i] == '}':
			return i + 2, strings.HasPrefix(text[i:], "}}")
		}
	}
	return 0, false
}

func unwrap(variable string) (expression string, shallow bool) {
	expression = strings.ReplaceAll(strings.ReplaceAll(variable, "{{", ""), "}}", "")
	expression, shallow = strings.CutPrefix(strings.TrimSpace(expression), "-")
	return strings.TrimSpace(expression), shallow
}

// A reference runs to the last closing parenthesis before a space.
var referencePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[^\\])(\$\(.[^ ]*\))`) })

// FindReferences returns the references in a text that no backslash escapes.
// Kyverno: RegexReferences in pkg/engine/variables/regex/vars.go.
func FindReferences(text string) []Match {
	if !strings.Contains(text, "$(") {
		return nil
	}
	var matches []Match
	for _, at := range referencePattern().FindAllStringSubmatchIndex(text, -1) {
		matches = append(matches, Match{Start: at[2], End: at[3], lead: at[0], Expression: strings.Trim(text[at[2]:at[3]], "$()")})
	}
	return matches
}
