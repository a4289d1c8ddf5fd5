package kube

import (
	"strings"
	"unicode/utf8"

	"github.com/gobwas/glob"
)

// Matching is quadratic at worst, so the pattern's length times the text's is capped.
const maxWildcardCost = 1 << 24

// TooCostly is what Wildcard panics with. Patterns are matched deep inside every check, so the
// engine recovers it in one place and reports the limit there.
type TooCostly struct{ Pattern string }

// Kyverno has only * and ?, so the rest of glob's syntax is quoted.
var quoteGlob = strings.NewReplacer(`\`, `\\`, `[`, `\[`, `]`, `\]`, `{`, `\{`, `}`, `\}`)

// HasWildcard reports whether text has a * or a ?.
func HasWildcard(text string) bool {
	return strings.IndexByte(text, '*') >= 0 || strings.IndexByte(text, '?') >= 0
}

// Affordable reports whether Wildcard takes this pair.
func Affordable(pattern, text string) bool {
	return len(pattern)*len(text) <= maxWildcardCost || !HasWildcard(pattern)
}

// Wildcard matches text against a pattern in which * is any run of characters and ? is any one.
func Wildcard(pattern, text string) bool {
	switch {
	case pattern == "*" || pattern == text:
		return true
	case !HasWildcard(pattern):
		return false
	case !Affordable(pattern, text):
		panic(TooCostly{pattern})
	}
	// Compiling costs far more than matching, and nearly every real pattern is a prefix.
	if prefix := pattern[:len(pattern)-1]; pattern[len(prefix)] == '*' && !HasWildcard(prefix) && utf8.ValidString(prefix) && utf8.ValidString(text) {
		return strings.HasPrefix(text, prefix)
	}
	return glob.MustCompile(quoteGlob.Replace(string([]rune(pattern)))).Match(string([]rune(text)))
}

// FirstMatch returns the index of the first pattern that matches text, or -1. The patterns share
// one cost limit.
func FirstMatch(patterns []string, text string) int {
	cost := 0
	for i, pattern := range patterns {
		if HasWildcard(pattern) {
			if cost += len(pattern) * len(text); cost > maxWildcardCost {
				panic(TooCostly{pattern})
			}
		}
		if Wildcard(pattern, text) {
			return i
		}
	}
	return -1
}

// Instance returns a short text that the pattern matches, with word in place of a *.
func Instance(pattern, word string) string {
	return strings.NewReplacer("*", word, "?", "1").Replace(pattern)
}
