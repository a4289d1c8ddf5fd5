package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"whymatch/cmd/whymatch/internal/answer"
	"whymatch/cmd/whymatch/internal/input"
	"whymatch/engine/report"
)

type verdict int

const (
	met verdict = iota
	unmet
	unreadable
	silent // an embed that expects nothing
)

// finding is what became of a claim. Only one with a text is printed.
type finding struct {
	verdict     verdict
	place, text string
}

func (e exhibit) verify(asker *answer.Asker, options answer.Options) (findings []finding) {
	if e.fault != nil {
		return []finding{{verdict: unreadable, text: e.fault.Error()}}
	}
	scenario, unread := e.scenario()
	ask := sync.OnceValue(func() report.Report { return asker.Ask(input.Of(scenario), options).Report })
	for _, c := range e.claims {
		f := finding{place: fmt.Sprintf("%s:%d: ", e.path, c.line)}
		switch err := cmp.Or(unread, c.checkWords()); {
		case err != nil:
			f.verdict = unreadable
			f.text = err.Error()
		case len(c.expected) == 0:
			f.verdict = silent
		default:
			f.text = c.departure(ask())
			if f.text != "" {
				f.verdict = unmet
			}
		}
		findings = append(findings, f)
	}
	return findings
}

// departure says where an answer first departs from the claim, and why. It is empty if the claim holds.
func (c claim) departure(answered report.Report) string {
	index := slices.IndexFunc(answered.Results, c.isAbout)
	// A request with an error has no number, so a later one would answer in its place.
	if index < 0 || slices.ContainsFunc(answered.Problems, losesARequest) {
		return c.describe(c.aspects()[0]) + ", got no such result. " + whyNoResult(answered)
	}
	result := answered.Results[index]
	for _, a := range c.aspects() {
		if word, reason := a.read(result, answered.Admissions[result.Request]); word != c.expected[a.name] {
			return fmt.Sprintf("%s, got %s. %s", c.describe(a), cmp.Or(word, "no "+a.name), reason)
		}
	}
	return ""
}

func losesARequest(p report.Problem) bool {
	return p.Severity == report.SeverityError && p.Source != report.SourcePolicy
}

func losesAPolicy(p report.Problem) bool {
	return p.Severity == report.SeverityError || slices.Contains([]string{"not-a-policy", "unsupported-kind", "policy-in-request"}, p.Code)
}

func whyNoResult(answered report.Report) string {
	for _, isCause := range []func(report.Problem) bool{losesARequest, losesAPolicy} {
		if index := slices.IndexFunc(answered.Problems, isCause); index >= 0 {
			cause := answered.Problems[index]
			return fmt.Sprintf("Line %d of the %s: %s", cause.Line, cause.Source, cause.Message)
		}
	}
	var names []string
	for _, result := range answered.Results {
		if name := report.Code(cmp.Or(result.Rule, result.Policy)); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "There are results for " + strings.Join(names, ", ") + "."
}
