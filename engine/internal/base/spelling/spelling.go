// Package spelling finds the word that was probably meant.
package spelling

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest returns the known word that differs least from word, whatever the letter case, or "" if
// none is near enough to be a slip. Of two equally near, the first wins.
func Closest(word string, known []string) string {
	word = strings.ToLower(word)
	best := ""
	limit := min(2, len(word)/3)
	for _, candidate := range known {
		if max(len(candidate)-len(word), len(word)-len(candidate)) > limit {
			continue
		}
		if distance := levenshtein.ComputeDistance(word, strings.ToLower(candidate)); distance <= limit {
			best, limit = candidate, distance-1
		}
	}
	return best
}

// IndexWord finds a word that is not part of a longer one, from an offset on, or returns -1. Words
// are made of letters, digits and the joiners.
func IndexWord(text, word string, from int, joiners string) int {
	isInWord := func(at int) bool {
		return 0 <= at && at < len(text) && (strings.IndexByte(alphanumerics, text[at]) >= 0 || strings.IndexByte(joiners, text[at]) >= 0)
	}
	for word != "" {
		skipped := strings.Index(text[from:], word)
		if skipped < 0 {
			break
		}
		at := from + skipped
		if !isInWord(at-1) && !isInWord(at+len(word)) {
			return at
		}
		from = at + 1
	}
	return -1
}

const alphanumerics = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
