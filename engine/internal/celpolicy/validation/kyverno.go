package validation

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/report"
)

// AsKyverno runs the list as a ValidatingPolicy does. Only the first finding counts: Kyverno stops
// there, and evaluates the annotations unless that is an error. An error's message is cel-go's.
// Kyverno: evaluateWithData in pkg/cel/policies/vpol/compiler/policy.go.
func (v *Validator) AsKyverno(in expression.Input) Result {
	v.start(in)
	r := v.checkAll()
	for i, step := range r.Step.Children {
		if !step.Holds() {
			r.find(i, Finding{Message: step.Message})
		}
	}
	first := r.First()
	if first.Status == report.StatusFail {
		r.Findings[0].Message = v.message(first.child, &r.Step.Children[first.child])
	}
	if first.Status == report.StatusFail || first.Status == report.StatusPass {
		v.findBrokenAnnotation(&r)
	}
	r.settle()
	return r
}

func (v *Validator) message(i int, step *report.Step) string {
	validation := v.list.Validations[i]
	message := validation.Message
	if e := validation.MessageExpression; e != nil {
		value, failure := v.run.Value(e)
		text, isText := value.(types.String)
		switch {
		case isText:
			message = string(text)
		case failure == nil:
			message = "failed to convert message expression to string: " + conversionError(value)
		case failure.Verdict == report.Failed:
			message = "failed to evaluate message expression: " + failure.Message
		}
		if failure != nil {
			noteFallback(step, e, whyNoMessage(failure))
		}
	}
	return cmp.Or(message, "CEL expression validation failed at index "+strconv.Itoa(i))
}

// findBrokenAnnotation puts its finding first, because its error replaces the result.
func (v *Validator) findBrokenAnnotation(r *Result) {
	for i, annotation := range v.list.Annotations {
		if slices.ContainsFunc(v.list.Annotations[i+1:], func(later Annotation) bool { return later.Key == annotation.Key }) {
			continue
		}
		var step report.Step
		value, failure := v.run.Value(annotation.Expression)
		switch {
		case failure != nil:
			step = expression.Titled(report.StepValidation, annotation.title(), "", *failure)
			step.Message = "failed to evaluate auditAnnotation '" + annotation.Key + "': " + failure.Message
		case value.Type() != types.StringType:
			step = annotation.noText(value.Type().TypeName())
			step.Message = "failed to convert auditAnnotation '" + annotation.Key + "' expression: " + conversionError(value)
		default:
			continue
		}
		others := r.Findings
		r.Findings = nil
		r.find(r.add(step), Finding{Message: step.Message, OfAnnotation: true})
		r.Findings = append(r.Findings, others...)
		return
	}
}

func conversionError(value ref.Val) string {
	if _, err := value.ConvertToNative(reflect.TypeFor[string]()); err != nil {
		return err.Error()
	}
	return "it is no string"
}
