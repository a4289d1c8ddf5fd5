package judge

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Where a condition runs, for a sentence.
const (
	atAPIServer = " at the API server"
	inKyverno   = " inside Kyverno"
)

// checklist is one list of conditions being evaluated. They must all hold, and a false one
// outweighs one that fails.
type checklist struct {
	*rule.Evaluation
	run   *expression.Run
	where string
	list  *yamlnode.Node
	steps []report.Step
}

func newChecklist(s *rule.State, list *yamlnode.Node, where string, in expression.Input) *checklist {
	return &checklist{Evaluation: s.Evaluation, run: expression.NewRun(in.On(s)), where: where, list: list}
}

// checkUntilFalse evaluates as a CEL policy does inside Kyverno.
func (c *checklist) checkUntilFalse(conditions []definition.Condition) {
	for _, condition := range conditions {
		if c.has(report.No) {
			c.steps = append(c.steps, report.Step{
				Kind: report.StepCELCondition, Verdict: report.NotRun, Text: subject(condition) + " is not evaluated", Want: report.Value{At: condition.Node.Range()},
			})
		} else {
			c.add(condition, c.run.Check(condition.Expression))
		}
	}
}

func (c *checklist) has(verdict report.Verdict) bool {
	return slices.ContainsFunc(c.steps, func(step report.Step) bool { return step.Verdict == verdict })
}

// errors returns cel-go's words for each condition that fails.
func (c *checklist) errors() (messages []string) {
	for _, step := range c.steps {
		if step.Verdict == report.Failed {
			messages = append(messages, cmp.Or(step.Message, step.Text))
		}
	}
	return messages
}

func subject(condition definition.Condition) string {
	return "the condition " + report.Code(condition.Name())
}

// add makes a condition's step from its expression's.
func (c *checklist) add(condition definition.Condition, inside report.Step) {
	step := expression.Titled(report.StepCELCondition, subject(condition), c.where, inside)
	if c.SeeksChanges && !step.PastLimit {
		step.Changes = c.run.Changes(condition.Expression, report.Is(!step.Holds()))
	}
	c.steps = append(c.steps, step)
}

// step gives the list's verdict. Once outside data has been asked for, or a limit of whymatch is
// passed, it is unknown.
func (c *checklist) step() report.Step {
	step := report.All(report.StepCELConditions, "every condition must hold"+c.where, c.list.HeadRange(), c.steps...)
	switch {
	case c.has(report.Unknown):
		settle(&step, report.Unknown)
	case c.run.Overspent():
		settle(&step, report.Failed)
	}
	return step
}

func settle(group *report.Step, verdict report.Verdict) {
	group.Verdict = verdict
	for i := range group.Children {
		group.Children[i].Decisive = group.Children[i].Verdict == verdict
	}
}

// ignoringFailure turns a list that fails into one that is false.
func ignoringFailure(step report.Step, because string) report.Step {
	if step.Verdict == report.Failed {
		step.Verdict = report.No
		appendToReasons(&step, "; "+because+" that counts as false")
	}
	return step
}

const underIgnore = "under `failurePolicy: Ignore`"

// appendToReasons ends the sentence of the last deciding condition.
func appendToReasons(step *report.Step, clause string) {
	reasons := step.Reasons()
	reasons[len(reasons)-1].Text += clause
}
