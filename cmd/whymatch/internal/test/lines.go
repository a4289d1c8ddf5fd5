package test

import (
	"strconv"
	"strings"

	"whymatch/cmd/whymatch/internal/describe"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
	"whymatch/engine/suite"
	"whymatch/engine/suite/proof"
)

// headed begins as a compiler's message does, so that editors and CI find the place.
func headed(at suite.Place, style term.Style, label, text string, details ...term.Line) []term.Line {
	heading := term.Hanging(term.Inert(at.String()) + ": " + term.Styled(term.Bold.And(style), label) + ": " + text)
	return append([]term.Line{heading}, term.Indent(details...)...)
}

func coded(sentence, code string) string {
	return term.Sentence(sentence) + " " + term.Styled(term.Dim, "["+code+"]")
}

func problemLines(problem suite.Problem) []term.Line {
	style := term.Yellow
	if problem.Severity == report.SeverityError {
		style = term.Red
	}
	return headed(problem.At, style, string(problem.Severity), coded(problem.Message, problem.Code))
}

func ruleOf(row suite.Row) string { return describe.RuleName(row.Policy, row.Rule) }

// subjectOf is "Namespace shop", or "Namespace shop → NetworkPolicy shop/deny".
func subjectOf(row suite.Row) string {
	if row.Written == nil || *row.Written == row.Resource {
		return row.Resource.Title()
	}
	return row.Resource.Title() + " → " + row.Written.Title()
}

func (t *checked) failureLines(index int) []term.Line {
	row := t.Rows[index]
	var detail, diff []term.Line
	if row.Detail != "" {
		detail = append(detail, term.Prose(term.Sentence(row.Detail)))
	}
	if row.Diff != nil {
		diff = diffLines(row, "what the rule makes", row.Diff)
	}
	text := term.Inert(ruleOf(row)+" on "+subjectOf(row)) + ": " + term.Sentence(row.Clause())
	details := term.Paragraphs(detail, diff, t.explanations[index])
	if row.Verdict == suite.Unjudged {
		return headed(row.At, term.Magenta, "cannot be judged", text, details...)
	}
	return headed(row.At, term.Red, "not met", text, details...)
}

func diffLines(row suite.Row, other string, diff []report.DiffLine) []term.Line {
	legend := term.Prose("- is only in " + term.Inert(row.Expected.String()) + ", and + only in " + other + ":")
	return append([]term.Line{legend}, term.Indent(describe.Diff(diff)...)...)
}

const mostRepeatsNamed = 5

// doubtLines tell the first of some doubts that have one cause, and name the resources of the others.
func (t *checked) doubtLines(group ...proof.Doubt) []term.Line {
	first := group[0]
	row := t.Rows[first.Row]
	var details []term.Line
	if first.Diff != nil {
		details = diffLines(row, "a cluster", first.Diff)
	}
	if first.Reason != "" {
		details = append(details, term.Prose(describe.Placed(t.inputOf(row), first.Reason, first.At)))
	}
	if len(group) > 1 {
		details = append(details, term.Hanging("Likewise: "+t.nameRepeats(group[1:])))
	}
	text := term.Inert(ruleOf(row)+" on "+subjectOf(row)) + ": " + coded(first.Clause, string(first.Code))
	return headed(row.At, term.Yellow, "proves nothing", text, details...)
}

func (t *checked) nameRepeats(repeats []proof.Doubt) string {
	var names []string
	for _, doubt := range repeats[:min(len(repeats), mostRepeatsNamed)] {
		row := t.Rows[doubt.Row]
		names = append(names, term.Inert(subjectOf(row))+" "+term.Styled(term.Dim, "(line "+strconv.Itoa(row.At.Line)+")"))
	}
	if rest := len(repeats) - mostRepeatsNamed; rest > 0 {
		names = append(names, "and "+term.Number(rest)+" more")
	}
	return strings.Join(names, ", ")
}
