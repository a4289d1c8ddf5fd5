package describe

import (
	"slices"
	"strings"

	"whymatch/cmd/whymatch/internal/answer"
	"whymatch/cmd/whymatch/internal/input"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

// RuleName is "guard / probes", or the name of a CEL policy.
func RuleName(policy, rule string) string {
	if policy == "" || rule == "" {
		return policy + rule
	}
	return policy + " / " + rule
}

// Result is a result that has its trace: the stages, the reasons, and what would change it.
func Result(in input.Input, result answer.Explained, everyCheck bool) []term.Line {
	var flips, checks []term.Line
	for _, flip := range slices.Concat(result.StatusFlips, result.Flips) {
		flips = append(flips, term.Led(term.Styled(tone(outcomeColours[flip.Outcome]), "→")+" ", term.Sentence(flip.Title)+"."))
	}
	for _, stage := range result.Trace.Stages {
		if everyCheck && stage.Step != nil {
			checks = append(checks, under(term.Prose(term.Styled(term.Bold, stage.Label)), stepLines(in, *stage.Step))...)
		}
	}
	heading := term.Prose(term.Styled(term.Bold, RuleName(result.Policy, result.Rule)) + ": " + Verdicts(result.Result))
	return under(heading, term.Paragraphs(
		[]term.Line{strip(result.Result)},
		Reasons(in, result.Result),
		consequences(in, result.Trace),
		flips,
		checks,
	))
}

// Verdicts is "applies · fail".
func Verdicts(result report.Result) string {
	switch result.Status {
	case "":
		return Outcome(result.Outcome)
	case report.StatusUnknown, report.StatusNone: // alone, these words would not say what they are about
		return Outcome(result.Outcome) + " · " + Status("status "+result.Status)
	}
	return Outcome(result.Outcome) + " · " + Status(result.Status)
}

// Reason is the one sentence that matters most about a result, with its place.
func Reason(in input.Input, result report.Result) string {
	if result.StatusSummary != "" {
		return Placed(in, result.StatusSummary, result.StatusAt)
	}
	return Placed(in, result.Summary, result.At)
}

// Reasons are why a result that has its trace has its outcome and its status, with every failing place.
func Reasons(in input.Input, result report.Result) []term.Line {
	ofOutcome := append([]term.Line{term.Prose(Placed(in, result.Summary, result.At))}, Excerpt(in, result.At, tone(outcomeColours[result.Outcome]))...)
	var ofStatus []term.Line
	findings := findingsOf(result)
	if reason := statusReason(result, findings); reason != "" {
		ofStatus = append(ofStatus, term.Prose(Placed(in, reason, result.StatusAt)))
	}
	if len(findings) == 0 && (result.Status == report.StatusFail || result.Status == report.StatusError) {
		ofStatus = append(ofStatus, Excerpt(in, result.StatusAt, tone(statusColours[result.Status]))...)
	}
	for _, found := range findings {
		ofStatus = append(ofStatus, term.Indent(found.lines(in)...)...)
	}
	return term.Paragraphs(ofOutcome, ofStatus)
}

func strip(result report.Result) term.Line {
	var cells []string
	for _, stage := range result.Trace.Stages {
		text := stage.Label + " " + stageMarks[stage.State]
		switch {
		case stage.Name == report.StageFilters && stage.State == report.StateEmpty:
			continue // not on this request's way at all, as for a policy that the API server runs by itself
		case stage.Name == report.StageBody && result.Status != "":
			text = term.Styled(tone(statusColours[result.Status]), text)
		case stage.Name == report.StageBody || stage.Deciding:
			text = term.Styled(tone(outcomeColours[result.Outcome]), text)
		case stage.State == report.StateEmpty || stage.State == report.StateNotReached:
			text = term.Styled(term.Dim, text)
		}
		cells = append(cells, text)
	}
	return term.Prose(strings.Join(cells, term.Styled(term.Dim, " ─ ")))
}

func consequences(in input.Input, trace *report.Trace) []term.Line {
	lines := []term.Line{term.Prose(term.Sentence(trace.Recorded))}
	if trace.WouldBe != "" {
		lines = append(lines, term.Prose(term.Sentence("Had the policy installed, the outcome would be "+string(trace.WouldBe)+". "+trace.WouldBeSummary)))
	}
	if trace.Enforcement != nil {
		lines = append(lines, Note(in, "", *trace.Enforcement)...)
	}
	origins := slices.Clone(trace.Origins)
	for i := range origins {
		if origins[i].At.Source == report.SourcePolicy { // a sentence about a mutation names its file and line by itself
			origins[i].At = report.Range{}
		}
	}
	return slices.Concat(lines,
		notes(in, term.Styled(term.Bold, "Origin:"), origins),
		notes(in, term.Styled(term.Yellow, "Assumed:"), trace.Assumptions),
		notes(in, term.Styled(term.Bold, "Note:"), trace.Notes),
	)
}

func stepLines(in input.Input, step report.Step) []term.Line {
	var children []term.Line
	for _, child := range step.Children {
		children = append(children, stepLines(in, child)...)
	}
	return under(term.Led(verdictMarks[step.Verdict]+" ", Placed(in, step.Text, step.Want.At.Or(step.Got.At))), children)
}
