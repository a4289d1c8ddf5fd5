package kube

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// shortPart is how many comparisons a search may average at each place of the text.
	shortPart = 64
	// bytesPerStep is how much faster strings.Index reads than a comparison by characters.
	bytesPerStep = 4
)

// HasWildcard reports whether text has a * or a ?.
func HasWildcard(text string) bool {
	return strings.IndexByte(text, '*') >= 0 || strings.IndexByte(text, '?') >= 0
}

// Wildcard matches text against a pattern in which * is any run of characters and ? is any one.
// Its time is close to linear for every pair, so it always answers.
func Wildcard(pattern, text string) bool {
	var m Matcher
	return m.Match(pattern, text)
}

// FirstMatch returns the index of the first pattern that matches text, or -1.
func FirstMatch(patterns []string, text string) int {
	return slices.IndexFunc(patterns, func(pattern string) bool { return Wildcard(pattern, text) })
}

// Instance returns a short text that the pattern matches, with word in place of a *.
func Instance(pattern, word string) string {
	return strings.NewReplacer("*", word, "?", "1").Replace(pattern)
}

// Matcher is Wildcard for a caller that has many pairs to match, and a budget for them.
type Matcher struct {
	// Steps counts the work so far. A step is about one character compared.
	Steps int
}

// Match finds the parts between the stars from left to right. The earliest place for each leaves
// the most room for the rest, so it never goes back.
func (m *Matcher) Match(pattern, text string) bool {
	m.Steps += 1 + len(pattern)/bytesPerStep
	switch {
	case pattern == "*" || pattern == text:
		return true
	case strings.ContainsRune(pattern, utf8.RuneError):
		// Kyverno compares runes, so every byte that is not UTF-8 equals U+FFFD.
		m.Steps += len(text)
		pattern = string([]rune(pattern))
		text = string([]rune(text))
	case !HasWildcard(pattern):
		return false
	}
	first := strings.IndexByte(pattern, '*')
	if first < 0 {
		rest, found := m.cutPrefix(text, pattern)
		return found && rest == ""
	}
	last := strings.LastIndexByte(pattern, '*')
	text, found := m.cutPrefix(text, pattern[:first])
	if found {
		text, found = m.cutSuffix(text, pattern[last+1:])
	}
	for middle := pattern[first+1 : last+1]; found && middle != ""; {
		var part string
		part, middle, _ = strings.Cut(middle, "*")
		text, found = m.cutThrough(text, part)
	}
	return found
}

func (m *Matcher) cutPrefix(text, part string) (rest string, found bool) {
	for _, want := range part {
		m.Steps++
		got, width := utf8.DecodeRuneInString(text)
		if width == 0 || want != '?' && want != got {
			return "", false
		}
		text = text[width:]
	}
	return text, true
}

func (m *Matcher) cutSuffix(text, part string) (rest string, found bool) {
	start := len(text)
	for range part {
		m.Steps++
		_, width := utf8.DecodeLastRuneInString(text[:start])
		start -= width
	}
	_, found = m.cutPrefix(text[start:], part)
	return text[:start], found
}

// cutThrough returns what follows the first place where a part without stars fits.
func (m *Matcher) cutThrough(text, part string) (rest string, found bool) {
	if len(part) <= shortPart && !strings.Contains(part, "?") {
		_, rest, found = strings.Cut(text, part)
		m.Steps += (len(text) - len(rest)) / bytesPerStep
		return rest, found
	}
	before := m.Steps
	for at := range text {
		if m.Steps-before > shortPart*(at+len(part)) {
			return m.cutThroughRepetitive(text[at:], []rune(part))
		}
		rest, found = m.cutPrefix(text[at:], part)
		if found {
			return rest, true
		}
	}
	return "", false
}
