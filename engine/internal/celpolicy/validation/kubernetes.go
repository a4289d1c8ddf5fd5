package validation

import (
	"cmp"
	"strings"

	"github.com/google/cel-go/common/types"

	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/report"
)

// longestMessage is the most bytes that Kubernetes takes from a messageExpression.
const longestMessage = 5 * 1024

// AsKubernetes runs the list as a ValidatingAdmissionPolicy and validate.cel do: every validation,
// then every messageExpression on the rest of their budget, then the annotations on a new one.
// Kubernetes: Validate in pkg/admission/plugin/policy/validating/validator.go.
func (v *Validator) AsKubernetes(in expression.Input) Result {
	v.start(in)
	r := v.checkAll()
	if v.run.Overspent() {
		return v.giveUp(r)
	}
	in.NoAuthorizer = true
	v.run.Continue(in.On(v.state))
	messages, stop := v.messages(&r)
	for i, validation := range v.list.Validations {
		step := &r.Step.Children[i]
		switch {
		case step.Verdict == report.Failed:
			v.findError(&r, i, Finding{Message: ErrorMessage(validation.Expression, step)})
		case stop != nil:
			v.findStop(&r, *stop)
		case step.Verdict == report.No:
			fallback := cmp.Or(strings.TrimSpace(validation.Message), "failed expression: "+strings.TrimSpace(validation.Text))
			r.find(i, Finding{Message: cmp.Or(messages[i], fallback), Reason: validation.Reason})
		case step.Verdict == report.Unknown:
			r.find(i, Finding{})
		}
	}
	v.start(in)
	for _, annotation := range v.list.Annotations {
		v.annotate(&r, annotation)
		if v.run.Overspent() {
			return v.giveUp(r)
		}
	}
	r.settle()
	return r
}

// ErrorMessage is Kubernetes' text for an expression whose step has failed.
func ErrorMessage(e *expression.Expression, step *report.Step) string {
	if !e.Compiles() {
		return "compilation error: " + e.Complaint()
	}
	return "expression '" + e.Text + "' resulted in error: " + step.Message
}

func (v *Validator) findError(r *Result, child int, f Finding) {
	if v.IgnoresErrors && r.Step.Children[child].Verdict == report.Failed {
		r.Step.Children[child].Text += "; under `failurePolicy: Ignore` that is passed over"
		return
	}
	r.find(child, f)
}

// giveUp drops all that was found, since the last child has spent the budget.
func (v *Validator) giveUp(r Result) Result {
	r.Findings = nil
	v.findError(&r, len(r.Step.Children)-1, Finding{Message: expression.OverBudget})
	r.settle()
	return r
}

// findStop records, once, that the messages have run into a limit.
func (v *Validator) findStop(r *Result, stop report.Step) {
	if len(r.Step.Children) == len(v.list.Validations) {
		v.findError(r, r.add(stop), Finding{Message: "failed messageExpression: " + expression.OverBudget})
	}
}

// messages returns "" where a validation has to fall back on its plain message. The step is set if
// they run into a limit together.
func (v *Validator) messages(r *Result) (messages []string, stop *report.Step) {
	messages = make([]string, len(v.list.Validations))
	for i, validation := range v.list.Validations {
		if validation.MessageExpression == nil {
			continue
		}
		value, failure := v.run.Value(validation.MessageExpression)
		if failure != nil && (v.run.Overspent() || failure.PastLimit) {
			return messages, new(expression.Titled(report.StepValidation, "the `messageExpression` of "+v.list.title(i), "", *failure))
		}
		text, _ := value.(types.String)
		messages[i] = strings.TrimSpace(string(text))
		why := ""
		switch {
		case failure != nil:
			why = whyNoMessage(failure)
		case messages[i] == "":
			why = "gives no text, so it does not give the message"
		case len(messages[i]) > longestMessage || strings.Contains(messages[i], "\n"):
			why = "gives more than one line or more than 5 KiB, which Kubernetes does not take as a message"
			messages[i] = ""
		}
		if step := &r.Step.Children[i]; why != "" && step.Verdict == report.No {
			noteFallback(step, validation.MessageExpression, why)
		}
	}
	return messages, nil
}

func (v *Validator) annotate(r *Result, annotation Annotation) {
	value, failure := v.run.Value(annotation.Expression)
	if failure != nil {
		child := r.add(expression.Titled(report.StepValidation, annotation.title(), "", *failure))
		if !v.run.Overspent() {
			v.findError(r, child, Finding{Message: ErrorMessage(annotation.Expression, failure), OfAnnotation: true})
		}
		return
	}
	if kind := value.Type(); kind != types.StringType && kind != types.NullType {
		r.find(r.add(annotation.noText(kind.TypeName())), Finding{OfAnnotation: true,
			Message: "valueExpression '" + annotation.Text + "' resulted in unsupported return type: " + kind.TypeName() + ". Return type must be either string or null."})
	}
}

func (a Annotation) noText(typeName string) report.Step {
	return report.Step{
		Kind: report.StepValidation, Verdict: report.Failed, Want: a.Node.Located(report.Shorten(a.Text)),
		Text: a.title() + " ends in an error: its value has the type " + report.Code(typeName) + ", and must be a string",
	}
}
