package definition

import (
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/input/policy"
)

// WebhookConditions compiles a ClusterPolicy's webhookConfiguration.matchConditions as Kyverno does.
func WebhookConditions(p *policy.Policy) []Condition {
	return Conditions(p.MatchConditions(), &expression.Scope{Dialect: expression.Dialect{Host: expression.WebhookCheck}})
}

// HasParams reports whether a validate.cel rule reads a parameter resource.
func HasParams(rule *policy.Rule) bool {
	return rule.Node.Has("validate", "cel", "paramKind") && rule.Node.Has("validate", "cel", "paramRef")
}

// Preconditions compiles a rule's celPreconditions, which can read the variables of its body.
func Preconditions(rule *policy.Rule) []Condition {
	list := rule.Node.Get("celPreconditions")
	if list.Len() == 0 {
		return nil
	}
	scope := &expression.Scope{Dialect: expression.Dialect{Host: expression.Rule, Params: HasParams(rule)}}
	Define(rule.Node.Get("validate", "cel", "variables"), scope)
	return Conditions(list, scope)
}
