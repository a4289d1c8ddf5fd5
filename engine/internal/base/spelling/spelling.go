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
	best, limit := "", min(2, len(word)/3)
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
