package practice

import (
	"slices"
	"strings"

	"whymatch/engine/practice/internal/sketch"
	"whymatch/engine/report"
)

// Spared is wanted of a request that no rule should touch, for whatever reason. An error does not
// spare a request: under Enforce it blocks it.
const Spared = "spared"

// Case is a request, with what a policy that meets the need does with it.
type Case struct {
	// Title is a sentence that describes the request.
	Title   string `json:"title"`
	Request string `json:"request"`
	// Want is an outcome, or Spared.
	Want string `json:"want"`
	// Of names the rule or the policy that Want is about. Without it, Want is about them all.
	Of string `json:"of,omitempty"`
}

// NewCase writes a sketch out.
func NewCase(request *sketch.Request) Case {
	return Case{Title: request.Title(), Request: request.Text(), Want: request.Want, Of: request.Of}
}

// Mark is what a policy did with one case.
type Mark struct {
	Met bool `json:"met"`
	// Result speaks for the request. It is absent if the text has no rule, or none of the wanted name.
	Result *report.Result `json:"result,omitempty"`
}

// WithCases returns the scenario with the cases as its requests.
func WithCases(scenario report.Scenario, cases []Case) report.Scenario {
	requests := make([]string, len(cases))
	for i := range cases {
		requests[i] = cases[i].Request
	}
	scenario.Request = strings.Join(requests, sketch.Separator)
	return scenario
}

// MarkResults compares the results of WithCases with what each case wants. A request is as
// selected as its most telling result, so it does not matter how many rules an answer uses.
func MarkResults(results []report.Result, cases []Case) []Mark {
	marks := make([]Mark, len(cases))
	for i := range results {
		result := &results[i]
		wanted := &cases[result.Request]
		mark := &marks[result.Request]
		if wanted.isAbout(result) && (mark.Result == nil || tellsMore(result, mark.Result)) {
			*mark = Mark{Met: meets(result.Outcome, wanted.Want), Result: result}
		}
	}
	return marks
}

func (c *Case) isAbout(result *report.Result) bool {
	return c.Of == "" || c.Of == result.Rule || c.Of == result.Policy
}

// precedence orders outcomes by how much they matter to a request that has several.
var precedence = [...]report.Outcome{
	report.OutcomeInvalidPolicy, report.OutcomeError, report.OutcomeUnknown, report.OutcomeApplies,
	report.OutcomeExcepted, report.OutcomeSkipped, report.OutcomeNotReached, report.OutcomeFiltered, report.OutcomeNotSent,
	report.OutcomeExcluded, report.OutcomeNotMatched,
}

func rank(outcome report.Outcome) int { return slices.Index(precedence[:], outcome) }

func tellsMore(a, b *report.Result) bool {
	return rank(a.Outcome) < rank(b.Outcome) || a.Outcome == b.Outcome && b.Secondary && !a.Secondary
}

func meets(outcome report.Outcome, want string) bool {
	if want == Spared {
		return rank(outcome) > rank(report.OutcomeApplies)
	}
	return string(outcome) == want
}
