package diff

import (
	"slices"
	"strings"

	"whymatch/cmd/whymatch/internal/describe"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

func textOf(f *findings) []term.Line {
	remarkLine := func(r report.Remark) term.Line { return term.Hanging(describe.Placed(f.sideOf(r), r.Text, r.At)) }
	var policies, searches, gaps, footer []term.Line
	for _, change := range f.Policies {
		policies = append(policies, remarkLine(change.Remark))
	}
	var resources, derived [][]term.Line
	for _, group := range alike(f.resources) {
		resources = append(resources, resourceLines(group))
	}
	for i, p := range f.derived {
		derived = append(derived, derivedLines(i+1, p))
	}
	for _, search := range f.Searches {
		searches = append(searches, remarkLine(search.Remark))
	}
	for _, gap := range f.Gaps {
		gaps = append(gaps, remarkLine(gap))
	}
	for _, sentence := range f.missed {
		footer = append(footer, term.Led(term.Styled(term.Red, "Not read:")+" ", term.Sentence(sentence)))
	}
	footer = append(footer, describe.LeftOut(f.leftOut)...)
	if line := f.foldedLine(); line != "" {
		footer = append(footer, term.Prose(term.Sentence(line)))
	}
	if f.holdsSecrets && f.differs() {
		footer = append(footer, term.Prose(term.Sentence(secretsLine)))
	}
	if len(derived) > 0 {
		footer = append(footer, term.Prose(term.Sentence("`--request NUMBER` prints the example of a derived request, for `whymatch explain`.")))
	}
	return term.Paragraphs(
		section("Policies", policies),
		section("Given requests", term.Paragraphs(resources...)),
		section("Derived requests", term.Paragraphs(derived...)),
		section("Searched", searches),
		section("Not explored", gaps),
		footer,
		[]term.Line{term.Prose(term.Styled(term.Bold, f.verdict()))},
	)
}

func section(heading string, lines []term.Line) []term.Line {
	if len(lines) == 0 {
		return nil
	}
	return append([]term.Line{term.Prose(term.Styled(term.Bold, heading))}, term.Indent(lines...)...)
}

func resourceLines(group []placed) (lines []term.Line) {
	for _, p := range group {
		title := term.Styled(term.Bold, p.Request.Title) + describe.Placed(p.sides[after], "", p.Request.At)
		lines = append(lines, term.Hanging(title+": "+term.Styled(term.Bold, course(p.Difference))))
	}
	first := group[0]
	for _, r := range first.Rules {
		lines = append(lines, term.Indent(ruleLine(r))...)
		lines = append(lines, term.Indent(term.Indent(reasonLines(first, r)...)...)...)
	}
	return append(lines, term.Indent(consequenceLines(first)...)...)
}

func derivedLines(number int, p placed) []term.Line {
	lead := term.Number(number) + ". "
	var lines []term.Line
	for _, phrase := range p.Derived.Scope {
		lines = append(lines, term.Hanging(term.Sentence(phrase)))
	}
	details := []term.Line{term.Hanging("Example: " + term.Sentence(example(p.Difference)))}
	for i, r := range p.Rules {
		if i > 0 {
			details = append(details, ruleLine(r))
		}
		details = append(details, term.Indent(reasonLines(p, r)...)...)
	}
	lines = slices.Concat(lines, details, consequenceLines(p))
	for i := range lines {
		lines[i].Lead = strings.Repeat(" ", len(lead)) + lines[i].Lead
	}
	return slices.Insert(lines, 0, term.Led(lead, ruleLine(p.Rules[0]).Text))
}

func ruleLine(r report.RuleDifference) term.Line {
	return term.Hanging(term.Sentence(ruleName(r)) + ": " + term.Styled(term.Bold, effects(r)))
}

func sideLine(i int, text string) term.Line {
	return term.Led(term.Styled(term.Dim, [...]string{"old", "new"}[i]+":")+" ", text)
}

func reasonLines(p placed, r report.RuleDifference) (lines []term.Line) {
	for i, a := range []report.RuleAnswer{r.Old, r.New} {
		lines = append(lines, sideLine(i, describe.Placed(p.sides[i], a.Reason, a.At)))
	}
	return lines
}

// consequenceLines are the objects that differ, and the decision where other rules have a part in it.
func consequenceLines(p placed) (lines []term.Line) {
	switch {
	case isExplainedByRules(p.Difference) || p.Old.Summary == "":
	case p.Old.Summary == p.New.Summary:
		lines = append(lines, term.Hanging("With all the policies, on both sides: "+term.Sentence(p.Old.Summary)))
	default:
		lines = append(lines, term.Prose("With all the policies:"))
		lines = append(lines, term.Indent(sideLine(before, term.Sentence(p.Old.Summary)), sideLine(after, term.Sentence(p.New.Summary)))...)
	}
	for _, object := range p.Objects {
		lines = append(lines, term.Hanging(term.Sentence(object.Title+":")))
		lines = append(lines, term.Indent(describe.Diff(object.Diff)...)...)
	}
	return lines
}
