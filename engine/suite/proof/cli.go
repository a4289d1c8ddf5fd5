package proof

import (
	"cmp"

	"whymatch/engine/report"
	"whymatch/engine/suite"
)

// mention is a name in an expectation. The CLI holds it against every resource of that name, whatever
// its kind, and one that names nothing against all.
type mention struct {
	expectation int
	at          suite.Place
	name        string
}

func mentionOf(row suite.Row) mention {
	if row.IsOfAll {
		return mention{expectation: row.Expectation, at: row.At}
	}
	return mention{row.Expectation, row.At, row.Resource.Name}
}

// answeredMentions have a result for some resource. Their other resources were probably not meant.
func answeredMentions(rows []suite.Row) map[mention]bool {
	answered := map[mention]bool{}
	for _, row := range rows {
		if row.Got != "" {
			answered[mentionOf(row)] = true
		}
	}
	return answered
}

// doubtOfCLI is for a row that the CLI passes with nothing compared. To expect `skip` of a resource that
// the rule leaves alone does prove something: it would fail if the rule took it.
func doubtOfCLI(row suite.Row) *Doubt {
	switch {
	case row.Reason == suite.ReasonInvalidPolicy:
		return explained(PolicyRefused, "Kyverno refuses the policy", row)
	case row.Reason == suite.ReasonNotCompared:
		return &Doubt{Code: NotCompared, Clause: "the file of expected objects lacks this one", Reason: row.Detail}
	case row.GeneratesNothing:
		return &Doubt{Code: NotCompared, Clause: "the expected object is never compared", Reason: row.Detail}
	case row.Result == nil:
		return explained(NoSuchRule, "there is no such rule", row)
	case row.IsUnnamed:
		return &Doubt{Code: NoSuchResource, Clause: "it names only other resources, which are not there"}
	case row.Reason != suite.ReasonExcluded:
		return nil
	case row.Want == string(report.StatusSkip):
		return nil
	case row.Result.Outcome == report.OutcomeApplies:
		return explained(NoResult, "the rule gives no result", row)
	}
	doubt := explained(NotSelected, "the rule never selects the resource", row)
	if row.Want == string(report.StatusPass) {
		doubt.Reason += " If that is meant, expect `skip`."
	}
	return doubt
}

func explained(code Code, clause string, row suite.Row) *Doubt {
	doubt := &Doubt{Code: code, Clause: clause, Reason: row.Detail}
	if row.Result != nil {
		doubt.Reason, doubt.At = reasonOf(*row.Result)
	}
	return doubt
}

func reasonOf(result report.Result) (string, report.Range) {
	return cmp.Or(result.StatusSummary, result.Summary), result.StatusAt.Or(result.At)
}
