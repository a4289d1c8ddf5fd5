// Package body runs the bodies of classic rules.
package body

import (
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
)

// Run is one rule that applies to one request.
type Run struct {
	*rule.State
	Policy *policy.Policy
	// Rule is as autogen has rewritten it, if it is a generated one.
	Rule *policy.Rule
	// Scope has been through the rule's preconditions.
	Scope *condition.Scope
}

// Effect runs the body.
func (run Run) Effect() rule.Effect {
	return rule.NotRun(string(run.Rule.Type()), run.Rule.Node.Nearest(string(run.Rule.Type())))
}
