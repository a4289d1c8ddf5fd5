package describe

import (
	"cmp"

	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

// Only a status and a decision can be good or bad, so only they are green or red.
var (
	outcomeColours = map[report.Outcome]term.Style{
		report.OutcomeApplies: term.Blue,
		report.OutcomeNotSent: term.Cyan, report.OutcomeFiltered: term.Cyan,
		report.OutcomeSkipped: term.Yellow, report.OutcomeExcepted: term.Yellow, report.OutcomeNotReached: term.Yellow,
		report.OutcomeUnknown: term.Magenta, report.OutcomeError: term.Magenta, report.OutcomeInvalidPolicy: term.Magenta,
	}
	statusColours   = map[report.Status]term.Style{report.StatusFail: term.Red, report.StatusPass: term.Green, report.StatusError: term.Magenta}
	decisionColours = map[report.Decision]term.Style{report.DecisionDenied: term.Red, report.DecisionAllowed: term.Green}
)

func tone(colour term.Style) term.Style { return cmp.Or(colour, term.Plain).And(term.Bold) }

// Outcome is an outcome in its colour.
func Outcome(outcome report.Outcome) string {
	return term.Styled(tone(outcomeColours[outcome]), string(outcome))
}

// Status is a status in its colour.
func Status(status report.Status) string {
	return term.Styled(tone(statusColours[status]), string(status))
}

// Decision is a decision in its colour.
func Decision(decision report.Decision) string {
	return term.Styled(tone(decisionColours[decision]), string(decision))
}

var verdictMarks = map[report.Verdict]string{report.Yes: "✓", report.No: "✗", report.Unknown: "?", report.Failed: "!", report.NotRun: "·"}

var stageMarks = map[report.StageState]string{
	report.StatePassed: "✓", report.StateStopped: "■", report.StateFailed: "✗", report.StateSkipped: "»",
	report.StateUnknown: "?", report.StateError: "!", report.StateEmpty: "–", report.StateNotReached: "·",
}
