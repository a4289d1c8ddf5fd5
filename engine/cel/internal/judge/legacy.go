package judge

import (
	"whymatch/engine/cel/internal/definition"
	"whymatch/engine/cel/internal/input"
	"whymatch/engine/internal/doc"
	"whymatch/engine/internal/request"
	"whymatch/engine/report"
)

// Recheck evaluates a ClusterPolicy's webhook conditions as its engine does, once the request has arrived.
func (s *Session) Recheck(list *doc.Node, conditions []definition.Condition, r *request.Request) report.Step {
	c := s.newChecklist(list, " when Kyverno's engine checks it again", input.Recheck(r))
	c.checkUntilFalse(conditions)
	return ignoringFailure(c.step(), "there")
}

// Preconditions evaluates a rule's celPreconditions.
func (s *Session) Preconditions(list *doc.Node, conditions []definition.Condition, hasParams bool, r *request.Request) report.Step {
	c := s.newChecklist(list, "", input.Preconditions(r))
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
