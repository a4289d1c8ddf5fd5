// Package proof finds the expectations that `kyverno test` passes and that prove nothing: the CLI has
// compared nothing, or a real cluster would not get the same answer.
package proof

import (
	"slices"
	"strings"
	"time"

	"whymatch/engine"
	"whymatch/engine/report"
	"whymatch/engine/sorting"
	"whymatch/engine/suite"
)

// Code is the kind of a doubt. Each has a row in docs/test.md.
type Code string

// The doubts that the CLI's own run gives rise to.
const (
	NotSelected    Code = "not-selected"
	NoResult       Code = "no-result"
	NoSuchRule     Code = "no-such-rule"
	NoSuchResource Code = "no-such-resource"
	NotCompared    Code = "not-compared"
	PolicyRefused  Code = "policy-refused"
)

// The doubts that only a cluster shows. It can also refuse a policy that the CLI takes.
const (
	NotSent          Code = "not-sent"
	AnswersOtherwise Code = "answers-otherwise"
)

// Doubt says why a row that is met proves nothing.
type Doubt struct {
	// Row counts the test's rows.
	Row  int  `json:"row"`
	Code Code `json:"code"`
	// Clause reads "expected `fail`, but the rule never selects the resource".
	Clause string `json:"clause"`
	// Reason is a sentence, and can be empty. At is its place, in the row's case as InCluster has it.
	Reason string       `json:"reason,omitempty"`
	At     report.Range `json:"at,omitzero"`
	// Diff leads from the CLI's object to the cluster's, if that is the difference.
	Diff []report.DiffLine `json:"diff,omitempty"`
	// Index is that of the cluster's result, if the doubt comes from one.
	Index *int `json:"index,omitempty"`
}

// Options are the choices of one check.
type Options struct {
	// Now is the time that the time functions see.
	Now time.Time
	// Cluster is what is known of the real cluster. With no text, it is a default installation of
	// which the roles, the custom kinds and the use of exceptions are not known: a test says nothing of them.
	Cluster sorting.Sorted
}

// Check returns a doubt for each row that deserves one, in their order.
func Check(e *engine.Engine, test suite.Result, options Options) (doubts []Doubt) {
	clusters := make([]*cluster, len(test.Cases))
	answered := answeredMentions(test.Rows)
	for i, row := range test.Rows {
		if row.Verdict != suite.Met || row.Reason == suite.ReasonExcluded && answered[mentionOf(row)] {
			continue
		}
		doubt := doubtOfCLI(row)
		if doubt == nil && row.Result != nil {
			if clusters[row.Case] == nil {
				clusters[row.Case] = newCluster(e, test.Cases[row.Case], options)
			}
			doubt = clusters[row.Case].doubt(row)
		}
		if doubt != nil {
			doubt.Row = i
			doubt.Clause = opening(row) + doubt.Clause
			doubts = append(doubts, *doubt)
		}
	}
	return doubts
}

// Group puts together the doubts that have one cause, in the order of their first rows.
func Group(test suite.Result, doubts []Doubt) (groups [][]Doubt) {
	for _, doubt := range doubts {
		i := slices.IndexFunc(groups, func(group []Doubt) bool { return causeOf(test, group[0]) == causeOf(test, doubt) })
		if i < 0 {
			i = len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], doubt)
	}
	return groups
}

type cause struct {
	policy, rule, clause string
	at                   report.Range
}

// causeOf leaves out what was expected: a rule that is not there fails `pass` and `fail` alike.
func causeOf(test suite.Result, doubt Doubt) cause {
	row := test.Rows[doubt.Row]
	return cause{row.Policy, row.NamedRule, strings.TrimPrefix(doubt.Clause, opening(row)), doubt.At}
}

func opening(row suite.Row) string { return "expected " + report.Code(row.Want) + ", but " }
