package partition

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
)

const (
	// mostOverlaps is how many ways of laying two patterns over each other are kept.
	mostOverlaps = 4
	// longestOverlap bounds the recursion. No name or label is longer.
	longestOverlap = 253
)

// A text that only has to fit a pattern gets these for a * and for a ?. They differ in letters and
// in length, so that one gets past the patterns that it must not fit, if any text does.
var fillings = [][2]string{{"a", "1"}, {"other", "x"}, {"", "7"}, {"z", "z"}, {"qz", "q"}, {"q0z", "0"}}

// find returns a text that is accepted: one of the usual ones, or else one that fits a pattern of each list.
func find(usual []string, lists [][]string, accept func(string) bool) (string, bool) {
	if i := slices.IndexFunc(usual, accept); i >= 0 {
		return usual[i], true
	}
	return findIn("*", lists, accept)
}

func findIn(pattern string, lists [][]string, accept func(string) bool) (string, bool) {
	if !kube.HasWildcard(pattern) {
		return pattern, accept(pattern)
	}
	if len(lists) == 0 {
		return find(instances(pattern), [][]string{nil}, accept)
	}
	for _, other := range lists[0] {
		for _, both := range overlaps(pattern, other) {
			if text, found := findIn(both, lists[1:], accept); found {
				return text, true
			}
		}
	}
	return "", false
}

func instances(pattern string) (texts []string) {
	if !kube.HasWildcard(pattern) {
		return []string{pattern}
	}
	texts = append(texts, instance(pattern))
	for _, filling := range fillings[1:] {
		texts = append(texts, strings.ReplaceAll(strings.ReplaceAll(pattern, "*", filling[0]), "?", filling[1]))
	}
	return texts
}

// instance returns a plain text that fits a pattern.
func instance(pattern string) string {
	if !kube.HasWildcard(pattern) {
		return pattern
	}
	return kube.Instance(strings.ReplaceAll(pattern, "?*", "*"), fillings[0][0])
}

// overlaps returns patterns that match only texts which fit both a and b. There is one if any text does.
func overlaps(a, b string) []string {
	switch {
	case a == "*" || a == b || !kube.HasWildcard(b) && kube.Wildcard(a, b):
		return []string{b}
	case b == "*":
		return []string{a}
	case !kube.HasWildcard(b) || len(a)+len(b) > longestOverlap:
		return nil
	}
	return overlay{}.of(a, b)
}

// overlay remembers the overlaps of two patterns' ends, by their lengths.
type overlay map[[2]int][]string

func (known overlay) of(a, b string) (both []string) {
	key := [2]int{len(a), len(b)}
	if found, isKnown := known[key]; isKnown {
		return found
	}
	add := func(first, restOfA, restOfB string) {
		for _, rest := range known.of(restOfA, restOfB) {
			if len(both) < mostOverlaps && !slices.Contains(both, first+rest) {
				both = append(both, first+rest)
			}
		}
	}
	switch starA, starB := strings.HasPrefix(a, "*"), strings.HasPrefix(b, "*"); {
	case starA && starB:
		add("*", a[1:], b)
		add("*", a, b[1:])
	case starA:
		add("", a[1:], b)
		if b != "" {
			add(b[:1], a, b[1:])
		}
	case starB:
		add("", a, b[1:])
		if a != "" {
			add(a[:1], a[1:], b)
		}
	case a == "" && b == "":
		both = []string{""}
	case a == "" || b == "":
	case a[0] == b[0] || b[0] == '?':
		add(a[:1], a[1:], b[1:])
	case a[0] == '?':
		add(b[:1], a[1:], b[1:])
	}
	known[key] = both
	return both
}
