package explain

import (
	"slices"

	"whymatch/engine/report"
)

// selection is which results the user has asked about, and which of those are to be shown.
type selection struct {
	rule                          string
	all                           bool
	outcomes, statuses, decisions []string
}

// asksAbout takes a written rule's name to stand for its autogen variants too.
func (s selection) asksAbout(r *report.Report, result *report.Result) bool {
	written := r.Rules[r.Rules[result.RuleIndex].Origin].Rule
	if s.rule == result.Rule && s.rule != written {
		return true
	}
	return (s.all || !result.Secondary) && (s.rule == "" || s.rule == result.Policy || s.rule == written)
}

func (s selection) shows(r *report.Report, result *report.Result) bool {
	return s.asksAbout(r, result) && allows(s.outcomes, result.Outcome) && allows(s.statuses, result.Status) &&
		allows(s.decisions, r.Admissions[result.Request].Decision)
}

func allows[Word ~string](filter []string, word Word) bool {
	return len(filter) == 0 || slices.Contains(filter, string(word))
}
