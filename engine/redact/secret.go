package redact

import (
	"cmp"
	"strings"
	"unicode"

	"whymatch/engine/internal/base/collect"
)

// span is a stretch of a text, in bytes.
type span struct{ start, end int }

func (s span) of(text string) string { return text[s.start:s.end] }

func (s span) moved(by int) span { return span{s.start + by, s.end + by} }

func (s span) trimmed(text string) span {
	rest := strings.TrimLeftFunc(s.of(text), unicode.IsSpace)
	start := s.end - len(rest)
	return span{start, start + len(strings.TrimRightFunc(rest, unicode.IsSpace))}
}

// secret is a stretch to replace.
type secret struct {
	span
	// value is what it says, without quotes and escapes.
	value string
	// encoded is set where the placeholder must be base64.
	encoded bool
	// quote goes around the placeholder of a number in JSON.
	quote string
	// doubtful is set for what is only secret by its company, such as a host name in a Secret.
	doubtful bool
}

func secretAt(text string, at span) secret { return secret{span: at, value: at.of(text)} }

// survey is what a search of a text found.
type survey struct {
	secrets []secret
	// names are those of objects and fields, which stay even if a password is the same.
	names    []string
	unparsed bool
}

// add takes in the survey of a part that starts at offset.
func (s *survey) add(part survey, offset int) {
	for _, found := range part.secrets {
		found.span = found.moved(offset)
		s.secrets = append(s.secrets, found)
	}
	s.names = append(s.names, part.names...)
	s.unparsed = s.unparsed || part.unparsed
}

// withoutOverlaps sorts the secrets, and joins those that overlap.
func withoutOverlaps(secrets []secret) []secret {
	collect.Sort(secrets, func(a, b secret) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	var apart []secret
	for _, next := range secrets {
		if last := len(apart) - 1; last >= 0 && next.start < apart[last].end {
			apart[last].end = max(apart[last].end, next.end)
		} else {
			apart = append(apart, next)
		}
	}
	return apart
}
