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

func (c Conditions) absentObjects() (problems []report.Problem) {
	chains := c.chains()
	for _, name := range []string{"object", "oldObject"} {
		guards := func(read chain) bool {
			return read.upTo(len(read.path)-1) == "request.operation" || read.path[0] == name && read.safeFrom == 1
		}
		first := slices.IndexFunc(chains, func(read chain) bool { return read.path[0] == name })
		if first >= 0 && slices.Contains(c.Operations, expression.AbsentOn[name]) && !slices.ContainsFunc(chains, guards) {
			problems = append(problems, c.absentObject(chains[first], expression.AbsentOn[name]))
		}
	}
	return problems
}

func (c Conditions) absentObject(read chain, operation string) report.Problem {
	name, other := read.path[0], map[string]string{"object": "oldObject", "oldObject": "object"}[read.path[0]]
	at := read.in.Extent(read.parts[0])
	problem := warning(codeAbsentObject, read.in.Range(at), "A "+operation+" has no "+report.Code(name)+", so this condition fails on every "+
		operation+" that is selected. Read "+report.Code(other)+" there, or test `request.operation` first.")
	if len(c.Operations) == 1 {
		return problem.WithFix("Read", report.Code(other), read.in.Replace(at, other)...)
	}
	whole := read.in.Extent(read.in.Root())
	guarded := func(guard string) []report.Edit {
		return read.in.Replace(whole, guard+" ("+read.in.Text[whole.From:whole.To]+")")
	}
	return problem.
		WithFix("Skip", "every "+operation, guarded("request.operation != '"+operation+"' &&")...).
		WithFix("Select", "every "+operation, guarded("request.operation == '"+operation+"' ||")...)
}

// nullTests finds `oldObject == null`, which means what it says only to the API server.
func (c Conditions) nullTests() (problems []report.Problem) {
	c.visit(func(condition definition.Condition, part ast.Expr) {
		operator, operands := expression.Function(part), expression.Operands(part)
		if operator != operators.Equals && operator != operators.NotEquals || operands[1].AsLiteral() != types.NullValue {
			return
		}
		name := operands[0].AsIdent()
		if !c.NeverNull || !slices.Contains(c.Operations, expression.AbsentOn[name]) {
			return
		}
		span, test := condition.Extent(part), "request.operation "+strings.Trim(operator, "_")+" '"+expression.AbsentOn[name]+"'"
		problems = append(problems, warning(codeNullTest, condition.Range(span),
			"Inside Kyverno "+report.Code(name)+" is never null, not even on a "+expression.AbsentOn[name]+", so this test always gives the same answer there. Write "+
				report.Code(test)+".").WithFix("Test", "the operation", condition.Replace(span, test)...))
	})
	return problems
}
