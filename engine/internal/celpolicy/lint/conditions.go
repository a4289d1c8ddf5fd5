package lint

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/report"
)

// Conditions is a list of conditions, with what is known of the requests that reach it.
type Conditions struct {
	List []definition.Condition
	// IsBody is set if the List is a body's variables and validations. The tests of the conditions
	// Before it then count too.
	IsBody bool
	Before []definition.Condition
	// Operations are those that can reach the list.
	Operations []string
	// WithoutDelete are the edits that keep DELETE away, if it comes only by default.
	WithoutDelete []report.Edit
	// OnlyAudits is set for a rule under Audit, whose failure blocks nothing.
	OnlyAudits bool
	// Certain are paths, joined by dots, that a selector has made sure of.
	Certain []string
	// ClusterScoped names a selected resource that has no namespace, if there is one.
	ClusterScoped string
	// SubResources is set if every request is for a subresource.
	SubResources bool
	// NeverNull is set where Kyverno gives an absent object as a map.
	NeverNull bool
}

// ofBody returns what a body has after these conditions.
func (c Conditions) ofBody(body *definition.Body) Conditions {
	c.IsBody = true
	c.Before = c.List
	c.List = nil
	for _, variable := range body.Variables {
		c.List = append(c.List, definition.Condition{Expression: variable})
	}
	for _, v := range body.Validations {
		c.List = append(c.List, definition.Condition{Expression: v.Expression})
	}
	return c
}

// withBefore returns every expression that can guard one of the list.
func (c Conditions) withBefore() Conditions {
	c.List = slices.Concat(c.Before, c.List)
	return c
}

func (c Conditions) noun() string {
	if c.IsBody {
		return "expression"
	}
	return "condition"
}

func (c Conditions) compiled() []definition.Condition {
	return slices.DeleteFunc(slices.Clone(c.List), func(condition definition.Condition) bool { return !condition.Compiles() })
}

// mayHideGuard is true while an expression that does not compile may be the one that tests for a field.
func (c Conditions) mayHideGuard() bool {
	all := c.withBefore()
	return len(all.compiled()) < len(all.List)
}

// chain is the reading of a variable and of keys below it.
type chain struct {
	in definition.Condition
	// parts[i] is the part that reads path[:i+1].
	parts []ast.Expr
	path  []string
	// safeFrom is the first index that may be absent without an error.
	safeFrom int
}

func (c Conditions) chains() (chains []chain) {
	for _, condition := range c.compiled() {
		expression.WalkPaths(condition.Root(), func(part ast.Expr, path []string) {
			read := chain{in: condition, parts: make([]ast.Expr, len(path)), path: path, safeFrom: len(path)}
			for i := len(path) - 1; i >= 0; i-- {
				lookup, _ := expression.AsLookup(part)
				read.parts[i] = part
				part = lookup.In
				if lookup.Safe {
					read.safeFrom = i
				}
			}
			chains = append(chains, read)
		})
	}
	return chains
}

func (r chain) upTo(i int) string { return strings.Join(r.path[:i+1], ".") }

// visit calls a function for every part of every condition.
func (c Conditions) visit(each func(definition.Condition, ast.Expr)) {
	for _, condition := range c.compiled() {
		ast.PreOrderVisit(condition.Root(), ast.NewExprVisitor(func(part ast.Expr) { each(condition, part) }))
	}
}

// tested returns the paths whose presence some condition asks about. A test anywhere in the list
// counts, because a false condition outweighs one that fails.
func (c Conditions) tested() map[string]bool {
	tested := map[string]bool{}
	for _, path := range c.Certain {
		tested[path] = true
	}
	for _, read := range c.chains() {
		for i := read.safeFrom; i < len(read.path); i++ {
			tested[read.upTo(i)] = true
		}
	}
	c.visit(func(_ definition.Condition, part ast.Expr) {
		if operands := expression.Operands(part); expression.Function(part) == operators.In {
			key, _ := operands[0].AsLiteral().(types.String)
			within := expression.Path(withoutDefault(operands[1]))
			if len(within) == 2 && within[0] == "variables" {
				within = []string{anyMap}
			}
			tested[strings.Join(append(within, string(key)), ".")] = true
		}
	})
	return tested
}

// anyMap stands, in a tested path, for a variable, which may hold any of the object's maps.
const anyMap = "*"

// withoutDefault returns the `x` of `x.orValue(…)`, and any other part as it is.
func withoutDefault(part ast.Expr) ast.Expr {
	if expression.IsDefaulted(part) {
		return expression.Operands(part)[0]
	}
	return part
}
