package expression

import (
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/traits"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/report"
)

// failure follows an error, or a need for outside data, down to the part where it starts.
func (x explainer) failure(part ast.Expr, result outcome) report.Step {
	if result.err() == nil && result.need == "" {
		return x.whole(report.StepFailure, part, result)
	}
	for _, operand := range Operands(part) {
		if value := x.evaluate(operand); value.need != "" || result.need == "" && value.err() != nil {
			return x.step(operand, value)
		}
	}
	step := x.whole(report.StepFailure, part, result)
	switch lookup, isLookup := x.lookup(part); {
	case result.need != "":
		step.Kind = report.StepOutside
	case part.Kind() == ast.IdentKind:
		step.Text = x.quote(part) + " has no value here" + x.why(part)
	case isLookup:
		x.failedLookup(part, lookup, &step)
	default:
		x.failedCall(part, result, &step)
	}
	return step
}

// lookup also covers a key that is only known once it has been evaluated.
func (x explainer) lookup(part ast.Expr) (Lookup, bool) {
	lookup, ok := AsLookup(part)
	if !ok && Function(part) == operators.Index {
		var key types.String
		key, ok = x.evaluate(Operands(part)[1]).Val.(types.String)
		lookup.Key = string(key)
	}
	return lookup, ok
}

func (x explainer) failedLookup(part ast.Expr, lookup Lookup, step *report.Step) {
	step.Kind = report.StepKey
	step.Got = x.nearestValue(lookup.In)
	x.traceKey(lookup, step)
	key := x.Name(part)
	if part.Kind() == ast.CallKind {
		key = x.Extent(Operands(part)[1])
	}
	step.Want = report.Value{Text: lookup.Key, At: x.Range(key)}
	container := x.evaluate(lookup.In)
	if _, isMap := container.Val.(traits.Mapper); !isMap {
		step.Text = x.describe(lookup.In, container) + ", so it has no key " + report.Code(lookup.Key)
		return
	}
	step.Text = x.presence(lookup, false)
	if x.why(lookup.In) == "" {
		step.Notes = []report.Note{{
			Code: "cel-missing-key", At: step.Want.At,
			Text: "In CEL a missing key is an error, not an empty value. Test for it first with `has()` or `in`, or read it with `.?` and `orValue()`.",
		}}
	}
}

func (x explainer) failedCall(part ast.Expr, result outcome, step *report.Step) {
	if strings.HasPrefix(result.err().Error(), "no such overload") {
		typeNames := collect.Map(Operands(part), func(operand ast.Expr) string { return report.Code(x.evaluate(operand).Type().TypeName()) })
		step.Text = x.quote(part) + " fails: it cannot be done with " + report.Join(typeNames, "and")
	}
	if values := x.describeOperands(part, step); values != "" {
		step.Text = values + ", so " + step.Text
	}
}
