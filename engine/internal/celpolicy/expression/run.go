package expression

import (
	"errors"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// Run evaluates expressions on one input. They share a budget, and each variable is worked out once.
type Run struct {
	input     Input
	outside   library.Outside
	variables map[*Expression]ref.Val
	waiting   int
	budget    Budget
	spent     library.Cost
	overspent bool
}

// NewRun starts a run.
func NewRun(input Input) *Run {
	return &Run{input: input, outside: input.Outside, variables: map[*Expression]ref.Val{}, budget: ConditionBudget}
}

// Restart begins another list of expressions, with a budget of its own. whymatch's limit on work
// goes on counting.
func (r *Run) Restart(input Input, budget Budget) {
	r.Continue(input)
	r.budget = budget
	r.spent = library.Cost{Work: r.spent.Work}
	r.overspent = false
}

// Continue goes on with what is left of the budget, and works out the variables anew.
func (r *Run) Continue(input Input) {
	r.input = input
	clear(r.variables)
}

// Check evaluates a condition. Its verdict is Unknown if it asked for outside data at all, or
// passed a limit of whymatch. If it fails, its Message is the error in cel-go's words.
func (r *Run) Check(e *Expression) report.Step {
	if !e.Compiles() {
		return e.notCompiled()
	}
	if r.input.Lacks != nil && r.input.Lacks(e.Text) {
		return report.Step{Kind: report.StepFailure, Verdict: report.Unknown, Text: request.NotLogged("it"), Want: report.Value{At: e.Node.Range()}}
	}
	r.outside.Asked = ""
	before := r.spent.Work
	x := explainer{run: r, Expression: e, budget: new(int)}
	result := x.evaluate(e.Root())
	if stop, passed := r.limitPassed(e, result); passed {
		return x.stopped(stop)
	}
	return x.unmetered(result, before)
}

// Value evaluates an expression of any type. If it ends in an error, or is unknown, there is a step instead.
func (r *Run) Value(e *Expression) (ref.Val, *report.Step) {
	if !e.Compiles() || r.input.Lacks != nil && r.input.Lacks(e.Text) {
		return nil, new(r.Check(e))
	}
	r.outside.Asked = ""
	before := r.spent.Work
	x := explainer{run: r, Expression: e, budget: new(int)}
	result := x.evaluate(e.Root())
	if stop, passed := r.limitPassed(e, result); passed {
		return nil, new(x.stopped(stop))
	}
	if result.need == "" && result.err() == nil {
		return result.Val, nil
	}
	return nil, new(x.unmetered(result, before))
}

// unmetered explains the expression. What it evaluates again does not count against the run.
func (x explainer) unmetered(result outcome, workBefore int) report.Step {
	spent := x.run.spent
	*x.budget = explanationBudget - (spent.Work - workBefore)
	x.run.spent = library.Cost{}
	step := x.step(x.Root(), result)
	x.run.spent = spent
	if step.Verdict == report.Failed && result.err() != nil {
		step.Message = result.err().Error()
	}
	return step
}

// Outside is what the run's functions have read and written beyond the request.
func (r *Run) Outside() *library.Outside { return &r.outside }

// Denied reports whether the last condition asked the authorizer, which stands in with a denial.
// It returns what the condition gave with that answer.
func (r *Run) Denied(e *Expression) (verdict report.Verdict, asked bool) {
	if r.outside.Asked != library.NeedAuthorization {
		return "", false
	}
	spent := r.spent
	r.spent = library.Cost{} // it has been paid for
	result, _ := r.evaluate(e, e.Root(), nil)
	r.spent = spent
	return verdictOf(result.Val), true
}

func (e *Expression) notCompiled() report.Step {
	f := e.faults[0]
	return report.Step{
		Kind: report.StepFailure, Verdict: report.Failed, Text: "the expression does not compile: " + f.clause,
		Want: report.Value{Text: report.Shorten(e.Text), At: e.Range(f.span)},
	}
}

// outcome is a part's value, and the outside data that was asked for on the way to it.
type outcome struct {
	ref.Val
	need library.Need
}

func (o outcome) verdict() report.Verdict {
	if o.need != "" {
		return report.Unknown
	}
	return verdictOf(o.Val)
}

func verdictOf(value ref.Val) report.Verdict {
	if holds, ok := value.(types.Bool); ok {
		return report.Is(bool(holds))
	}
	return report.Failed
}

func (o outcome) err() error {
	if failure, ok := o.Val.(*types.Err); ok {
		return failure
	}
	return nil
}

func (r *Run) evaluate(e *Expression, part ast.Expr, locals *local) (result outcome, work int) {
	program, err := e.unit.program(part)
	if err != nil {
		return outcome{Val: types.WrapErr(err)}, 0
	}
	earlier := r.outside.Asked
	r.outside.Asked = ""
	m := &meter{run: r, hasCostLimit: e.scope.isKubernetes(), operands: map[int64]ref.Val{}}
	m.Most = len(e.Text) // for the operations outside loops
	value, _, err := program.Eval(activation{r, e.scope, locals, m})
	if _, stopped := errors.AsType[limit](err); !stopped && m.hasCostLimit && m.Most > library.CostLimit {
		value = types.WrapErr(errNearCostLimit)
	}
	if value == nil {
		value = types.WrapErr(err)
	}
	result = outcome{value, r.outside.Asked}
	if need, ok := errors.AsType[library.Need](err); ok {
		result.need = need
	}
	if r.outside.Asked == "" {
		r.outside.Asked = earlier
	}
	r.spent.Least += m.Least
	r.spent.Most += m.Most
	return result, m.Work
}

func (r *Run) variable(name string, e *Expression) ref.Val {
	switch value, known := r.variables[e]; {
	case known:
		if need, ok := errors.AsType[library.Need](outcome{Val: value}.err()); ok {
			r.outside.Asked = need
		}
		return value
	case !e.Compiles():
		return types.NewErr("composited variable %q fails to compile: %s", name, e.Complaint())
	case r.waiting == deepestVariables:
		panic(errDeepVariables)
	}
	r.waiting++
	result, _ := r.evaluate(e, e.Root(), nil)
	r.waiting--
	// A variable that Kubernetes stops is an error like any other, which `||` can outweigh.
	if stop, stopped := errors.AsType[limit](result.err()); stopped && isOwn(stop) {
		panic(stop)
	}
	if result.err() != nil && e.scope.composes() {
		result.Val = types.NewErr("composited variable %q fails to evaluate: %w", name, result.err())
	}
	r.variables[e] = result.Val
	return result.Val
}
