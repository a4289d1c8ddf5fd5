package paste

import (
	"strings"

	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/report"
)

// Each rule takes a pass over the text, and the first rule that is named comes early.
const mostSearched = 64 << 10

// Names returns the index of the rule that the text names first, or -1.
func (f Found) Names(rules []report.RuleInfo) int {
	f.words = f.words[:min(len(f.words), mostSearched)]
	best, earliest := -1, len(f.words)
	for i, rule := range rules {
		name := rule.Policy[strings.IndexByte(rule.Policy, '/')+1:]
		at := spelling.IndexWord(f.words, name, 0, "-_")
		if at >= 0 && rule.Rule != "" {
			at = spelling.IndexWord(f.words, rule.Rule, at+len(name), "-_")
		}
		if at >= 0 && at < earliest {
			best, earliest = i, at
		}
	}
	return best
}
