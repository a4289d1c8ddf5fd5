package describe

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/cmd/whymatch/internal/input"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

// Request is a request with its way and its decision. The API server's diffs are long and much the
// same each time, so they are printed only with every check.
func Request(in input.Input, request report.RequestInfo, admission report.Admission, rules []report.RuleInfo, everyCheck bool) []term.Line {
	heading := term.Styled(term.Bold, request.Title)
	if request.Username != "" && !request.Background {
		heading += " by " + term.Inert(request.Username)
	}
	paragraphs := [][]term.Line{overview(in, admission, rules, everyCheck)}
	for _, stop := range admission.Way {
		if len(stop.Diff) > 0 && (everyCheck || stop.By.Kind == report.WriterMutation) {
			paragraphs = append(paragraphs, under(term.Hanging(nameStop(stop)+place(in, stop.By.At)), Diff(stop.Diff)))
		}
	}
	paragraphs = append(paragraphs, kubectlOutput(admission))
	for _, written := range admission.Afterwards {
		title := term.Inert("Afterwards, by "+written.By.Name+": "+written.Title) + " " + term.Styled(term.Dim, written.Summary)
		paragraphs = append(paragraphs, under(term.Hanging(title+place(in, written.By.At)), Diff(written.Diff)))
	}
	return under(term.Hanging(heading+place(in, request.At)), term.Paragraphs(paragraphs...))
}

func overview(in input.Input, admission report.Admission, rules []report.RuleInfo, everyCheck bool) (lines []term.Line) {
	if legs := slices.Concat(nameStops(admission.Way), nameEnd(admission, rules), nameWritten(admission.Afterwards)); len(legs) > 0 {
		lines = append(lines, term.Hanging(strings.Join(legs, term.Styled(term.Dim, " ─► "))))
	}
	if admission.Summary != "" && (everyCheck || admission.Decision != report.DecisionAllowed) {
		lines = append(lines, term.Prose(term.Sentence(admission.Summary)))
	}
	return append(lines, notes(in, term.Styled(term.Bold, "Note:"), admission.Notes)...)
}

// nameStops lets the API server's first turn stand for them all.
func nameStops(way []report.Stop) (names []string) {
	isAPIServer := func(stop report.Stop) bool { return stop.By.Kind == report.WriterAPIServer }
	firstTurn := slices.IndexFunc(way, isAPIServer)
	for i, stop := range way {
		if i == firstTurn || !isAPIServer(stop) {
			names = append(names, nameStop(stop))
		}
	}
	return names
}

func nameStop(stop report.Stop) string {
	name := term.Inert(stop.By.Name) + " " + term.Styled(term.Dim, stop.Summary)
	var remarks []string
	if stop.Again {
		remarks = append(remarks, "second round")
	}
	if stop.Dropped {
		remarks = append(remarks, "dropped")
	}
	if remarks == nil {
		return name
	}
	return name + " (" + strings.Join(remarks, ", ") + ")"
}

func nameEnd(admission report.Admission, rules []report.RuleInfo) []string {
	word := Decision(admission.Decision)
	mark := "✗"
	switch admission.Decision {
	case "":
		return nil
	case report.DecisionUnknown:
		word = Decision("decision unknown")
		mark = "?"
	}
	var deciders []string
	for _, index := range admission.DecidedBy {
		deciders = append(deciders, term.Inert(rules[index].Title())+" "+term.Styled(tone(decisionColours[admission.Decision]), mark))
	}
	if deciders == nil {
		return []string{word}
	}
	return []string{strings.Join(deciders, ", "), word}
}

func nameWritten(all []report.Afterward) []string {
	if len(all) == 0 {
		return nil
	}
	summary := all[0].Summary
	if len(all) > 1 {
		summary += ", and " + term.Number(len(all)-1) + " more"
	}
	return []string{term.Inert(all[0].Title) + " " + term.Styled(term.Dim, summary)}
}

var diffSigns = map[report.DiffMark]string{report.DiffAdded: "+", report.DiffRemoved: "-"}

// Diff is a change to an object.
func Diff(diff []report.DiffLine) (lines []term.Line) {
	for _, line := range diff {
		style := term.Dim
		if line.Mark == report.DiffAdded {
			style = term.Cyan
		}
		lines = append(lines, term.Verbatim(term.Styled(style, cmp.Or(diffSigns[line.Mark], " ")+" "+line.Text)))
	}
	return lines
}

// kubectlOutput is what kubectl prints on behalf of policies.
func kubectlOutput(admission report.Admission) []term.Line {
	var lines []term.Line
	for _, warning := range admission.Warnings {
		lines = append(lines, verbatim("Warning: "+warning)...)
	}
	if admission.Message != "" {
		lines = append(lines, verbatim("Error from server: "+admission.Message)...)
	}
	lines = slices.DeleteFunc(lines, func(line term.Line) bool { return strings.TrimSpace(line.Lead) == "" })
	if len(lines) == 0 {
		return nil
	}
	return under(term.Prose("kubectl prints:"), lines)
}
