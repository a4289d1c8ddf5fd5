package native

import (
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/mutation"
	"whymatch/engine/internal/celpolicy/variables"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// mutating is a MutatingAdmissionPolicy, which only Kyverno's CLI runs. It implements rule.Logic.
// Kyverno: pkg/admissionpolicy/mutate.go.
type mutating struct{ *installed }

// Select implements rule.Logic. The CLI only logs an error, and then has no answer from the policy.
func (p mutating) Select(s *rule.State, _ []rule.Finding, stages *rule.Stages) rule.Body {
	chosen := p.selection(s, p.bindings)
	stages.Require(report.StageMatch, &chosen.match, report.OutcomeNotMatched)
	stages.Forbid(report.StageExclude, chosen.exclude, report.OutcomeExcluded)
	stages.Deliver(rule.HandedOver(), nil, false)
	if stages.Stopped() || len(p.conditions) == 0 {
		stages.Skip(report.StagePreconditions, len(p.conditions) > 0)
	} else {
		t := &trial{}
		p.runner(s).checkConditions(t, variables.Native(s.Request).With("params", nil, "Kyverno's CLI does not give it to conditions"))
		stages.Require(report.StagePreconditions, t.conditions, report.OutcomeSkipped)
	}
	stages.Label("matchConditions")
	stages.IsSilent = true
	stages.IsUnrecorded = stages.Outcome == report.OutcomeError
	return func() rule.Effect {
		t, why := chosen.trialInCLI(s.Cluster)
		in := variables.WithNamespace(variables.Native(s.Request).With("params", t.param, why), s.Request)
		in.Variables = false
		in.Why["variables"] = "Kyverno's CLI does not give them to a mutation"
		effect := mutation.RunNative(s, &definition.Policy{Policy: p.Policy, Host: expression.Native, Scope: p.scope}, in.On(s))
		stages.IsUnrecorded = effect.Status == report.StatusError
		return effect
	}
}

// Stakes implements rule.Logic. The CLI decides nothing.
func (mutating) Stakes(*rule.State) rule.Stakes {
	why := rule.Ground{Clause: "Kyverno's CLI only logs it"}
	return rule.Stakes{IsNative: true, WhyError: why, WhyViolation: why}
}
