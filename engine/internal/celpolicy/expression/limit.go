package expression

import (
	"errors"

	"github.com/google/cel-go/interpreter"

	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/report"
)

const deepestVariables = 50 // variables that wait for one another

// Budget is what Kubernetes lets a list of expressions spend.
type Budget struct {
	cost  int
	spent limit
}

// The budgets.
var (
	ConditionBudget  = Budget{2_500_000, costLimit("the conditions together are past Kubernetes' cost limit of 2,500,000")}
	ValidationBudget = Budget{10_000_000, costLimit("the expressions together are past Kubernetes' cost limit of 10,000,000")}
)

// limit ends an evaluation. cel-go lets no operator catch a panic with one.
type limit = interpreter.EvalCancelledError

// costLimit is a limit of Kubernetes. Past it, an expression fails as it does in a cluster.
func costLimit(clause string) limit {
	return limit{Cause: interpreter.CostLimitExceeded, Message: clause}
}

var errExpressionCost = costLimit("it is past Kubernetes' cost limit of 1,000,000 for one expression")

// OverBudget is what Kubernetes says of a list that it gives up.
const OverBudget = "validation failed due to running out of cost budget, no further validation rules will be run"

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
	r.overspent = r.spent.Least > r.budget.cost
	switch {
	case passed && !isOwn(stop):
	case r.overspent:
		return r.budget.spent, true
	case !passed && r.spent.Most > r.budget.cost:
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
	step.Message = "operation cancelled: actual cost limit exceeded"
	problem := report.Error(report.CodeLimitExceeded, x.Node.Range(), "A cluster stops this expression: "+stop.Message+". Make it do less work.")
	problem.Help = "cel.md#limits"
	x.run.input.Report(problem)
	return step
}
