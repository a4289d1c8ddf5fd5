package selector

import (
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/report"
)

// mostSteps is what the wildcards of one block may take on one request.
const mostSteps = 50_000_000

// Budget matches wildcards until it is used up. A nil one is for a selector that takes none.
type Budget struct {
	matcher kube.Matcher
	// refused is set if the check under way has had a match refused.
	refused bool
}

// Matches compares a text with a pattern.
func (b *Budget) Matches(pattern, text string) bool {
	switch {
	case b == nil:
		return pattern == text
	case b.matcher.Steps > mostSteps && kube.HasWildcard(pattern):
		b.refused = true
		return false
	}
	return b.matcher.Match(pattern, text)
}

// Settle ends a check. One that does not hold is unknown if a refused match could have made it hold.
func (b *Budget) Settle(step report.Step) report.Step {
	if b.refused && step.Verdict == report.No {
		step = report.Step{Kind: step.Kind, Want: step.Want, Got: step.Got}
		step.StopAtLimit("the wildcards in `" + string(step.Kind) + "` take more work than one rule may do on one request")
	}
	b.refused = false
	return step
}
