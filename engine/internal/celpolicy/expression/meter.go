package expression

import (
	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"

	"whymatch/engine/internal/celpolicy/library"
)

// cel-go's own cost tracker is not used. Its time grows with the square of a loop's length (40 s to
// reach the limit in one loop), and it charges for a call only after the call has done its work.

const meterVariable = "@meter"

// meter is what one evaluation has spent.
type meter struct {
	library.Cost
	// run has the work of all the evaluations that share a limit.
	run *Run
	// hasCostLimit is set where a cluster stops the expression at library.CostLimit.
	hasCostLimit bool
	operands     map[int64]ref.Val
}

func (m *meter) charge(cost library.Cost) {
	m.Cost = m.Plus(cost)
	if m.hasCostLimit && m.Least > library.CostLimit {
		panic(errExpressionCost)
	}
	if cost.Work > library.WorkLimit-m.run.spent.Work {
		panic(errWork)
	}
	m.run.spent.Work += cost.Work
}

// toll is what happens at one part of a program.
type toll struct {
	interpreter.InterpretableV2
	id     int64
	before library.Cost // charged before the part runs
	turn   library.Cost // charged when the part is a loop's condition, and lets it go on
	// call is set on the operands of a call that has a price. The last of them charges it.
	call *pricedCall
}

type pricedCall struct {
	price    library.Price
	operands []ast.Expr
	values   []ref.Val // of the operands that are constant
	last     int64
}

func (t toll) Eval(vars interpreter.Activation) ref.Val { return t.Exec(interpreter.AsFrame(vars)) }

func (t toll) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	found, _ := frame.ResolveName(meterVariable)
	m, metered := found.(*meter)
	if !metered { // a constant is being worked out while the program is planned
		return t.InterpretableV2.Exec(frame)
	}
	m.charge(t.before)
	value := t.InterpretableV2.Exec(frame)
	if t.turn.Work > 0 && value != types.False {
		m.charge(t.turn)
	}
	if t.call != nil {
		m.operands[t.id] = value
		if t.id == t.call.last {
			m.charge(t.call.price(t.call.arguments(m)))
		}
	}
	return value
}

func (c *pricedCall) arguments(m *meter) []ref.Val {
	args := make([]ref.Val, len(c.operands))
	for i, operand := range c.operands {
		args[i] = c.values[i]
		if args[i] == nil {
			args[i] = m.operands[operand.ID()]
		}
		if args[i] == nil {
			args[i] = types.NullValue
		}
	}
	return args
}

// tolls places a charge on each turn of a loop, and before each call whose work can grow.
type tolls map[int64]toll

func placeTolls(root ast.Expr) tolls {
	placed := tolls{}
	ast.PreOrderVisit(root, ast.NewExprVisitor(func(part ast.Expr) {
		if part.Kind() == ast.ComprehensionKind {
			loop := part.AsComprehension()
			placed[loop.LoopCondition().ID()] = toll{turn: turnCost(loop)}
		} else if price := library.PriceOf(Function(part)); part.Kind() == ast.CallKind && price != nil && len(Operands(part)) > 0 {
			placed.priceCall(part, price)
		}
	}))
	return placed
}

func (ts tolls) add(part ast.Expr, cost library.Cost) {
	t := ts[part.ID()]
	t.before = t.before.Plus(cost)
	ts[part.ID()] = t
}

func (ts tolls) priceCall(part ast.Expr, price library.Price) {
	call := &pricedCall{price: price, operands: Operands(part)}
	for _, operand := range call.operands {
		value := constant(operand)
		call.values = append(call.values, value)
		if value == nil {
			call.last = operand.ID()
			ts[operand.ID()] = toll{call: call}
		}
	}
	if call.last == 0 {
		ts.add(part, price(call.values))
	}
}

// constant returns the value of a literal or of a list of them. Those are left as they are, so that
// cel-go treats them as it does in a cluster.
func constant(part ast.Expr) ref.Val {
	if part.Kind() != ast.ListKind {
		return part.AsLiteral()
	}
	var items []ref.Val
	for _, item := range Operands(part) {
		items = append(items, item.AsLiteral())
		if item.Kind() != ast.LiteralKind {
			return nil
		}
	}
	return types.NewRefValList(types.DefaultTypeAdapter, items)
}

// conditionCost is what Kubernetes charges for asking whether a loop can end early.
const conditionCost = 2

func turnCost(loop ast.ComprehensionExpr) library.Cost {
	cost := library.Cost{Work: 1, Least: certainReads(loop.LoopStep(), loop.AccuVar()), Most: 2 * conditionCost}
	if loop.LoopCondition().Kind() == ast.CallKind {
		cost.Least += conditionCost
	}
	ast.PreOrderVisit(loop.LoopStep(), ast.NewExprVisitor(func(part ast.Expr) {
		if part.Kind() != ast.LiteralKind {
			cost.Work++
			cost.Most += 1 + creationCosts[part.Kind()]
		}
	}))
	return cost
}

var creationCosts = map[ast.ExprKind]int{
	ast.ListKind: common.ListCreateBaseCost, ast.MapKind: common.MapCreateBaseCost, ast.StructKind: common.StructCreateBaseCost,
}

// certainReads counts variables that a loop's step reads on every turn. Of a call, only the first
// operand is sure to run, unless that is the result so far.
func certainReads(part ast.Expr, accumulator string) int {
	if part.Kind() == ast.IdentKind {
		return 1
	}
	operands := Operands(part)
	switch {
	case len(operands) == 0:
		return 0
	case len(operands) == 2 && operands[0].AsIdent() == accumulator:
		return 1 + certainReads(operands[1], accumulator)
	}
	return certainReads(operands[0], accumulator)
}

func (ts tolls) decorate(planned interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	t, found := ts[planned.ID()]
	attribute, isAttribute := planned.(interpreter.InterpretableAttribute)
	// To read a field of a call's result, the planner makes an attribute with the call's id.
	if !found || isAttribute && t.call == nil {
		return planned, nil
	}
	t.InterpretableV2 = planned
	t.id = planned.ID()
	if isAttribute {
		return attributeToll{attribute, t}, nil
	}
	return t, nil
}

// attributeToll is still an attribute. For `a[n - 1]` the planner makes one of the index, with the id of the whole.
type attributeToll struct {
	interpreter.InterpretableAttribute
	toll toll
}

func (a attributeToll) Eval(vars interpreter.Activation) ref.Val { return a.toll.Eval(vars) }

func (a attributeToll) Exec(frame *interpreter.ExecutionFrame) ref.Val { return a.toll.Exec(frame) }
