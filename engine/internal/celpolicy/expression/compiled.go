package expression

import (
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
)

// Expression is a compiled expression at its place.
type Expression struct {
	Source
	unit   *unit
	scope  *Scope
	faults []fault
}

// Compiles reports whether the expression can run.
func (e *Expression) Compiles() bool { return e.faults == nil }

// Type returns the type of the result, as far as it is known before running.
func (e *Expression) Type() *cel.Type {
	if e.unit.faults != nil {
		return cel.DynType
	}
	return e.unit.tree.GetType(e.Root().ID())
}

// Root returns the expression's syntax tree, or nil if it does not parse.
func (e *Expression) Root() ast.Expr {
	if e.unit.tree == nil {
		return nil
	}
	return e.unit.tree.Expr()
}

// Extent returns the stretch of text that a part covers.
func (e *Expression) Extent(part ast.Expr) Span {
	return e.unit.tokens().extent(part, e.unit.tree.SourceInfo())
}

// Name returns the stretch of a part's own field name, function name or operator.
func (e *Expression) Name(part ast.Expr) Span {
	position, _ := e.unit.tree.SourceInfo().GetOffsetRange(part.ID())
	return e.unit.tokens().name(position.Start)
}

// Mention returns the first use of an identifier, or nil.
func (e *Expression) Mention(identifier string) ast.Expr {
	if e.Root() == nil || !strings.Contains(e.Text, identifier) {
		return nil
	}
	return firstPart(e.Root(), func(part ast.Expr) bool { return part.AsIdent() == identifier })
}

// Reaches reports whether the expression can read an identifier, by itself or through variables.
func (e *Expression) Reaches(identifier string) bool {
	return slices.ContainsFunc(e.WithVariables(), func(read *Expression) bool { return read.Mention(identifier) != nil })
}

// WithVariables returns the expression, and then each variable that it names, however indirectly.
func (e *Expression) WithVariables() []*Expression {
	all := []*Expression{e}
	seen := map[*Expression]bool{e: true, nil: true}
	for i := 0; i < len(all); i++ {
		if all[i].Root() == nil {
			continue
		}
		WalkPaths(all[i].Root(), func(_ ast.Expr, path []string) {
			if len(path) > 1 && path[0] == "variables" && !seen[e.scope.variables[path[1]]] {
				seen[e.scope.variables[path[1]]] = true
				all = append(all, e.scope.variables[path[1]])
			}
		})
	}
	return all
}

func firstPart(root ast.Expr, fits func(ast.Expr) bool) (first ast.Expr) {
	ast.PreOrderVisit(root, ast.NewExprVisitor(func(part ast.Expr) {
		if first == nil && fits(part) {
			first = part
		}
	}))
	return first
}

// WalkPaths visits each chain of field names that starts at a variable, at its full length.
func WalkPaths(part ast.Expr, visit func(part ast.Expr, path []string)) {
	if path := Path(part); path != nil {
		visit(part, path)
		return
	}
	for _, operand := range Operands(part) {
		WalkPaths(operand, visit)
	}
	if part.Kind() == ast.ComprehensionKind {
		WalkPaths(part.AsComprehension().LoopStep(), visit)
		WalkPaths(part.AsComprehension().Result(), visit)
	}
}
