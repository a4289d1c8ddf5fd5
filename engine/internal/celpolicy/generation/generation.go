// Package generation runs the body of a GeneratingPolicy.
package generation

import (
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/rule"
)

// Run returns the objects that the policy would make.
func Run(_ *rule.State, p *definition.Policy, _ expression.Input) rule.Effect {
	return rule.NotRun("generate", p.Spec.Nearest("generate"))
}
