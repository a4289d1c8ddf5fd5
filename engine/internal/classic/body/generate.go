package body

import "whymatch/engine/internal/rule"

func (run Run) generate() rule.Effect {
	return rule.NotRun("generate", run.Rule.Node.Nearest("generate"))
}
