package rule

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/rule/delivery"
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

// Consequence is what a finding does to the request.
type Consequence uint8

// The consequences, from the mildest.
const (
	Reported Consequence = iota
	Warns
	Blocks
)

// Stakes says what each way in which a rule can end does to one request.
type Stakes struct {
	// Webhook is the one that runs the rule.
	Webhook                *delivery.Hook
	Pass, Violation, Error Consequence
	// AsksForNative is set if Kyverno may make a ValidatingAdmissionPolicy of the rule. The API server
	// runs that on requests that Kyverno never sees.
	AsksForNative bool
	// HandsOnObject is set if the webhook passes the object through the rule's policy, whether or not a rule matches.
	HandsOnObject bool
}

// Of returns the consequence of a status. For unknown it is the gravest that can come of it.
func (s Stakes) Of(status report.Status) Consequence {
	switch status {
	case report.StatusPass:
		return s.Pass
	case report.StatusFail:
		return s.Violation
	case report.StatusError:
		return s.Error
	case report.StatusUnknown:
		return max(s.Violation, s.Error)
	}
	return Reported
}
