package describe

import (
	"strconv"

	"whymatch/cmd/whymatch/internal/input"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

var severityStyles = map[report.Severity]term.Style{report.SeverityError: term.Red, report.SeverityWarning: term.Yellow, report.SeverityInfo: term.Dim}

// Problem begins as a compiler's message does, so that editors and CI find the place.
func Problem(in input.Input, problem report.Problem) []term.Line {
	style := severityStyles[problem.Severity]
	heading := term.Styled(term.Bold.And(style), string(problem.Severity)) + ": "
	if where := in.Locate(problem.Range).String(); where != "" {
		heading = term.Inert(where) + ":" + strconv.Itoa(problem.Column) + ": " + heading
	}
	var details []term.Line
	if problem.Severity != report.SeverityInfo {
		details = Excerpt(in, problem.Range, style)
	}
	for _, fix := range problem.Fixes {
		details = append(details, term.Led(term.Styled(term.Green, "fix:")+" ", term.Sentence(fix.Title)))
	}
	return under(term.Hanging(heading+term.Sentence(problem.Message)+" "+term.Styled(term.Dim, "["+problem.Code+"]")), details)
}

// LeftOut has a line for each sentence about input that was passed over.
func LeftOut(sentences []string) (lines []term.Line) {
	for _, sentence := range sentences {
		lines = append(lines, term.Led("Left out: ", term.Sentence(sentence)))
	}
	return lines
}
