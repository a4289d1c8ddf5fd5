package judge

import (
	"strings"

	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Stakes implements rule.Logic. Kyverno: admissionResponse in pkg/webhooks/resource/vpol/handler.go.
func (p *Installed) Stakes(state *rule.State) rule.Stakes {
	s := p.selection(state, nil)
	stakes := rule.Stakes{Webhook: s.call().hook}
	stakes.AsksForNative = p.Policy.Spec.Get("autogen", "validatingAdmissionPolicy", "enabled").BoolOr(false)
	switch {
	case state.Request.Background || p.Policy.Host == expression.Generating || p.Policy.Targets() != nil:
	case !s.validates() && s.ignoresFailures():
		stakes.Error = rule.Warns
	case !s.validates():
		stakes.Error = rule.Blocks
	case s.hasAction("Deny"):
		stakes.Violation = rule.Blocks
		stakes.Error = rule.Blocks
	case s.hasAction("Warn"):
		stakes.Violation = rule.Warns
		stakes.Error = rule.Warns
	}
	return stakes
}

// Warning implements rule.Logic.
func (p *Installed) Warning(f rule.Finding) string {
	if f.Status == report.StatusFail {
		return "Policy " + p.Policy.Name + " failed: " + f.Message
	}
	return "Policy " + p.Policy.Name + " error: " + f.Message
}

// Denial implements rule.Logic.
func (p *Installed) Denial(s *rule.State, findings []rule.Finding) string {
	var lines []string
	for _, f := range findings {
		if f.Rule.Stakes(s).Of(f.Status) == rule.Blocks {
			lines = append(lines, f.Rule.Warning(f))
		}
	}
	return strings.Join(lines, "; ")
}
