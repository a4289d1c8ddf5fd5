package explain

import (
	"whymatch/cmd/whymatch/internal/describe"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

// Past this many results, nearly all are rules for other kinds, and they would bury the rest.
const mostWithNotMatched = 1_000

// textFormat prints a few results in detail, and many as a table.
type textFormat struct {
	*options
	requests  int
	rows      *rows
	unlisted  int
	isStarted bool
}

func (*textFormat) mostInDetail() int { return 10 }

func (f *textFormat) add(b *batch) {
	if b.explained == nil {
		f.addRows(b)
		return
	}
	for position, result := range b.explained {
		if request := result.Request; position == 0 || request != b.explained[position-1].Request {
			f.paragraph(describe.Request(b.Input, b.Report.Requests[request], b.Report.Admissions[request], b.Report.Rules, f.trace))
		}
		f.paragraph(term.Indent(describe.Result(b.Input, result, f.trace)...))
	}
}

func (f *textFormat) addRows(b *batch) {
	if len(b.shown) == 0 {
		return
	}
	if f.rows == nil {
		f.rows = newRows()
		f.isStarted = true
	}
	listsNotMatched := len(f.outcomes) > 0 || f.rule != "" || f.requests*len(b.Report.Rules) <= mostWithNotMatched
	var listed []report.Result
	for _, index := range b.shown {
		if result := b.Report.Results[index]; result.Outcome != report.OutcomeNotMatched || listsNotMatched {
			listed = append(listed, result)
		}
	}
	f.unlisted += len(b.shown) - len(listed)
	f.rows.print(b, listed)
}

func (f *textFormat) end(end *ending) {
	for _, problem := range end.problems {
		f.paragraph(describe.Problem(problem.in, problem.Problem))
	}
	f.paragraph(describe.LeftOut(end.Real.LeftOut))
	if end.HoldsSecrets() {
		f.paragraph(end.describeSecrets())
	}
	if end.shown < end.asked || f.rows != nil {
		f.paragraph(append(end.lines(), f.hints(end)...))
	}
	if end.link != "" {
		f.paragraph([]term.Line{term.Verbatim(end.link)})
	}
}

func (f *textFormat) hints(end *ending) (lines []term.Line) {
	if end.shown < end.asked {
		lines = append(lines, term.Prose("The filters leave "+term.Count(end.shown, "result")+"."))
	}
	if f.unlisted > 0 {
		lines = append(lines, term.Prose("The "+term.Number(f.unlisted)+" that are not-matched have no row. --outcome not-matched lists them."))
	}
	if f.rows != nil {
		lines = append(lines, term.Prose("For the stages and what would change them, narrow it down with --rule, --outcome, --status or --decision, or add --trace."))
	}
	return lines
}

func (f *textFormat) paragraph(lines []term.Line) {
	if len(lines) == 0 {
		return
	}
	if f.isStarted {
		term.Print(term.Line{})
	}
	f.isStarted = true
	term.Print(lines...)
}
