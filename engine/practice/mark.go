package practice

import (
	"fmt"
	"slices"
	"strings"

	"whymatch/engine/practice/internal/sketch"
	"whymatch/engine/report"
)

// Judge is the engine.
type Judge func(scenario report.Scenario, trace bool) (report.Report, error)

// Mark is what a policy did with one case.
type Mark struct {
	Met bool `json:"met"`
	// Fault says how the case went wrong.
	Fault string `json:"fault,omitempty"`
	// AboutValues is set if Fault names a value of an object by its path, which makes a poor headline.
	AboutValues bool `json:"aboutValues,omitempty"`
	// Reason is the engine's, for what the case asks about.
	Reason string `json:"reason,omitempty"`
	// Result speaks for the request. It is absent if the text has no rule, or none of the wanted name.
	Result   *report.Result  `json:"result,omitempty"`
	Decision report.Decision `json:"decision,omitempty"`
	// At is the place of a problem that keeps a text from being read.
	At report.Range `json:"at,omitzero"`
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

// MarkCases judges the scenario's policy and cluster against each case.
func MarkCases(judge Judge, scenario report.Scenario, cases []Case) ([]Mark, error) {
	asksForReports := slices.ContainsFunc(cases, func(c Case) bool { return c.Want.Reported != "" })
	answer, err := judge(WithCases(scenario, cases), asksForReports)
	if err != nil {
		return nil, err
	}
	marks := make([]Mark, len(cases))
	for i := range cases {
		marks[i] = markOf(&answer, i, &cases[i].Want)
	}
	return marks, nil
}

func markOf(answer *report.Report, request int, want *Want) Mark {
	got, found := FateOf(answer, request, want.Of)
	if !found {
		return unjudged(answer, want)
	}
	fault, reason := got.shortfall(want)
	result := *got.Result
	result.Trace = nil
	return Mark{
		Met: fault == "", Fault: fault, AboutValues: fault != "" && fault == got.valueFault(want),
		Reason: reason, Result: &result, Decision: got.Admission.Decision,
	}
}

func unjudged(answer *report.Report, want *Want) Mark {
	if len(answer.Results) > 0 && want.Of != "" {
		return Mark{Fault: "There is no rule or policy named " + report.Code(want.Of) + "."}
	}
	// A policy that Kyverno would refuse has errors too, and may stand before the text that cannot be read.
	isCause := func(p report.Problem) bool {
		return p.Severity == report.SeverityError && (answer.Unreadable == nil || slices.Contains(answer.Unreadable, p.Source))
	}
	if at := slices.IndexFunc(answer.Problems, isCause); at >= 0 {
		problem := &answer.Problems[at]
		place := ""
		if !problem.IsZero() {
			place = fmt.Sprintf(", at line %d", problem.Line)
		}
		fault := fmt.Sprintf("The %s cannot be read%s.", textWords(problem.Source), place)
		return Mark{Fault: fault, Reason: problem.Message, At: problem.Range}
	}
	return Mark{Fault: "There is no rule."}
}

func textWords(source report.Source) string {
	switch source {
	case report.SourceCluster:
		return "cluster text"
	case report.SourceRequest:
		return "request"
	default:
		return "policy"
	}
}
