package judge

import (
	"slices"
	"strings"

	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// Stakes implements rule.Logic. Kyverno: admissionResponse and audit, in the handlers of pkg/webhooks/resource.
func (p *Installed) Stakes(state *rule.State) rule.Stakes {
	s := p.selection(state, nil)
	stakes := rule.Stakes{Webhook: s.hook()}
	switch {
	case state.Request.Background || p.Policy.Host == expression.Generating || p.Policy.Targets() != nil:
	case s.validates():
		stakes.Violation, stakes.WhyViolation = s.action()
		stakes.Error = stakes.Violation
		stakes.WhyError = stakes.WhyViolation
		stakes.AlsoWarns = slices.Contains(p.Policy.Spec.Get("validationActions").Strings(), "Warn")
		stakes.WithholdsReport = stakes.Violation == rule.Blocks
		if s.ignoresFailures() && stakes.Error == rule.Blocks {
			stakes.WhyError.Clause += ", which counts for an error whatever the `failurePolicy`"
		}
	default:
		stakes.SecondWebhook = s.secondHook(stakes.Webhook)
		stakes.WhyError = state.FailureGround(p.Policy.Spec.Get("failurePolicy"))
		if !s.ignoresFailures() {
			stakes.Error = rule.Blocks
		}
	}
	return stakes
}

// hook spares a policy's only webhook a second evaluation of its conditions.
func (s *selection) hook() *delivery.Hook {
	if hooks := s.webhooks.For(s.policy); len(hooks) == 1 && s.policy.Switch("admission").BoolOr(true) {
		return &hooks[0].Hook
	}
	return s.call().hook
}

// secondHook finds the other webhook of a group that has one for Fail and one for Ignore. Each runs all of its policies.
func (s *selection) secondHook(first *delivery.Hook) *delivery.Hook {
	for _, hook := range s.webhooks.For(s.policy) {
		if &hook.Hook != first && s.callOf(hook).sent.Holds() {
			return &hook.Hook
		}
	}
	return nil
}

func (s *selection) validates() bool {
	return s.policy.Host == expression.Validating || s.policy.Host == expression.ImageValidating
}

func (s *selection) action() (rule.Consequence, rule.Ground) {
	actions := s.policy.Spec.Get("validationActions")
	because := func(clause string) rule.Ground { return rule.Ground{Clause: clause, At: actions.FieldRange()} }
	switch {
	case actions.Len() == 0:
		return rule.Blocks, because("with no `validationActions`, the action is `Deny`")
	case slices.Contains(actions.Strings(), "Deny"):
		return rule.Blocks, because("`validationActions` has `Deny`")
	case slices.Contains(actions.Strings(), "Warn"):
		return rule.Warns, because("`validationActions` has `Warn` and not `Deny`")
	}
	return rule.Reported, because("`validationActions` has only `Audit`")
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
	if p.Policy.Host == expression.Mutating {
		return mutationDenial(s, findings)
	}
	var lines []string
	for _, f := range findings {
		if f.Rule.Stakes(s).Of(f.Status) == rule.Blocks {
			lines = append(lines, f.Rule.Warning(f))
		}
	}
	return strings.Join(lines, "; ")
}

// mutationDenial follows admissionResponse in pkg/webhooks/resource/mpol/handler.go.
func mutationDenial(s *rule.State, findings []rule.Finding) string {
	var errors []string
	for _, f := range findings {
		errors = append(errors, "Policy "+f.Rule.Policy.Name+": "+f.Message)
	}
	r := s.Request
	return "Resource: " + r.Namespace.Str() + "/" + r.Name.Str() + ", Kind: " + r.Kind.Kind + ", Errors: [" + strings.Join(errors, " ") + "]"
}
