package test

import (
	"slices"

	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/suite"
	"whymatch/engine/suite/proof"
)

// textFormat says nothing of a test that is in order.
type textFormat struct{ *options }

func (f *textFormat) add(t *checked) { term.Print(f.linesOf(t)...) }

// linesOf has an empty line after each paragraph.
func (o *options) linesOf(t *checked) []term.Line {
	var paragraphs [][]term.Line
	if o.detailed {
		paragraphs = append(paragraphs, o.tableOf(t))
	}
	paragraphs = append(paragraphs, problemParagraphs(o.shownProblems(t))...)
	for i, row := range t.Rows {
		if row.Verdict != suite.Met {
			paragraphs = append(paragraphs, t.failureLines(i))
		}
	}
	if o.showsAdvice() {
		for _, group := range proof.Group(t.Result, t.doubts) {
			paragraphs = append(paragraphs, t.doubtLines(group...))
		}
	}
	if lines := term.Paragraphs(paragraphs...); lines != nil {
		return append(lines, term.Line{})
	}
	return nil
}

// problemParagraphs tell once what a file has many times, as one in an older form does.
func problemParagraphs(problems []suite.Problem) (paragraphs [][]term.Line) {
	for len(problems) > 0 {
		first := problems[0]
		isRepeat := func(p suite.Problem) bool { return p.Message == first.Message && p.At.File == first.At.File }
		repeats := len(problems) - 1
		problems = slices.DeleteFunc(problems, isRepeat)
		repeats -= len(problems)
		lines := problemLines(first)
		if repeats > 0 {
			lines = append(lines, term.Indent(term.Prose("Likewise at "+term.Count(repeats, "more place")+" in this file."))...)
		}
		paragraphs = append(paragraphs, lines)
	}
	return paragraphs
}

var verdictWords = map[suite.Verdict]string{suite.Met: "met", suite.NotMet: "not met", suite.Unjudged: "cannot be judged"}

func (o *options) tableOf(t *checked) []term.Line {
	var rows [][]string
	for i, doubt := range o.shownRows(t) {
		row := t.Rows[i]
		verdict := verdictWords[row.Verdict]
		if doubt != nil {
			verdict = "proves nothing"
		}
		rows = append(rows, []string{verdict, term.Inert(row.Want), row.Got, term.Inert(subjectOf(row)), term.Inert(ruleOf(row))})
	}
	if rows == nil {
		return nil
	}
	table := term.NewTable("VERDICT", "EXPECTED", "GOT", "RESOURCE", "RULE").Lines(rows)
	return append([]term.Line{term.Verbatim(term.Styled(term.Bold, t.At.String()))}, table...)
}

func (f *textFormat) end(total tally) {
	term.Print(term.Hanging(total.String()))
	if total.ProveNothing > 0 && !f.strict {
		term.Print(term.Prose(term.Styled(term.Dim, "With --strict, an expectation that proves nothing fails the run.")))
	}
}
