package explain

import (
	"strings"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/describe"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

// mostUnmetNamed is how many results that --expect finds wrong get a line.
const mostUnmetNamed = 100

// tally counts the results that were asked about, whatever the filters show.
type tally struct {
	requests, results, asked, shown, unmet int
	outcomes, statuses, decisions          map[string]int
	// complaints are about the first of the unmet.
	complaints []string
}

func (t *tally) count(b *batch, o *options) {
	if t.outcomes == nil {
		t.outcomes = map[string]int{}
		t.statuses = map[string]int{}
		t.decisions = map[string]int{}
	}
	t.requests += len(b.Report.Requests)
	t.results += len(b.Report.Results)
	t.shown += len(b.shown)
	for _, admission := range b.Report.Admissions {
		t.decisions[string(admission.Decision)]++
	}
	for i := range b.Report.Results {
		result := &b.Report.Results[i]
		if !o.asksAbout(&b.Report, result) {
			continue
		}
		t.asked++
		t.outcomes[string(result.Outcome)]++
		t.statuses[string(result.Status)]++
		if o.expect != "" && o.expect != string(result.Outcome) {
			t.miss(o.expect, result, b.Report.Requests[result.Request])
		}
	}
}

func (t *tally) miss(expected string, result *report.Result, request report.RequestInfo) {
	t.unmet++
	if t.unmet <= mostUnmetNamed {
		name := describe.RuleName(result.Policy, result.Rule)
		t.complaints = append(t.complaints, "expected "+expected+", but "+name+" is "+string(result.Outcome)+" for "+request.Title)
	}
}

func (t *tally) lines() []term.Line {
	lines := []term.Line{
		term.Hanging(term.Count(t.requests, "request") + breakdown(cli.Decisions, t.decisions)),
		term.Hanging(term.Count(t.asked, "result") + breakdown(cli.Outcomes, t.outcomes)),
	}
	if applied := t.outcomes[string(report.OutcomeApplies)]; applied > 0 {
		lines = append(lines, term.Hanging("Of those that apply"+breakdown(cli.Statuses, t.statuses)))
	}
	return lines
}

// breakdown is ": 3 denied, 9 allowed", or nothing.
func breakdown(vocabulary cli.Vocabulary, counts map[string]int) string {
	var parts []string
	for _, word := range vocabulary.Words {
		if counts[word] > 0 {
			parts = append(parts, term.Number(counts[word])+" "+word)
		}
	}
	if parts == nil {
		return ""
	}
	return ": " + strings.Join(parts, ", ")
}
