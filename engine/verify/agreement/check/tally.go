package main

import (
	"fmt"

	"whymatch/engine/report"
	"whymatch/engine/verify/agreement"
)

var outcomes = []report.Outcome{
	report.OutcomeInvalidPolicy, report.OutcomeNotMatched, report.OutcomeExcluded, report.OutcomeNotSent, report.OutcomeFiltered,
	report.OutcomeError, report.OutcomeUnknown, report.OutcomeSkipped, report.OutcomeExcepted, report.OutcomeApplies,
}

const tallyFormat = "%-18s %9v %8v %9v %6v |"

// tally counts the scenarios of one theme, or of one part of the course. Kyverno's outcomes show
// where the scenarios are thin.
type tally struct {
	name                                  string
	scenarios, results, unsettled, differ int
	byOutcome                             map[report.Outcome]int
}

func newTally(name string) *tally { return &tally{name: name, byOutcome: map[report.Outcome]int{}} }

func tallyHeading() string {
	line := fmt.Appendf(nil, tallyFormat, "", "scenarios", "results", "unsettled", "differ")
	for _, outcome := range outcomes {
		line = fmt.Appendf(line, " %s", outcome)
	}
	return string(line)
}

func (t *tally) add(c agreement.Case, unsettled, differs bool) {
	t.scenarios, t.results = t.scenarios+1, t.results+len(c.Expect)
	if unsettled {
		t.unsettled++
	} else if differs {
		t.differ++
	}
	for _, answer := range c.Expect {
		t.byOutcome[answer.Outcome]++
	}
}

func (t *tally) String() string {
	line := fmt.Appendf(nil, tallyFormat, t.name, t.scenarios, t.results, t.unsettled, t.differ)
	for _, outcome := range outcomes {
		line = fmt.Appendf(line, " %*d", len(outcome), t.byOutcome[outcome])
	}
	return string(line)
}
