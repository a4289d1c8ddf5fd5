package explain

import (
	"whymatch/cmd/whymatch/internal/describe"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

// widestVerdict is that of "applies · unknown".
const widestVerdict = 17

// rows has many results in brief: as a table, or under their requests from the moment that a table is
// wider than the terminal.
type rows struct {
	table     *term.Table
	isGrouped bool
	isStarted bool
}

func newRows() *rows {
	return &rows{table: term.NewTable("REQUEST", "DECISION", "RULE", "OUTCOME", "STATUS", "REASON")}
}

func (r *rows) print(b *batch, results []report.Result) {
	if len(results) == 0 {
		return
	}
	if !r.isGrouped {
		cells := cellsOf(b, results)
		if r.table.Fits(cells) {
			term.Print(r.table.Lines(cells)...)
			r.isStarted = true
			return
		}
	}
	r.isGrouped = true
	for i, result := range results {
		if i == 0 || result.Request != results[i-1].Request {
			r.printRequest(b, result.Request)
		}
		lead := term.Padded(verdictOf(result), widestVerdict) + "  "
		name := term.Styled(term.Bold, describe.RuleName(result.Policy, result.Rule))
		term.Print(term.Indent(term.Led(lead, name), term.Led("  ", describe.Reason(b.Input, result)))...)
	}
}

func (r *rows) printRequest(b *batch, request int) {
	if r.isStarted {
		term.Print(term.Line{})
	}
	r.isStarted = true
	title := term.Styled(term.Bold, b.Report.Requests[request].Title)
	if decision := b.Report.Admissions[request].Decision; decision != "" {
		title += ": " + describe.Decision(decision)
	}
	term.Print(term.Hanging(title))
}

func verdictOf(result report.Result) string {
	if result.Status == "" {
		return describe.Outcome(result.Outcome)
	}
	return describe.Outcome(result.Outcome) + " · " + describe.Status(result.Status)
}

func cellsOf(b *batch, results []report.Result) (cells [][]string) {
	for _, result := range results {
		cells = append(cells, []string{
			term.Inert(b.Report.Requests[result.Request].Title),
			describe.Decision(b.Report.Admissions[result.Request].Decision),
			term.Inert(describe.RuleName(result.Policy, result.Rule)),
			describe.Outcome(result.Outcome),
			describe.Status(result.Status),
			describe.Reason(b.Input, result),
		})
	}
	return cells
}
