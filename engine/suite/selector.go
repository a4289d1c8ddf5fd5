package suite

import (
	"errors"
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/report"
)

// Selector is a `--test-case-selector`. The zero Selector takes every expectation.
// Kyverno: cmd/cli/kubectl-kyverno/test/filter.
type Selector struct{ policies, rules, resources []string }

// ParseSelector reads terms such as "policy=guard-*, rule=probes, resource=web". All must hold.
func ParseSelector(text string) (Selector, error) {
	var s Selector
	if text == "" {
		return s, nil
	}
	lists := map[string]*[]string{"policy": &s.policies, "rule": &s.rules, "resource": &s.resources}
	for term := range strings.SplitSeq(text, ",") {
		key, pattern, _ := strings.Cut(term, "=")
		list := lists[strings.TrimSpace(key)]
		if list == nil || strings.Count(term, "=") != 1 {
			return Selector{}, errors.New(report.Code(term) + " is not `policy=NAME`, `rule=NAME` or `resource=NAME`")
		}
		*list = append(*list, strings.TrimSpace(pattern))
	}
	return s, nil
}

func (s Selector) choose(all []expectation) (chosen []expectation) {
	for _, x := range all {
		if !admits(s.policies, x.policy()) || !admits(s.rules, x.rule()) || !admits(s.resources, x.names...) {
			continue
		}
		// The CLI goes on with the selector's text for the names, wildcards and all.
		named := s.resources
		if i := slices.Index(named, "*"); i >= 0 {
			named = named[:i]
		}
		if len(named) > 0 {
			x.names = named
		}
		chosen = append(chosen, x)
	}
	return chosen
}

// admits is true if each pattern fits one of the names, or if the expectation has no name to fit.
func admits(patterns []string, names ...string) bool {
	fitsNone := func(pattern string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return kube.Wildcard(pattern, name) })
	}
	return strings.Join(names, "") == "" || !slices.ContainsFunc(patterns, fitsNone)
}
