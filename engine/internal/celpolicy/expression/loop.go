package expression

import (
	"strconv"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"whymatch/engine/report"
)

// bytesToAUnit is how much of two values can be compared for one unit of the budget.
const bytesToAUnit = 20

// shownItems is how many of the items that decide a loop are explained.
const shownItems = 12

func (x explainer) with(name string, value ref.Val, from address) explainer {
	x.locals = &local{name: name, value: value, from: from, outer: x.locals}
	return x
}

// begin binds a loop's accumulator, which for cel.bind is the variable that it defines.
func (x explainer) begin(loop ast.ComprehensionExpr) explainer {
	return x.with(loop.AccuVar(), x.evaluate(loop.AccuInit()).Val, x.address(loop.AccuInit()))
}

// isBinding is true of cel.bind, which is a loop that never turns.
func isBinding(loop ast.ComprehensionExpr) bool {
	return loop.LoopCondition().AsLiteral() == types.False
}

// loop explains a macro by the item that decided it.
func (x explainer) loop(part ast.Expr, result outcome) report.Step {
	loop := part.AsComprehension()
	x = x.begin(loop)
	if isBinding(loop) {
		if bound := x.evaluate(loop.AccuInit()); bound.err() != nil && result.err() != nil {
			return x.step(loop.AccuInit(), bound)
		}
		return x.whole(report.StepBind, part, result, report.Decisive(x.explain(loop.Result())))
	}
	items := x.evaluate(loop.IterRange())
	if _, iterable := items.Val.(traits.Iterable); !iterable {
		return x.failure(part, result)
	}
	body := loop.LoopStep()
	sought := result.verdict()
	if function := Function(body); function == operators.LogicalAnd || function == operators.LogicalOr {
		body = Operands(body)[1]
		if sought == report.Is(function == operators.LogicalAnd) {
			return x.exhausted(part, result, items)
		}
	} else if sought == report.Yes || sought == report.No {
		return x.exhausted(part, result, items)
	}
	return x.whole(report.StepEach, part, result, x.decidingItems(loop, body, items, sought)...)
}

// decidingItems explains each item that gives a loop its answer, or the first that breaks it off.
func (x explainer) decidingItems(loop ast.ComprehensionExpr, body ast.Expr, items outcome, sought report.Verdict) (steps []report.Step) {
	all := sortedItems(items.Val)
	for i, item := range all {
		if *x.budget <= 0 && steps == nil {
			return nil
		}
		if *x.budget <= 0 || len(steps) == shownItems {
			return append(steps, report.Step{Kind: report.StepOmitted, Verdict: report.NotRun, Text: "the items from number " + strconv.Itoa(i+1) + " on are not shown"})
		}
		inside := x.enter(loop, items, i, item)
		value := inside.evaluate(body)
		if value.verdict() != sought || sought == report.Failed && value.err() == nil && body == loop.LoopStep() {
			continue
		}
		steps = append(steps, report.Decisive(Lead("for "+x.describeItem(loop, items, i, item)+", ", inside.step(body, value))))
		if sought.BreaksOff() {
			break
		}
	}
	return steps
}

// enter binds a loop's variables for one item of a list, or one key of a map.
func (x explainer) enter(loop ast.ComprehensionExpr, items outcome, i int, item ref.Val) explainer {
	collection := x.address(loop.IterRange())
	fields, isMap := items.Val.(traits.Mapper)
	if isMap {
		name, _ := item.Value().(string)
		x = x.with(loop.IterVar(), item, collection.to(name))
		x.locals.isKey = true
		return x.with(loop.IterVar2(), fields.Get(item), collection.to(name))
	}
	from := collection.to(i)
	if from == nil {
		from = x.findItem(loop.IterRange(), item)
	}
	if !loop.HasIterVar2() {
		return x.with(loop.IterVar(), item, from)
	}
	return x.with(loop.IterVar(), types.Int(i), nil).with(loop.IterVar2(), item, from)
}

// findItem looks for an item of a list that is joined or filtered, in the lists that it is made of.
func (x explainer) findItem(collection ast.Expr, item ref.Val) address {
	var parts contents
	x.collect(collection, &parts)
	for _, read := range parts.reads {
		for i, candidate := range x.run.input.at(read).Items() {
			*x.budget -= 1 + candidate.Size()/bytesToAUnit
			if *x.budget <= 0 {
				return nil
			}
			if item.Equal(types.DefaultTypeAdapter.NativeToValue(candidate.Value())) == types.True {
				return read.to(i)
			}
		}
	}
	return nil
}

// exhausted explains a loop that no single item decided.
func (x explainer) exhausted(part ast.Expr, result, items outcome) report.Step {
	collection := part.AsComprehension().IterRange()
	step := x.whole(report.StepEach, part, result)
	shown := literal(items.Val)
	if !isWrittenOut(collection) {
		step = withPremise(x.quote(collection)+" is "+report.Code(shown)+", and ", step)
	}
	step.Got = x.place(collection).Located(shown)
	return step
}
