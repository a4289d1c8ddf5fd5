package accept

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
)

var functionCall = lazy.Regexp(`[a-z_0-9]\([^{}]`)

// scope is what Kyverno takes to be defined in a rule. It does not follow an expression: one passes
// if it holds a built-in word anywhere, calls a function, or starts with an entry's name.
// Kyverno: MockContext in pkg/engine/context/mock_context.go.
type scope struct {
	entries []*yamlnode.Node
	// starts are the ways in which an expression may begin, and patterns are those with a wildcard.
	starts       map[string]bool
	longestStart int
	patterns     []string
	// unattended is set where there may be no request.
	unattended unattended
	hasTarget  bool
}

func newScope(entries []*yamlnode.Node, why unattended, hasTarget bool) scope {
	s := scope{entries: entries, starts: map[string]bool{}, unattended: why, hasTarget: hasTarget}
	for _, entry := range entries {
		starts := []string{entry.Get("name").Str()}
		if entry.Has("configMap") {
			starts = []string{starts[0] + ".data.", starts[0] + ".metadata."}
		}
		for _, start := range starts {
			s.starts[start] = true
			s.longestStart = max(s.longestStart, len(start))
			if kube.HasWildcard(start) {
				s.patterns = append(s.patterns, start+"*")
			}
		}
	}
	return s
}

func (s scope) defines(expression string) bool {
	expression = strings.ReplaceAll(expression, `"`, "")
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(expression, word) })
	}
	return has("request.", "element", "@", "images", "image.") ||
		s.hasTarget && has("target.") ||
		s.unattended == nil && (has("serviceAccountName") || !s.hasTarget && has("request", "image")) ||
		s.startsWithEntry(expression+".") || functionCall().MatchString(expression)
}

func (s scope) startsWithEntry(path string) bool {
	for length := range min(len(path), s.longestStart) + 1 {
		if s.starts[path[:length]] {
			return true
		}
	}
	return kube.FirstMatch(s.patterns, path) >= 0
}

// entriesOf returns all that defines a name anywhere in a rule. A nested foreach does not.
func entriesOf(rule *yamlnode.Node) []*yamlnode.Node {
	entries := slices.Clone(rule.Get("context").Items())
	for _, path := range [][]string{{"validate", "foreach"}, {"mutate", "foreach"}, {"mutate", "targets"}, {"generate", "foreach"}} {
		for _, owner := range rule.Get(path...).Items() {
			entries = append(entries, owner.Get("context").Items()...)
		}
	}
	if validatesAttestations(rule) {
		for _, check := range rule.Get("verifyImages").Items() {
			entries = append(entries, check.Get("attestations").Items()...)
		}
	}
	return entries
}
