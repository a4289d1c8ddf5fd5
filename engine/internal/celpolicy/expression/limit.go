package expression

import (
	"errors"

	"github.com/google/cel-go/interpreter"

	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/report"
)

const (
	listCostLimit    = 2_500_000 // what Kubernetes lets a list of match conditions spend
	deepestVariables = 50        // variables that wait for one another
)

// limit ends an evaluation. cel-go lets no operator catch a panic with one.
type limit = interpreter.EvalCancelledError

// Past a limit of Kubernetes, a condition fails as it does in a cluster.
var (
	errExpressionCost = limit{Cause: interpreter.CostLimitExceeded, Message: "it is past Kubernetes' cost limit of 1,000,000 for one expression"}
	errListCost       = limit{Cause: interpreter.CostLimitExceeded, Message: "the conditions together are past Kubernetes' cost limit of 2,500,000"}
)

// Past a limit of whymatch, it is unknown.
var (
	errWork          = library.OwnLimit("it takes more work than one rule may do on one request")
	errNearCostLimit = library.OwnLimit("its cost cannot be counted closely enough to tell whether a cluster lets it finish")
	errDeepVariables = library.OwnLimit("more than 50 variables wait for one another")
)

func isOwn(stop limit) bool { return stop.Cause != interpreter.CostLimitExceeded }

// limitPassed returns the limit that a condition has run into, alone or with those before it.
func (r *Run) limitPassed(e *Expression, result outcome) (stop limit, passed bool) {
	stop, passed = errors.AsType[limit](result.err())
	if !e.scope.sharesBudget() {
		return stop, passed
	}
	r.overspent = r.spent.Least > listCostLimit
	switch {
	case passed && !isOwn(stop):
	case r.overspent:
		return errListCost, true
	case !passed && r.spent.Most > listCostLimit:
		return errNearCostLimit, true
	}
	return stop, passed
}

// Overspent reports whether Kubernetes gives up the whole list, so that not even a false condition counts.
func (r *Run) Overspent() bool { return r.overspent }

// stopped is the step of a condition that has run into a limit.
func (x explainer) stopped(stop limit) report.Step {
	text := "the expression is stopped because " + stop.Message
	step := x.newStep(report.StepFailure, x.Root(), report.Failed, text)
	if isOwn(stop) {
		step.StopAtLimit(text)
		return step
	}
	problem := report.Error(report.CodeLimitExceeded, x.Node.Range(), "A cluster stops this expression: "+stop.Message+". Make it do less work.")
	problem.Help = "cel.md#limits"
	x.run.input.Report(problem)
	return step
}
