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
// installed, and those of a rule only when it runs.
func (*Dialect) Check(p *policy.Policy) (problems []report.Problem) {
	conditions := definition.WebhookConditions(p)
	for _, condition := range conditions {
		problems = append(problems, condition.Problems(definition.PolicyRefused)...)
	}
	problems = append(problems, lint.WebhookConditions(conditions, p)...)
	for _, written := range p.Rules {
		if written.Node.Has("validate", "cel") {
			problems = append(problems, checkRule(definition.Embed(written), p)...)
		}
	}
	return problems
}

func checkRule(e *definition.Embedded, p *policy.Policy) (problems []report.Problem) {
	const violates = "the rule fails for every request that it selects"
	for _, condition := range e.Preconditions {
		problems = append(problems, condition.Problems(violates)...)
	}
	for _, variable := range e.Variables {
		problems = append(problems, variable.Problems("an expression that reads this variable fails")...)
	}
	for _, v := range e.Validations {
		problems = append(problems, v.Problems("every object that the rule applies to violates it")...)
		if v.MessageExpression != nil {
			problems = append(problems, v.MessageExpression.Problems("Kyverno gives the plain message")...)
		}
	}
	return append(asWarnings(problems), lint.Embedded(e, p)...)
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
func (*Dialect) Preconditions(running *policy.Rule, s *rule.State) report.Step {
	return judge.Preconditions(embed(running, s), s)
}

// Validations implements rule.CEL.
func (*Dialect) Validations(_ *policy.Policy, running *policy.Rule, s *rule.State) rule.Effect {
	return judge.Validations(embed(running, s), s)
}

// embed compiles a rule once for all the requests.
func embed(running *policy.Rule, s *rule.State) *definition.Embedded {
	compiled := rule.Cached(&s.Evaluation.Cache, func() map[*yamlnode.Node]*definition.Embedded { return map[*yamlnode.Node]*definition.Embedded{} })
	if compiled[running.Node] == nil {
		compiled[running.Node] = definition.Embed(running)
	}
	return compiled[running.Node]
}
