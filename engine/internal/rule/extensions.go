package rule

import (
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// Extensions are what only the larger module has. Each can be nil.
type Extensions struct {
	CEL         CEL
	DecodeX509  func(pem string) (map[string]any, error)
	PodSecurity PodSecurity
}

// CEL is the dialect of the CEL kinds. It also runs the CEL in a ClusterPolicy and in Kyverno's settings.
type CEL interface {
	Dialect
	Translator
	// Check compiles the CEL in a ClusterPolicy or a Policy, and adds advice on it.
	Check(p *policy.Policy) []report.Problem
	// WebhookConditions evaluates a webhook's matchConditions as the API server does.
	WebhookConditions(hook *delivery.Hook, s *State) report.Step
	// EngineConditions is the second run of a policy's matchConditions, inside Kyverno.
	EngineConditions(p *policy.Policy, s *State) report.Step
	// Preconditions runs the celPreconditions of a validate.cel rule.
	Preconditions(definition *policy.Rule, s *State) report.Step
	// Validations runs the body of a validate.cel rule.
	Validations(p *policy.Policy, definition *policy.Rule, s *State) Effect
}
