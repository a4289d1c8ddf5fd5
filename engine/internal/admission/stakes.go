package admission

import (
	"cmp"
	"strings"

	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// The note on who blocks is read from the same stakes as the decision, so the two cannot disagree.

var consequences = map[rule.Consequence]string{
	rule.Blocks:   " blocks the request: ",
	rule.Warns:    " only warns the requester: ",
	rule.Reported: " does not block the request: ",
}

const failsOpen = " Under `failurePolicy: Ignore` the webhook fails open: if Kyverno is down or too slow, the request gets in without this rule."

// enforcement says what a violation or an error does to the request. The status is the one that Kyverno gives.
func enforcement(r *rule.Rule, status report.Status, stakes rule.Stakes, s *rule.State) *report.Note {
	switch {
	case s.Request.Background:
		return &report.Note{Code: "scan", Text: "A scan never blocks or changes an object: what it finds goes to a policy report."}
	case r.Definition.IsTriggered():
		return &report.Note{Code: "triggered", Text: "It never blocks a request: Kyverno's background controller does the work afterwards."}
	}
	var note report.Note
	switch {
	case status == report.StatusError:
		note = consequenceNote("This error", stakes.Error, stakes.WhyError)
	case r.Definition.Type() != policy.Mutate:
		note = violationNote(stakes)
	}
	isReliedOn := stakes.Violation == rule.Blocks || r.Definition.Type() == policy.Mutate
	if isReliedOn && stakes.Webhook != nil && stakes.Webhook.FailurePolicy == "Ignore" {
		note.Code = cmp.Or(note.Code, "fails-open")
		note.Text = strings.TrimSpace(note.Text + failsOpen)
	}
	if note.Text == "" {
		return nil
	}
	return &note
}

func consequenceNote(subject string, consequence rule.Consequence, why rule.Ground) report.Note {
	note := report.Note{Code: "audit", Text: subject + consequences[consequence] + why.Clause + ".", At: why.At}
	if consequence == rule.Blocks {
		note.Code = "enforce"
	}
	return note
}

func violationNote(stakes rule.Stakes) report.Note {
	note := consequenceNote("A violation", stakes.Violation, stakes.WhyViolation)
	switch {
	case stakes.Error > stakes.Violation:
		note.Text += " " + consequenceNote("An error", stakes.Error, stakes.WhyError).Text
	case stakes.SparesOld:
		note.Code = "enforce-new"
		note.Text += " One that the old object has too is let through, unless `allowExistingViolations` is `false`."
	case stakes.WhyNotSpared != "":
		note.Text += " So does one that the old object has too: " + stakes.WhyNotSpared + "."
	}
	return note
}
