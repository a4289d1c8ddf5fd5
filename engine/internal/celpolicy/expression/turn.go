package expression

import (
	"reflect"
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/traits"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/report"
)

const (
	mostChanges = 8
	// mostItems is how many items of a loop are looked into.
	mostItems = 4
)

// Changes returns changes to the input that each give one test in a condition the verdict that it
// needs for the whole to have the wanted one. Those that are enough by themselves come first,
// and the last of these take a whole top-level field away.
func (r *Run) Changes(e *Expression, want report.Verdict) []report.Change {
	if !e.Compiles() {
		return nil
	}
	x := explainer{run: NewRun(r.input), Expression: e, budget: new(explanationBudget)}
	var enough, sweeping, partial []report.Change
	for _, change := range x.turn(e.Root(), want) {
		switch same := func(other report.Change) bool { return reflect.DeepEqual(change, other) }; {
		case slices.ContainsFunc(slices.Concat(enough, sweeping, partial), same):
		case !x.gives(e.Root(), change, want):
			partial = append(partial, change)
		case change.Value == nil && isTopField(change.Path):
			sweeping = append(sweeping, change)
		default:
			enough = append(enough, change)
		}
	}
	all := slices.Concat(enough, sweeping, partial)
	return all[:min(len(all), mostChanges)]
}

func opposite(verdict report.Verdict) report.Verdict { return report.Is(verdict != report.Yes) }

// turn goes down to the tests that stand in the way.
func (x explainer) turn(part ast.Expr, want report.Verdict) (changes []report.Change) {
	if *x.budget <= 0 || x.evaluate(part).verdict() == want {
		return nil
	}
	if inside, ok := x.follow(part); ok {
		return inside.turn(inside.Root(), want)
	}
	switch function, operands := Function(part), Operands(part); {
	case function == operators.LogicalAnd, function == operators.LogicalOr:
		for _, term := range Terms(part, function) {
			changes = append(changes, x.turn(term, want)...)
		}
		return changes
	case function == operators.LogicalNot:
		return x.turn(operands[0], opposite(want))
	case function == operators.Equals && operands[1].AsLiteral() == types.True:
		return x.turn(operands[0], want)
	case function == operators.Conditional:
		if branch := x.branch(part); branch != nil {
			changes = x.turn(branch, want)
		}
		return slices.Concat(changes, x.turn(operands[0], report.Yes), x.turn(operands[0], report.No))
	case part.Kind() == ast.ComprehensionKind:
		return x.turnLoop(part, want)
	}
	return x.try(part, want)
}

// turnLoop adds or removes an item where the items are plain values, and else looks into them.
func (x explainer) turnLoop(part ast.Expr, want report.Verdict) (changes []report.Change) {
	loop := part.AsComprehension()
	inside := x.begin(loop)
	step := loop.LoopStep()
	if isBinding(loop) {
		return inside.turn(loop.Result(), want)
	}
	if function := Function(step); function != operators.LogicalAnd && function != operators.LogicalOr {
		return x.try(part, want)
	}
	collection := x.evaluate(loop.IterRange())
	items := sortedItems(collection.Val)
	if len(items) == 0 { // one has to be made
		items = append(items, types.NewErr("there is no item"))
	} else if _, nested := items[0].(traits.Iterable); !nested {
		changes = x.try(part, want)
	}
	for i, looked := 0, 0; i < len(items) && looked < mostItems && *x.budget > 0; i++ {
		if found := inside.enter(loop, collection, i, items[i]).turn(Operands(step)[1], want); found != nil {
			changes = append(changes, found...)
			looked++
		}
	}
	return changes
}

// try runs one test with other values for each thing that it reads.
func (x explainer) try(part ast.Expr, want report.Verdict) (changes []report.Change) {
	var test contents
	x.collect(part, &test)
	for _, operand := range Operands(part) {
		test.addHint(x.evaluate(operand).Val)
	}
	works := func(change report.Change) bool { return x.gives(part, change, want) }
	for _, read := range test.reads {
		if operation := x.operationFor(read); operation != "" {
			changes = append(changes, report.Change{Path: address{"request", "operation"}, Value: operation})
			continue
		}
		named, invented := test.candidates(read, x.run.input.at(read))
		named = slices.DeleteFunc(named, func(change report.Change) bool { return !works(change) })
		if len(named) > 0 {
			changes = append(changes, named...)
		} else if i := slices.IndexFunc(invented, works); i >= 0 {
			changes = append(changes, invented[i])
		}
	}
	return changes
}

// operationFor returns the operation that brings an absent object, or that takes away one which is
// read as a whole. The input cannot show what else that changes, so it is not tried here.
func (x explainer) operationFor(read address) string {
	without, isObject := AbsentOn[read[0].(string)]
	switch {
	case isObject && x.run.input.at(read[:1]).Get("metadata") == nil && x.run.input.Why[read[0].(string)] != "":
		return kube.Update
	case isObject && len(read) == 1:
		return without
	}
	return ""
}

// AbsentOn gives the operation that has no such object.
var AbsentOn = map[string]string{"object": kube.Delete, "oldObject": kube.Create}

// gives reports whether a part has a verdict after a change.
func (x explainer) gives(part ast.Expr, change report.Change, want report.Verdict) bool {
	if *x.budget <= 0 {
		return false
	}
	x.run = NewRun(x.run.input.with(change))
	x.locals = x.locals.reread(x.run.input)
	return x.evaluate(part).verdict() == want
}

func (l *local) reread(in Input) *local {
	if l == nil {
		return nil
	}
	fresh := *l
	fresh.outer = l.outer.reread(in)
	if in.at(l.from) != nil && !l.isKey {
		fresh.value = types.DefaultTypeAdapter.NativeToValue(in.at(l.from).Value())
	}
	return &fresh
}
