package rule

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// Consequence is what a finding does to the request.
type Consequence uint8

// The consequences, from the mildest.
const (
	Reported Consequence = iota
	Warns
	Blocks
)

// Ground is the reason for a consequence.
type Ground struct {
	// Clause has no capital and no full stop: "the action is `Enforce`".
	Clause string
	At     report.Range
}

// Stakes says what each way in which a rule can end does to one request.
type Stakes struct {
	// Webhook is the one that runs the rule.
	Webhook                *delivery.Hook
	Pass, Violation, Error Consequence
	// WhyViolation and WhyError give the reasons for those two, in a state that explains.
	WhyViolation, WhyError Ground
	// IfChanged is the gravest that can come of another object, where the stakes depend on the object.
	IfChanged Consequence
	// AlsoWarns is set if what blocks gives a warning too.
	AlsoWarns bool
	// SparesOld is set if a violation that the old object has too is let through. WhyNotSpared is a
	// clause, where a reader would expect that it is.
	SparesOld    bool
	WhyNotSpared string
	// IsDeferred is set if Kyverno runs the rule only after it has let the request in.
	IsDeferred bool
	// WithholdsReport is set if Kyverno writes no report for any call of the webhook, because of this policy.
	WithholdsReport bool
	// IsNative is set if the API server runs the rule by itself, before it calls a validating webhook.
	// There is then no Webhook, and Denial is all that kubectl prints.
	IsNative bool
	// ViolationWebhook is set if another webhook than the rule's own finds the violations that can be told here.
	ViolationWebhook *delivery.Hook
	// SecondWebhook is set if the API server calls another webhook too that runs the rule.
	SecondWebhook *delivery.Hook
	// AddsDigest is set if the rule changes an image in a way that only a registry knows.
	AddsDigest bool
	// Warnings are all that a native policy gives for the request, whatever its status.
	Warnings []string
	// HandsOnObject is set if the webhook passes the object through the rule's policy, whether or not a rule matches.
	HandsOnObject bool
}

// FailureGround is the reason for what an error does under a policy's failurePolicy, which can be nil.
func (s *State) FailureGround(written *yamlnode.Node) Ground {
	switch forced := s.Cluster.Settings.ForceIgnore; {
	case forced.IsOn():
		return Ground{Clause: "Kyverno runs with " + forced.String()}
	case written.IsNull():
		return Ground{Clause: "`failurePolicy` is `Fail` by default"}
	}
	return Ground{Clause: "`failurePolicy` is " + report.Code(written.Str()), At: written.FieldRange()}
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
