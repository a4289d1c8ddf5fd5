package lint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"whymatch/cmd/whymatch/internal/describe"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

// mostNamed is how many paths are named for one reason.
const mostNamed = 5

const stdinName = "<stdin>"

// printOrder has the errors last, where a terminal and a CI log are read first.
var printOrder = []report.Severity{report.SeverityInfo, report.SeverityWarning, report.SeverityError}

func printText(out outcome) {
	sameWords := func(f finding) [3]string { return [3]string{string(f.Severity), f.Code, f.Message} }
	groups := describe.Grouped(out.findings, sameWords)
	slices.SortStableFunc(groups, func(a, b []finding) int {
		return slices.Index(printOrder, a[0].Severity) - slices.Index(printOrder, b[0].Severity)
	})
	for _, repeats := range groups {
		term.Print(describeRepeats(repeats)...)
		term.Print(term.Line{})
	}
	for _, file := range out.fixed {
		codes := slices.Compact(slices.Sorted(slices.Values(file.Codes)))
		term.Print(term.Led("Fixed: ", term.Inert(file.File)+" ("+strings.Join(codes, ", ")+")"))
	}
	for _, alike := range describe.Grouped(out.leftOut, func(l leftOut) string { return l.why }) {
		sentences := sentencesOf(alike[:min(len(alike), mostNamed)])
		if rest := len(alike) - mostNamed; rest > 0 {
			sentences = append(sentences, term.Number(rest)+" more for that reason, which `--json` lists.")
		}
		term.Print(describe.LeftOut(sentences)...)
	}
	for _, line := range out.found.DescribeHidden() {
		term.Print(term.Verbatim(term.Inert(line)))
	}
	term.Print(term.Verbatim(out.summary()))
}

// describeRepeats says a finding in full at its first place. Each other place starts its line as a compiler's does.
func describeRepeats(repeats []finding) []term.Line {
	first := repeats[0]
	lines := describe.Problem(first.in, first.Problem)
	if origin := first.origin(); origin != "" {
		lines = slices.Insert(lines, 1, term.Indent(term.Prose(term.Sentence(origin)))...)
	}
	for _, f := range repeats[1:] {
		place := term.Inert(f.location().String()) + ":" + strconv.Itoa(f.Column) + ": "
		words := strings.TrimSpace(string(f.Severity) + ": the same " + term.Sentence(f.origin()))
		lines = append(lines, term.Verbatim(place+words+" "+term.Styled(term.Dim, "["+f.Code+"]")))
	}
	return lines
}

// origin names the policy where the file and the line lead to nothing that the user has written.
func (f finding) origin() string {
	var parts []string
	d := f.document
	if d.Name != "" && (d.RenderedFrom != "" || f.location().File == stdinName) {
		parts = append(parts, "in "+report.Code(d.Kind+"/"+d.Name))
	}
	if d.RenderedFrom != "" {
		parts = append(parts, "from `"+d.RenderedFrom+"`")
	}
	return strings.Join(parts, ", ")
}

func sentencesOf(all []leftOut) []string {
	sentences := make([]string, len(all))
	for i, l := range all {
		sentences[i] = l.String()
	}
	return sentences
}

func (out outcome) summary() string {
	summary := fmt.Sprintf("%s with policies: %s, %s, %s info", term.Count(out.linted, "file"),
		term.Count(out.count(report.SeverityError), "error"), term.Count(out.count(report.SeverityWarning), "warning"), term.Number(out.count(report.SeverityInfo)))
	add := func(amount int, noun, what string) {
		if amount > 0 {
			summary += "; " + term.Count(amount, noun) + " " + what
		}
	}
	add(out.others, "file", "without")
	add(out.templates, "template", "not linted")
	add(len(out.excluded), "path", "excluded")
	add(out.disabled, "finding", "disabled")
	add(len(out.fixed), "file", "fixed")
	return summary
}
