package condition

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
	"time"
)

// Kyverno's own expression lets `|` in as a sign, though it then splits the text there.
var rangePattern = sync.OnceValue(func() *regexp.Regexp {
	const bound = `([-+|]?\d+(?:\.\d+)?[A-Za-z]*)`
	return regexp.MustCompile(`^` + bound + `(!?)-` + bound + `$`)
})

// span is a value such as `1-10` or `1Gi-2Gi`, with both ends included. Negated, it is `1!-10`.
type span struct {
	low, high string
	negated   bool
}

func parseSpan(text string) (span, bool) {
	if !strings.ContainsAny(text[:min(len(text), 2)], "0123456789") {
		return span{}, false
	}
	parts := rangePattern().FindStringSubmatch(text)
	if parts == nil {
		return span{}, false
	}
	return span{parts[1], parts[3], parts[2] != ""}, true
}

// isRange reports whether the In operators take a value for a range. They take no negated one.
func isRange(text string) bool {
	s, ok := parseSpan(text)
	return ok && !s.negated
}

// fits tests items against a range, or against what Kyverno's negation has made of one.
// Kyverno: validateStringPatterns in pkg/engine/pattern/pattern.go.
func (c *comparison) fits(pattern string) test {
	tests := []test{func(item string) bool { return item == pattern }}
	for part := range strings.SplitSeq(pattern, "|") {
		tests = append(tests, c.fitsPart(part))
	}
	return func(item string) bool {
		for _, fits := range tests {
			if fits(item) {
				return true
			}
		}
		return false
	}
}

func (c *comparison) fitsPart(part string) test {
	if s, ok := parseSpan(part); ok {
		return func(item string) bool {
			low, hasLow := c.orderAgainst(item, s.low)
			high, hasHigh := c.orderAgainst(item, s.high)
			if s.negated {
				return hasLow && low < 0 || hasHigh && high > 0
			}
			return hasLow && low >= 0 && hasHigh && high <= 0
		}
	}
	wanted, negated := strings.CutPrefix(part, "!")
	return func(item string) bool {
		order, ordered := c.orderAgainst(item, wanted)
		return (item == wanted || ordered && order == 0) != negated
	}
}

// notBeyond is how AnyNotIn reads a range for a list of keys: an item that has no order is not
// outside it. Kyverno negates the range at its first hyphen, so one with a negative lower end turns
// into "any text but this".
func (c *comparison) notBeyond(pattern string) test {
	isBeyond := c.fits(strings.Replace(pattern, "-", "!-", 1))
	return func(item string) bool { return !isBeyond(item) }
}

// orderAgainst compares an item with one end of a range, as durations or else as quantities.
func (c *comparison) orderAgainst(item, bound string) (order int, ok bool) {
	c.fail(c.budget.SpendBytes(len(item) + len(bound)))
	if c.err != nil {
		return 0, false
	}
	if b, err := time.ParseDuration(bound); err == nil {
		if a, err := time.ParseDuration(item); err == nil {
			return cmp.Compare(a, b), true
		}
	}
	order, _, ok = c.quantities(item, bound)
	return order, ok
}
