package judge

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/variables"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// Recheck evaluates a ClusterPolicy's webhook conditions as its engine does, once the request has arrived.
func (s *Session) Recheck(list *yamlnode.Node, conditions []definition.Condition, r *request.Request) report.Step {
	c := s.newChecklist(list, " when Kyverno's engine checks it again", variables.Recheck(r))
	c.checkUntilFalse(conditions)
	return ignoringFailure(c.step(), "there")
}

// Preconditions evaluates a rule's celPreconditions.
func (s *Session) Preconditions(list *yamlnode.Node, conditions []definition.Condition, hasParams bool, r *request.Request) report.Step {
	c := s.newChecklist(list, "", variables.Preconditions(r))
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
