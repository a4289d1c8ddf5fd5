package test

import (
	"strings"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
	"whymatch/engine/suite"
)

// tally counts a run. An expectation counts once for each resource and each result.
type tally struct {
	Tests int `json:"tests"`
	// Broken are the tests that cannot be run.
	Broken       int `json:"broken"`
	Expectations int `json:"expectations"`
	Met          int `json:"met"`
	NotMet       int `json:"notMet"`
	Unjudged     int `json:"unjudged"`
	// ProveNothing are some of those that are met.
	ProveNothing int `json:"proveNothing"`
	Warnings     int `json:"warnings"`
}

func (t *tally) count(test *checked) {
	t.Tests++
	t.Expectations += len(test.Rows)
	t.ProveNothing += len(test.doubts)
	if test.IsBroken() {
		t.Broken++
	}
	verdicts := map[suite.Verdict]*int{suite.Met: &t.Met, suite.NotMet: &t.NotMet, suite.Unjudged: &t.Unjudged}
	for _, row := range test.Rows {
		*verdicts[row.Verdict]++
	}
	for _, problem := range test.Problems {
		if problem.Severity != report.SeverityError {
			t.Warnings++
		}
	}
}

func (t tally) judge(isStrict bool) error {
	switch {
	case t.Broken > 0, t.Expectations == 0:
		return cli.ErrBadInput
	case t.Met < t.Expectations, isStrict && t.ProveNothing+t.Warnings > 0:
		return cli.ErrUnmet
	}
	return nil
}

// String is "2 tests, 12 expectations: 11 met (3 prove nothing), 1 not met".
func (t tally) String() string {
	met := term.Styled(term.Green, term.Number(t.Met)+" met")
	switch {
	case t.ProveNothing == 1:
		met += " (" + term.Styled(term.Yellow, "1 proves nothing") + ")"
	case t.ProveNothing > 1:
		met += " (" + term.Styled(term.Yellow, term.Number(t.ProveNothing)+" prove nothing") + ")"
	}
	parts := []string{met}
	add := func(amount int, style term.Style, text string) {
		if amount > 0 {
			parts = append(parts, term.Styled(style, text))
		}
	}
	add(t.NotMet, term.Red, term.Number(t.NotMet)+" not met")
	add(t.Unjudged, term.Magenta, term.Number(t.Unjudged)+" cannot be judged")
	add(t.Broken, term.Red, term.Count(t.Broken, "test")+" cannot be run")
	add(t.Warnings, term.Yellow, term.Count(t.Warnings, "warning"))
	return term.Count(t.Tests, "test") + ", " + term.Count(t.Expectations, "expectation") + ": " + strings.Join(parts, ", ")
}
