package kube

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// matchesByTable says what a wildcard means, in quadratic time.
func matchesByTable(pattern, text string) bool {
	characters := []rune(text)
	fits := make([]bool, len(characters)+1)
	fits[0] = true
	for _, want := range pattern {
		next := make([]bool, len(fits))
		next[0] = fits[0] && want == '*'
		for i, got := range characters {
			if want == '*' {
				next[i+1] = next[i] || fits[i+1]
			} else {
				next[i+1] = fits[i] && (want == '?' || want == got)
			}
		}
		fits = next
	}
	return fits[len(characters)]
}

func draw(dice *rand.Rand, length int, pieces ...string) string {
	var text strings.Builder
	for range length {
		text.WriteString(pieces[dice.IntN(len(pieces))])
	}
	return text.String()
}

func TestShortWildcardsAgreeWithTheTable(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		pattern := draw(dice, dice.IntN(7), "*", "*", "?", "?", "a", "a", "é", "\xc3", "\uFFFD")
		text := draw(dice, dice.IntN(7), "a", "a", "a", "é", "*", "\xc3", "\xa9", "\uFFFD")
		if got := Wildcard(pattern, text); got != matchesByTable(pattern, text) {
			t.Fatalf("%q against %q: %v", pattern, text, got)
		}
	}
}

func TestRepetitiveWildcardsAgreeWithTheTable(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	seen := map[bool]int{}
	for range 200 {
		pattern := "*" + draw(dice, 200+dice.IntN(100), "é", "?") + "b*c"
		text := strings.Repeat("é", 150+dice.IntN(2000)) + draw(dice, 4, "é", "b", "c")
		got := Wildcard(pattern, text)
		if got != matchesByTable(pattern, text) {
			t.Fatalf("%q against %q: %v", pattern, text, got)
		}
		seen[got]++
	}
	if seen[true] == 0 || seen[false] == 0 {
		t.Errorf("the answers are one-sided: %v", seen)
	}
}

func TestAWildcardCostsWhatItReads(t *testing.T) {
	prose := strings.Repeat("the quick brown fox ", 5000)
	same := strings.Repeat("a", len(prose))
	for _, c := range []struct {
		pattern, text string
		mostSteps     int
	}{
		{"the*fox?", prose, 20},
		{"*t*q*b*", prose, 20},
		{"*BEGIN RSA PRIVATE KEY*", prose, len(prose)},
		{"*BEGIN ??? PRIVATE KEY*", prose, 2 * len(prose)},
		{"*" + strings.Repeat("a?", 10_000) + "b*", same, 200 * len(same)},
		{"*" + strings.Repeat("a", 20_000) + "b*", same, 200 * len(same)},
	} {
		var m Matcher
		m.Match(c.pattern, c.text)
		if m.Steps > c.mostSteps {
			t.Errorf("%.30s takes %d steps, over %d", c.pattern, m.Steps, c.mostSteps)
		}
	}
}
