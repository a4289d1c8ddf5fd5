package body

import "whymatch/engine/internal/rule"

func (run Run) verifyImages() rule.Effect {
	return rule.NotRun("verifyImages", run.Rule.Node.Nearest("verifyImages"))
}
