package expression

import (
	"maps"
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/report"
)

// address is the name of one of the input's values, then keys and indexes. Nothing need be there.
type address []any

func (a address) to(step any) address {
	if a == nil {
		return nil
	}
	return append(slices.Clip(a), step)
}

// key returns the key that is so many steps from the end, or "" for an index.
func (a address) key(back int) string {
	key, _ := a[max(0, len(a)-1-back)].(string)
	return key
}

// address returns what a part reads, if it only reads one thing.
func (x explainer) address(part ast.Expr) address {
	if inside, ok := x.follow(part); ok {
		return inside.address(inside.Root())
	}
	if lookup, ok := AsLookup(part); ok {
		return x.address(lookup.In).to(lookup.Key)
	}
	switch operands := Operands(part); Function(part) {
	case operators.Index, operators.OptIndex:
		if i, ok := operands[1].AsLiteral().(types.Int); ok && i >= 0 {
			return x.address(operands[0]).to(int(i))
		}
	case "orValue", library.LenientOrValue, "value", "dyn":
		return x.address(operands[0])
	case operators.Conditional:
		if branch := x.branch(part); branch != nil {
			return x.address(branch)
		}
	}
	if found := x.local(part); found != nil {
		return found.from
	}
	if _, bound := x.run.input.Values[part.AsIdent()]; bound {
		return address{part.AsIdent()}
	}
	return nil
}

func (x explainer) local(part ast.Expr) *local {
	if part.Kind() != ast.IdentKind {
		return nil
	}
	return x.locals.find(part.AsIdent())
}

// branch returns the side of `a ? b : c` that is taken, or nil if the test fails.
func (x explainer) branch(part ast.Expr) ast.Expr {
	if *x.budget <= 0 {
		return nil
	}
	operands := Operands(part)
	return map[report.Verdict]ast.Expr{report.Yes: operands[1], report.No: operands[2]}[x.evaluate(operands[0]).verdict()]
}

// place returns the node that a part reads, if it only reads one.
func (x explainer) place(part ast.Expr) *yamlnode.Node {
	node := x.run.input.at(x.address(part))
	if found := x.local(part); found != nil && found.isKey {
		return node.Key()
	}
	return node
}

func (in Input) at(a address) *yamlnode.Node {
	if a == nil {
		return nil
	}
	node := in.Values[a[0].(string)]
	for _, step := range a[1:] {
		node = node.Child(step)
	}
	return node
}

// with returns the input as it would be after a change.
func (in Input) with(change report.Change) Input {
	var value *yamlnode.Node
	if change.Value != nil {
		value = yamlnode.From(change.Value)
	}
	name := change.Path[0].(string)
	in.Values = maps.Clone(in.Values)
	in.Values[name] = in.Values[name].WithAt(change.Path[1:], value)
	return in
}
