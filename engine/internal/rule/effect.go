package rule

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Body runs a rule that applies.
type Body func() Effect

// Effect is how a body ends.
type Effect struct {
	Status report.Status
	// Label names the body, for its stage: "pattern".
	Label string
	// Step gives the reason for the status. It holds if the object passes, or is changed.
	Step report.Step
	// Message is the text that Kyverno gives for the status.
	Message string
	// Object is the object that a mutation has changed, or nil.
	Object *yamlnode.Node
	// AddsDigest is set if the body changes an image in a way that only a registry knows.
	AddsDigest bool
	// Asides are messages that the rule's mutating webhook sends as warnings, whatever the status.
	Asides []string
	// Generated is what a triggered rule makes the background controller write.
	Generated []Generated
	// Targets are those of a mutate-existing rule, in Kyverno's CLI.
	Targets []Target
}

// Generated is an object that is written after the request has been let in.
type Generated struct {
	// Before is the object that the cluster holds under that name, or nil.
	Before, Object *yamlnode.Node
}

// NotRun is the effect of a kind of body that whymatch does not run.
func NotRun(label string, body *yamlnode.Node) Effect {
	return Effect{Status: report.StatusUnknown, Label: label, Step: report.Step{
		Kind: report.StepNotRun, Verdict: report.Unknown, Want: report.Value{At: body.HeadRange()},
		Text: "whymatch does not run " + report.Code(label),
	}}
}

// Finding is what Kyverno records for a rule, or unknown. An error can come before the body.
// One without a status says only that Kyverno has taken up the rule, or its policy.
type Finding struct {
	Rule    *Rule
	Status  report.Status
	Message string
	// IsOfBody is false for a finding that comes before the body.
	IsOfBody bool
}
