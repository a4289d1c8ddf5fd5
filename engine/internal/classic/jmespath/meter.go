package jmespath

import (
	"slices"

	syntax "github.com/kyverno/go-jmespath"
)

// The interpreter has no hook for counting work, so the tree is rewritten to call these functions.
// No expression can call them: every written call goes through hookCall.
const (
	hookCall   = "#call"   // (name, arguments…) runs a function
	hookValue  = "#value"  // (cost, value) pays the cost and for all of the value
	hookItems  = "#items"  // (cost, list) pays the cost for each item
	hookValues = "#values" // (cost, map) the same, and lists the map's values
)

// The parser reads a chain such as `a || b || c` without recursion, but each operator is a level
// of the tree. deepestTree has room for the longest chain around the deepest nesting.
const (
	longestChain = 128
	deepestTree  = longestChain + 2*deepestExpression
)

var (
	errLongChain error = &Error{Limit, "it chains more than 128 terms"}
	errDeepTree  error = &Error{Limit, "its chains and their nesting come to more than 256 levels"}
)

// chainLength counts the terms that one operator joins.
func chainLength(node syntax.ASTNode) int {
	terms := 1
	switch operator := node.NodeType; operator {
	case syntax.ASTOrExpression, syntax.ASTAndExpression, syntax.ASTPipe, syntax.ASTComparator:
		for ; node.NodeType == operator; node = node.Children[0] {
			terms++
		}
	}
	return terms
}

// meter rewrites a tree. A function's argument turns a missing key into null, so it wraps only
// nodes that never fail that way, or whose parent does the same.
type meter struct {
	cost  int
	calls []string
}

func (m *meter) rewrite(node syntax.ASTNode, depth int) syntax.ASTNode {
	if depth > deepestTree {
		panic(errDeepTree)
	}
	if chainLength(node) > longestChain {
		panic(errLongChain)
	}
	switch node.NodeType {
	case syntax.ASTComparator, syntax.ASTProjection, syntax.ASTFilterProjection, syntax.ASTValueProjection:
		depth++ // the hook around its operand is one more call
	}
	m.cost++
	children := make([]syntax.ASTNode, len(node.Children))
	afterFirst := m.cost
	for i, child := range node.Children {
		children[i] = m.rewrite(child, depth+1)
		if i == 0 && node.NodeType != syntax.ASTExpRef {
			afterFirst = m.cost
		}
	}
	node.Children = children
	repeated := m.cost - afterFirst + 1 // the cost of what runs once for each item

	switch node.NodeType {
	case syntax.ASTFunctionExpression:
		if name, ok := node.Value.(string); ok {
			if !slices.Contains(m.calls, name) {
				m.calls = append(m.calls, name)
			}
			return hook(hookCall, name, children...)
		}
	case syntax.ASTMultiSelectList, syntax.ASTMultiSelectHash:
		return hook(hookValue, 0, node)
	case syntax.ASTComparator:
		children[0], children[1] = hook(hookValue, 0, children[0]), hook(hookValue, 0, children[1])
	case syntax.ASTExpRef:
		children[0] = hook(hookValue, repeated, children[0])
	case syntax.ASTProjection, syntax.ASTFilterProjection:
		children[0] = hook(hookItems, repeated, children[0])
	case syntax.ASTValueProjection:
		// A filter that keeps everything treats errors as this projection does, and has a fixed order.
		return syntax.ASTNode{
			NodeType: syntax.ASTFilterProjection,
			Children: []syntax.ASTNode{hook(hookValues, repeated, children[0]), children[1], literal(true)},
		}
	}
	return node
}

func hook(name string, first any, arguments ...syntax.ASTNode) syntax.ASTNode {
	return syntax.ASTNode{NodeType: syntax.ASTFunctionExpression, Value: name, Children: append([]syntax.ASTNode{literal(first)}, arguments...)}
}

func literal(value any) syntax.ASTNode {
	return syntax.ASTNode{NodeType: syntax.ASTLiteral, Value: value}
}

func (e *Evaluator) registerHooks() {
	for name, handler := range map[string]syntax.JpFunction{
		hookCall: func(a []any) (any, error) { return e.call(a[0].(string), a[1:]) },
		hookValue: func(a []any) (any, error) {
			must(e.budget.Spend(a[0].(int)))
			must(e.budget.SpendOn(a[1]))
			return a[1], nil
		},
		hookItems: func(a []any) (any, error) {
			must(e.budget.Spend(a[0].(int) * listLength(a[1])))
			return a[1], nil
		},
		hookValues: func(a []any) (any, error) {
			fields, ok := a[1].(map[string]any)
			if !ok {
				return nil, nil
			}
			must(e.budget.Spend(a[0].(int) * 2 * len(fields)))
			// The fork projects one null for each field first, which shows in `*.to_string(@)`.
			// go-jmespath: ASTValueProjection in interpreter.go.
			return append(make([]any, len(fields)), sortedValues(fields)...), nil
		},
	} {
		e.library.Register(syntax.FunctionEntry{Name: name, Handler: handler})
	}
}
