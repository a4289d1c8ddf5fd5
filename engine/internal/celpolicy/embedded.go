package celpolicy

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/judge"
	"whymatch/engine/internal/celpolicy/lint"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// The CEL in a ClusterPolicy, a Policy, or Kyverno's settings.

// Check implements rule.CEL. Kyverno compiles a webhook's conditions when the policy is
// installed, and celPreconditions only when they run.
func (*Dialect) Check(p *policy.Policy) (problems []report.Problem) {
	conditions := definition.WebhookConditions(p)
	for _, condition := range conditions {
		problems = append(problems, condition.Problems(definition.PolicyRefused)...)
	}
	problems = append(problems, lint.Embedded(conditions, p.Rules, true)...)
	for _, written := range p.Rules {
		conditions = definition.Preconditions(written)
		for _, condition := range conditions {
			problems = append(problems, asWarnings(condition.Problems("the rule fails for every request that it selects"))...)
		}
		problems = append(problems, lint.Embedded(conditions, []*policy.Rule{written}, false)...)
	}
	return problems
}

func asWarnings(problems []report.Problem) []report.Problem {
	for i := range problems {
		problems[i].Severity = report.SeverityWarning
	}
	return problems
}

type listUse struct {
	list *yamlnode.Node
	host expression.Host
}

func (dialect *Dialect) compiled(use listUse, compile func() []definition.Condition) []definition.Condition {
	if _, known := dialect.conditions[use]; !known {
		dialect.conditions[use] = compile()
	}
	return dialect.conditions[use]
}

func (dialect *Dialect) atAPIServer(list *yamlnode.Node) []definition.Condition {
	return dialect.compiled(listUse{list, expression.APIServer}, func() []definition.Condition { return definition.Conditions(list, &expression.Scope{}) })
}

// WebhookConditions implements rule.CEL.
func (dialect *Dialect) WebhookConditions(hook *delivery.Hook, s *rule.State) report.Step {
	return judge.WebhookConditions(hook, dialect.atAPIServer(hook.MatchConditions), s)
}

// EngineConditions implements rule.CEL.
func (dialect *Dialect) EngineConditions(p *policy.Policy, s *rule.State) report.Step {
	list := p.MatchConditions()
	conditions := dialect.compiled(listUse{list, expression.WebhookCheck}, func() []definition.Condition { return definition.WebhookConditions(p) })
	return judge.Recheck(list, conditions, s)
}

// Preconditions implements rule.CEL.
func (dialect *Dialect) Preconditions(running *policy.Rule, s *rule.State) report.Step {
	// Autogen shares a list that it does not change, and may change the variables all the same.
	conditions := dialect.compiled(listUse{running.Node, expression.Rule}, func() []definition.Condition { return definition.Preconditions(running) })
	return judge.Preconditions(running.Node.Get("celPreconditions"), conditions, definition.HasParams(running), s)
}

// Validations implements rule.CEL.
func (*Dialect) Validations(_ *policy.Policy, running *policy.Rule, _ *rule.State) rule.Effect {
	return rule.NotRun("cel", running.Node.Get("validate", "cel"))
}
