// Package celpolicy judges Kyverno's CEL policy kinds, and the CEL in a ClusterPolicy. It is large, so an
// engine has it only when asked: engine.New(engine.WithCEL(cel.Extension{})).
package celpolicy

import (
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/lint"
	"whymatch/engine/internal/extension"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// Extension is what engine.WithCEL takes. Its methods are for the engine alone.
type Extension struct{}

// prepared is a compiled policy of a CEL kind.
type prepared struct{ *definition.Policy }

// Prepare implements extension.CEL.
func (Extension) Prepare(p *policy.Policy) (extension.Policy, []report.Problem) {
	compiled, problems := definition.Read(p)
	return prepared{compiled}, problems
}

func (p prepared) Type() policy.RuleType {
	switch {
	case p.Host == expression.Generating:
		return policy.Generate
	case p.Host == expression.ImageValidating:
		return policy.VerifyImages
	case p.Targets() != nil:
		return policy.MutateExisting
	case p.Host == expression.Mutating:
		return policy.Mutate
	}
	return policy.Validate
}

func (p prepared) Lint(c *cluster.Cluster) []report.Problem {
	return lint.Policy(p.Policy, c.Discovery)
}

// CheckException implements extension.CEL.
func (Extension) CheckException(e *policy.Exception) []report.Problem {
	return definition.Exception{Exception: e}.Refusals()
}

// Check implements extension.CEL. Kyverno compiles a webhook's conditions when the policy is
// installed, and celPreconditions only when they run.
func (Extension) Check(p *policy.Policy) (problems []report.Problem) {
	conditions := definition.WebhookConditions(p)
	for _, condition := range conditions {
		problems = append(problems, condition.Problems(definition.PolicyRefused)...)
	}
	problems = append(problems, lint.Legacy(conditions, p.Rules, true)...)
	for _, rule := range p.Rules {
		conditions = definition.Preconditions(rule)
		for _, condition := range conditions {
			problems = append(problems, asWarnings(condition.Problems("the rule fails for every request that it selects"))...)
		}
		problems = append(problems, lint.Legacy(conditions, []*policy.Rule{rule}, false)...)
	}
	return problems
}

func asWarnings(problems []report.Problem) []report.Problem {
	for i := range problems {
		problems[i].Severity = report.SeverityWarning
	}
	return problems
}
