package proof

import (
	"slices"

	"whymatch/engine/report"
)

// Where a cluster answers otherwise, and the test is not to blame.

// guesses stand in for what a test does not say, and the CLI does not share them.
var guesses = []string{"assumed-requester", "assumed-groups", "assumed-roles", "assumed-scope", "assumed-defaults"}

// isExcused is true of an answer that rests on a guess, or on what a test has no reason to hold.
func (c *cluster) isExcused(index int) bool {
	result, err := c.engine.Explain(c.scenario, index, c.options)
	if err != nil {
		return false
	}
	isGuess := func(note report.Note) bool { return slices.Contains(guesses, note.Code) }
	return slices.ContainsFunc(result.Trace.Assumptions, isGuess) || slices.ContainsFunc(result.Trace.Stages, c.excuses)
}

func (c *cluster) excuses(stage report.Stage) bool {
	if stage.Step == nil {
		return false
	}
	// A default installation ignores exceptions, but whoever tests one has probably turned them on.
	isIgnored := func(step report.Step) bool { return step.Kind == report.StepExceptionIgnored }
	// The CLI needs no binding, so a test can leave it out.
	isUnbound := slices.ContainsFunc(stage.Step.Notes, func(note report.Note) bool { return note.Code == "no-binding" })
	isOnlyScanned := stage.Deciding && stage.Step.Kind == report.StepAdmission
	return isOnlyScanned || isUnbound || !c.isKnown && slices.ContainsFunc(stage.Step.Children, isIgnored)
}

// isRefusalExcused is true if the real cluster, whose kinds nobody has told of, could take the policy.
func (c *cluster) isRefusalExcused(result report.Result) bool {
	isTheRefusal := func(p report.Problem) bool { return p.Range == result.At && p.RestsOnCluster }
	return !c.isKnown && slices.ContainsFunc(c.report.Problems, isTheRefusal)
}
