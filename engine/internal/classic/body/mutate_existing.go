package body

import "whymatch/engine/internal/rule"

func (run Run) mutateExisting() rule.Effect {
	return rule.NotRun("mutate-existing", run.Rule.Node.Nearest("mutate"))
}
