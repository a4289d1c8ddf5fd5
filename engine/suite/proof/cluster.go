package proof

import (
	"slices"
	"strings"

	"whymatch/engine"
	"whymatch/engine/report"
	"whymatch/engine/sorting"
	"whymatch/engine/suite"
)

// InCluster returns a case with what is known of the cluster at the end of its cluster text.
func InCluster(c suite.Case, known sorting.Sorted) suite.Case {
	if known.Scenario.Cluster == "" {
		return c
	}
	c.Scenario.Cluster += "\n---\n"
	linesAbove := strings.Count(c.Scenario.Cluster, "\n")
	c.Scenario.Cluster += known.Scenario.Cluster
	c.Pieces = slices.Clone(c.Pieces)
	for _, piece := range known.Pieces {
		piece.AtLine += linesAbove
		c.Pieces = append(c.Pieces, piece)
	}
	return c
}

// ForCluster returns the options with which the engine gives the cluster's results for a case.
func (o Options) ForCluster(c suite.Case) engine.Options {
	options := c.Options(o.Now)
	options.AsCLI = false
	options.AnyPermission = o.Cluster.Scenario.Cluster == ""
	options.NoAdvice = true
	return options
}

// cluster is a case as a real cluster takes it.
type cluster struct {
	engine   *engine.Engine
	scenario report.Scenario
	options  engine.Options
	report   report.Report
	// isKnown is set if the user has told of its settings, its roles and its kinds.
	isKnown bool
}

func newCluster(e *engine.Engine, c suite.Case, given Options) *cluster {
	options := given.ForCluster(c)
	scenario := InCluster(c, given.Cluster).Scenario
	return &cluster{e, scenario, options, e.Evaluate(scenario, options), given.Cluster.Scenario.Cluster != ""}
}

func (c *cluster) doubt(row suite.Row) *Doubt {
	index := c.counterpart(row)
	if index < 0 {
		return nil
	}
	result := c.report.Results[index]
	doubt := &Doubt{Index: &index}
	doubt.Reason, doubt.At = reasonOf(result)
	switch {
	case result.Outcome == report.OutcomeInvalidPolicy:
		if c.isRefusalExcused(result) {
			return nil
		}
		doubt.Code = PolicyRefused
		doubt.Clause = "a cluster refuses the policy"
	case mayAgree(row, result):
		return c.doubtOfObject(row, index)
	case c.isExcused(index):
		return nil
	case result.Outcome == report.OutcomeNotSent, result.Outcome == report.OutcomeFiltered:
		doubt.Code = NotSent
		doubt.Clause = "in a cluster the request never gets to the rule"
	default:
		doubt.Code = AnswersOtherwise
		doubt.Clause = c.otherAnswer(row, index)
		if result.StatusSummary != "" && row.Result.Outcome != report.OutcomeApplies { // the difference is that it applies at all
			doubt.Reason, doubt.At = result.Summary, result.At
		}
	}
	return doubt
}

// mayAgree also asks the CLI's result, since a report has `warn` or `pass` for some that end otherwise.
func mayAgree(row suite.Row, result report.Result) bool {
	got := answerOf(result)
	return got == report.Status(row.Want) || got == answerOf(*row.Result) || got == report.StatusUnknown
}

const withAPIServer = "with what the API server adds, "

// otherAnswer names what makes the difference, if the answer is the CLI's without that.
func (c *cluster) otherAnswer(row suite.Row, index int) string {
	result := c.report.Results[index]
	clause := "a cluster answers " + report.Code(string(answerOf(result)))
	if result.Outcome == report.OutcomeNotMatched || result.Outcome == report.OutcomeExcluded {
		clause = "the rule does not select the resource in a cluster"
	}
	permitted, asWritten := c.options, c.options
	permitted.AnyPermission = true
	asWritten.AsWritten = true
	agrees := func(options engine.Options) bool {
		other, err := c.engine.Explain(c.scenario, index, options)
		return err == nil && answerOf(other) == answerOf(*row.Result)
	}
	switch {
	case c.isKnown && agrees(permitted):
		return "for lack of a permission, " + clause
	case agrees(asWritten):
		return withAPIServer + clause
	}
	return clause
}

// counterpart finds the cluster's result for a row. Of a rule and its autogen rules, that is the one which
// concerns the request. The indexes are not the CLI's, since a refused policy has no autogen rules.
func (c *cluster) counterpart(row suite.Row) int {
	rules := c.report.Rules
	if row.Request < 0 || row.Request >= len(c.report.Requests) {
		return -1
	}
	isOfPolicy := func(r report.RuleInfo) bool {
		return r.Policy == row.Result.Policy && r.PolicyKind == row.Result.PolicyKind
	}
	named := slices.IndexFunc(rules, func(r report.RuleInfo) bool { return isOfPolicy(r) && r.Rule == row.Result.Rule })
	first := row.Request * len(rules)
	for i, r := range rules {
		result := c.report.Results[first+i]
		isVariant := named >= 0 && r.Origin == rules[named].Origin
		if isVariant && !result.Secondary || isOfPolicy(r) && result.Outcome == report.OutcomeInvalidPolicy {
			return first + i
		}
	}
	return -1
}

// answerOf is a result in the words of an expectation. All that leaves a resource alone is a `skip`.
func answerOf(result report.Result) report.Status {
	switch {
	case result.Outcome == report.OutcomeError:
		return report.StatusError
	case result.Outcome == report.OutcomeUnknown:
		return report.StatusUnknown
	case result.Status == "", result.Status == report.StatusNone:
		return report.StatusSkip
	}
	return result.Status
}
