package test

import (
	"iter"
	"slices"

	"whymatch/engine/report"
	"whymatch/engine/suite"
	"whymatch/engine/suite/proof"
)

// showsAdvice is false if warnings and doubts do not fail the run, and only what does is wanted.
func (o *options) showsAdvice() bool { return o.strict || !o.failOnly }

func (o *options) shownProblems(t *checked) []suite.Problem {
	isHidden := func(p suite.Problem) bool { return p.Severity != report.SeverityError && !o.showsAdvice() }
	return slices.DeleteFunc(append([]suite.Problem{}, t.Problems...), isHidden)
}

// shownRows yields the index of each row that --fail-only leaves, with its doubt or nil.
func (o *options) shownRows(t *checked) iter.Seq2[int, *proof.Doubt] {
	doubts := map[int]*proof.Doubt{}
	for _, doubt := range t.doubts {
		doubts[doubt.Row] = &doubt
	}
	return func(yield func(int, *proof.Doubt) bool) {
		for i, row := range t.Rows {
			fails := row.Verdict != suite.Met || o.strict && doubts[i] != nil
			if (fails || !o.failOnly) && !yield(i, doubts[i]) {
				return
			}
		}
	}
}
