package judge

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/variables"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Recheck evaluates a ClusterPolicy's webhook conditions as its engine does, once the request has arrived.
func Recheck(list *yamlnode.Node, conditions []definition.Condition, s *rule.State) report.Step {
	c := newChecklist(s, list, " when Kyverno's engine checks it again", variables.Recheck(s.Request))
	c.checkUntilFalse(conditions)
	return ignoringFailure(c.step(), "there")
}
