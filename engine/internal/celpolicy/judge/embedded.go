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

// Preconditions evaluates a rule's celPreconditions.
func Preconditions(list *yamlnode.Node, conditions []definition.Condition, hasParams bool, s *rule.State) report.Step {
	c := newChecklist(s, list, "", variables.Preconditions(s.Request))
	needParams := false
	for _, condition := range conditions {
		params := condition.Mention("params")
		if params == nil || !hasParams {
			c.add(condition, c.run.Check(condition.Expression))
			continue
		}
		needParams = true
		c.add(condition, report.Step{
			Verdict: report.Unknown, Text: "`params` is an object that only a cluster has",
			Want: report.Value{Text: "params", At: condition.Range(condition.Extent(params))},
		})
	}
	step := c.step()
	if needParams && c.has(report.No) { // whatever the params are
		settle(&step, report.No)
	}
	return step
}
