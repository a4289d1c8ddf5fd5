package body

import "whymatch/engine/internal/rule"

func (run Run) podSecurity() rule.Effect {
	return rule.NotRun("podSecurity", run.Rule.Node.Nearest("validate", "podSecurity"))
}
