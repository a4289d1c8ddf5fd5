package paste

import (
	"strings"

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
		at := indexOfName(f.words, name, 0)
		if at >= 0 && rule.Rule != "" {
			at = indexOfName(f.words, rule.Rule, at+len(name))
		}
		if at >= 0 && at < earliest {
			best, earliest = i, at
		}
	}
	return best
}

// indexOfName finds a name that is not part of a longer one, from an offset on.
func indexOfName(text, name string, from int) int {
	for name != "" {
		skipped := strings.Index(text[from:], name)
		if skipped < 0 {
			break
		}
		at := from + skipped
		if !isOfName(text, at-1) && !isOfName(text, at+len(name)) {
			return at
		}
		from = at + 1
	}
	return -1
}

func isOfName(text string, at int) bool {
	if at < 0 || at >= len(text) {
		return false
	}
	c := text[at]
	return c == '-' || c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
