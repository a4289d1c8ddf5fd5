package redact

import (
	"slices"
	"strings"
)

const (
	shortestCopy = 6
	// A run of letters that is shorter may well be an ordinary word.
	shortestWordCopy = 16
)

// copies finds a secret's value again where nothing else gives it away: in a condition, under a bland name.
type copies struct {
	values map[string]bool
	// lengths are those of the values that start with the key.
	lengths map[string][]int
}

func newCopies(found survey) copies {
	c := copies{values: map[string]bool{}, lengths: map[string][]int{}}
	for _, original := range found.secrets {
		c.add(original.value, original.doubtful)
		if original.encoded {
			c.add(decoded(original.value), original.doubtful)
		} else {
			// The API server moves stringData to data, so a sentence can quote it in base64.
			c.add(encode(original.value), original.doubtful)
		}
	}
	for _, name := range found.names {
		delete(c.values, name)
	}
	return c
}

func (c copies) add(value string, doubtful bool) {
	if !isDistinctive(value) || doubtful && !looksRandom(value) {
		return
	}
	c.values[value] = true
	if head := value[:shortestCopy]; !slices.Contains(c.lengths[head], len(value)) {
		c.lengths[head] = append(c.lengths[head], len(value))
	}
}

func isDistinctive(value string) bool {
	if len(value) < shortestCopy || strings.ContainsAny(value, "\r\n") || !strings.ContainsAny(value, letters) {
		return false
	}
	return len(value) >= shortestWordCopy || strings.Trim(value, letters) != ""
}

func (c copies) in(text string) []secret {
	var found []secret
	for start := 0; len(c.values) > 0 && start+shortestCopy <= len(text); start++ {
		if start > 0 && isAlphanumeric(text[start-1]) && !followsEscape(text, start) {
			continue
		}
		for _, length := range c.lengths[text[start:start+shortestCopy]] {
			end := start + length
			if end <= len(text) && c.values[text[start:end]] && (end == len(text) || !isAlphanumeric(text[end])) {
				found = append(found, secretAt(text, span{start, end}))
			}
		}
	}
	return found
}

// followsEscape is true after the n of \n.
func followsEscape(text string, at int) bool { return at > 1 && text[at-2] == '\\' }
