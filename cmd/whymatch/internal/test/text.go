package test

import (
	"slices"

	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/suite"
	"whymatch/engine/suite/proof"
)

// textFormat says nothing of a test that is in order.
type textFormat struct{ *options }

func (f *textFormat) add(t *checked) {
	if f.detailed {
		f.printTable(t)
	}
	printProblems(f.shownProblems(t))
	for i, row := range t.Rows {
		if row.Verdict != suite.Met {
			printParagraph(t.failureLines(i))
		}
	}
	if f.showsAdvice() {
		for _, group := range proof.Group(t.Result, t.doubts) {
			printParagraph(t.doubtLines(group...))
		}
	}
}

// printProblems tells once what a file has many times, as one in an older form does.
func printProblems(problems []suite.Problem) {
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
		printParagraph(lines)
	}
}

var verdictWords = map[suite.Verdict]string{suite.Met: "met", suite.NotMet: "not met", suite.Unjudged: "cannot be judged"}

func (f *textFormat) printTable(t *checked) {
	var rows [][]string
	for i, doubt := range f.shownRows(t) {
		row := t.Rows[i]
		verdict := verdictWords[row.Verdict]
		if doubt != nil {
			verdict = "proves nothing"
		}
		rows = append(rows, []string{term.Inert(ruleOf(row)), term.Inert(subjectOf(row)), term.Inert(row.Want), row.Got, verdict})
	}
	if rows != nil {
		term.Print(term.Verbatim(term.Styled(term.Bold, t.At.String())))
		term.NewTable("RULE", "RESOURCE", "EXPECTED", "GOT", "VERDICT").Print(rows)
		term.Print(term.Line{})
	}
}

func (f *textFormat) end(total tally) {
	term.Print(term.Hanging(total.String()))
	if total.ProveNothing > 0 && !f.strict {
		term.Print(term.Prose(term.Styled(term.Dim, "With --strict, an expectation that proves nothing fails the run.")))
	}
}

func printParagraph(lines []term.Line) { term.Print(append(lines, term.Line{})...) }
