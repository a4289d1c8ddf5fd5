package proof

import (
	"slices"

	"whymatch/engine"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
	"whymatch/engine/suite"
)

// doubtOfObject is for a rule that passes in both, and whose object the CLI has compared.
func (c *cluster) doubtOfObject(row suite.Row, index int) *Doubt {
	result := c.report.Results[index]
	if row.Actual == nil || result.Status != report.StatusPass || c.hasUnknownMutation(row.Request) {
		return nil
	}
	diff := c.objectDiff(row, index, c.options)
	if diff == nil || c.isExcused(index) {
		return nil
	}
	doubt := &Doubt{Code: AnswersOtherwise, Clause: "a cluster leaves another object", Diff: diff, Index: &index}
	doubt.Reason, doubt.At = reasonOf(result)
	asWritten := c.options
	asWritten.AsWritten = true
	if c.objectDiff(row, index, asWritten) == nil {
		doubt.Clause = withAPIServer + doubt.Clause
	}
	return doubt
}

// objectDiff leads from the CLI's object to the cluster's, in what the rule writes in either.
func (c *cluster) objectDiff(row suite.Row, index int, options engine.Options) []report.DiffLine {
	admitted, err := c.engine.Admit(c.scenario, row.Request, options)
	if err != nil {
		return nil
	}
	rule := c.report.Rules[c.report.Results[index].RuleIndex].Title()
	inCluster := admitted.Mutated
	if row.Written != nil {
		inCluster = writtenAfterwards(admitted.Admission, rule, *row.Written)
	}
	if inCluster == nil {
		return nil
	}
	own := share{rule: rule, isWhole: row.Written != nil, fresh: freshIn(admitted.Mutated)}
	return suite.Diff(row.Actual, own.adopt(row.Actual, inCluster))
}

// hasUnknownMutation is true of a request whose object cannot be told.
func (c *cluster) hasUnknownMutation(request int) bool {
	rules := c.report.Rules
	return slices.ContainsFunc(c.report.Results[request*len(rules):][:len(rules)], func(result report.Result) bool {
		return answerOf(result) == report.StatusUnknown && rules[result.RuleIndex].Type == "mutate"
	})
}

// writtenAfterwards is nil if the request is denied, as another policy of the test may have it.
func writtenAfterwards(admission report.Admission, rule string, wanted suite.Resource) *yamlnode.Node {
	for i, afterward := range admission.Afterwards {
		if afterward.By.Name == rule && afterward.Title == wanted.Title() {
			return yamlnode.From(admission.Generated[i])
		}
	}
	return nil
}
