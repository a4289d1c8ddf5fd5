// Package native judges the policies that the API server runs by itself: a ValidatingAdmissionPolicy
// with its bindings, whether they are written or Kyverno generates them.
package native

import (
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/validation"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// compiled is a ValidatingAdmissionPolicy.
type compiled struct {
	*policy.Policy
	conditions  []definition.Condition
	variables   []*expression.Expression
	validations *validation.List
	scope       *expression.Scope
}

func compile(written *policy.Policy) *compiled {
	spec := written.Spec
	scope := &expression.Scope{Dialect: expression.Dialect{Host: expression.Native, Params: spec.Has("paramKind")}}
	// The conditions come first, because the API server does not let them read the variables.
	p := &compiled{Policy: written, scope: scope, conditions: definition.Conditions(spec.Get("matchConditions"), scope)}
	p.variables = definition.Define(spec.Get("variables"), scope)
	p.validations = validation.Compile(spec.Get("validations"), spec.Get("auditAnnotations"), scope, expression.Written)
	return p
}

func (p *compiled) failurePolicy() *yamlnode.Node { return p.Spec.Get("failurePolicy") }

func (p *compiled) ignoresErrors() bool { return p.failurePolicy().Str() == "Ignore" }

// binding is a ValidatingAdmissionPolicyBinding.
type binding struct{ *policy.Policy }

func (b binding) title() string { return "the binding " + report.Code(b.Name) }

func (b binding) actions() *yamlnode.Node { return b.Spec.Get("validationActions") }

func (b binding) has(action string) bool { return slices.Contains(b.actions().Strings(), action) }

// consequence is what the binding makes of a violation.
func (b binding) consequence() rule.Consequence {
	switch {
	case b.has("Deny"):
		return rule.Blocks
	case b.has("Warn"):
		return rule.Warns
	}
	return rule.Reported
}

// Constraints returns what selects requests in a native policy or in a binding.
func Constraints(p *policy.Policy) *yamlnode.Node {
	if p.IsBinding() {
		return p.Spec.Get("matchResources")
	}
	return p.Spec.Get("matchConstraints")
}
