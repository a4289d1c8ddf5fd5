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
	// isKnown is set if the user has told of its roles and its kinds.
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
		if c.isRefusedForUnknownKind(result) {
			return nil
		}
		doubt.Code = PolicyRefused
		doubt.Clause = "a cluster refuses the policy"
	case mayAgree(row, result), c.isNoFaultOfTest(index):
		return nil
	case result.Outcome == report.OutcomeNotSent, result.Outcome == report.OutcomeFiltered:
		doubt.Code = NotSent
		doubt.Clause = "in a cluster the request never gets to the rule"
	default:
		doubt.Code = AnswersOtherwise
		doubt.Clause = c.otherAnswer(row, index)
	}
	return doubt
}

// mayAgree also asks the CLI's result, since a report has `warn` or `pass` for some that end otherwise.
func mayAgree(row suite.Row, result report.Result) bool {
	got := answerOf(result)
	return got == report.Status(row.Want) || got == answerOf(*row.Result) || got == report.StatusUnknown
}

// otherAnswer names the API server if the answer is the CLI's without what that adds.
func (c *cluster) otherAnswer(row suite.Row, index int) string {
	result := c.report.Results[index]
	clause := "a cluster answers " + report.Code(string(answerOf(result)))
	if result.Outcome == report.OutcomeNotMatched || result.Outcome == report.OutcomeExcluded {
		clause = "the rule does not select the resource in a cluster"
	}
	asWritten := c.options
	asWritten.AsWritten = true
	bare, err := c.engine.Explain(c.scenario, index, asWritten)
	if err == nil && answerOf(bare) == answerOf(*row.Result) && !c.hasNote(index, "missing-permission") {
		return "with what the API server adds, " + clause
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

// guesses stand in for what a test does not say, and the CLI does not share them.
var guesses = []string{"assumed-requester", "assumed-groups", "assumed-roles", "assumed-scope", "assumed-defaults"}

// isNoFaultOfTest is true of an answer that rests on a guess, and for a policy that is only meant for scans.
func (c *cluster) isNoFaultOfTest(index int) bool {
	isOnlyScanned := func(stage report.Stage) bool { return stage.Deciding && stage.Step.Kind == report.StepAdmission }
	return slices.ContainsFunc(c.trace(index).Stages, isOnlyScanned) || c.hasNote(index, guesses...) ||
		!c.isKnown && c.hasNote(index, "missing-permission")
}

// isRefusedForUnknownKind is true if the real cluster, whose kinds nobody has told of, could take the policy.
func (c *cluster) isRefusedForUnknownKind(result report.Result) bool {
	isTheRefusal := func(p report.Problem) bool { return p.Range == result.At && p.RestsOnCluster }
	return !c.isKnown && slices.ContainsFunc(c.report.Problems, isTheRefusal)
}

func (c *cluster) hasNote(index int, codes ...string) bool {
	trace := c.trace(index)
	return slices.ContainsFunc(slices.Concat(trace.Assumptions, trace.Notes), func(note report.Note) bool { return slices.Contains(codes, note.Code) })
}

// trace has no error to tell: the index is that of a result, and the test has run on the same engine.
func (c *cluster) trace(index int) *report.Trace {
	result := &c.report.Results[index]
	if result.Trace == nil {
		explained, _ := c.engine.Explain(c.scenario, index, c.options)
		result.Trace = explained.Trace
	}
	return result.Trace
}
