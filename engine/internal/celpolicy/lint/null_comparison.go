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

var nullTest = check{Code: "cel-null-test", Run: findNullTest}

// `oldObject == null` means what it says only to the API server.
func findNullTest(p *pass) {
	p.visit(func(condition definition.Condition, part ast.Expr) {
		operator := expression.Function(part)
		operands := expression.Operands(part)
		if operator != operators.Equals && operator != operators.NotEquals || operands[1].AsLiteral() != types.NullValue {
			return
		}
		name := operands[0].AsIdent()
		operation := expression.AbsentOn[name]
		if !p.NeverNull || !slices.Contains(p.Operations, operation) {
			return
		}
		span := condition.Extent(part)
		test := "request.operation " + strings.Trim(operator, "_") + " '" + operation + "'"
		p.Warn(condition.Range(span), "Inside Kyverno `%s` is never null, not even on a %s, so this test always gives the same answer there. Write %s.", name, operation, report.Code(test)).
			Fix("Test", "the operation", condition.Replace(span, test))
	})
}
