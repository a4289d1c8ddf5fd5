// Package mutation runs the body of a MutatingPolicy.
package mutation

import (
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/rule"
)

// Run applies the mutations, as autogen has rewritten them for the chosen rule.
func Run(_ *rule.State, p *definition.Policy, _ *definition.Rule, _ expression.Input) rule.Effect {
	return rule.NotRun("mutations", p.Spec.Nearest("mutations"))
}
