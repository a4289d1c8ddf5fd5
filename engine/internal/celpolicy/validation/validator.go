package validation

import (
	"slices"
	"strconv"

	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Validator runs one list for one request, on any number of inputs. They share whymatch's limit on work.
type Validator struct {
	// IgnoresErrors is a native policy's `failurePolicy: Ignore`: an expression that fails has no finding.
	IgnoresErrors bool

	list  *List
	state *rule.State
	run   *expression.Run
}

// New prepares a list for a request.
func New(list *List, s *rule.State) *Validator {
	return &Validator{list: list, state: s}
}

// Result is what the list makes of one input.
type Result struct {
	// Step has the verdict of the first finding, or holds. It has a child for every validation.
	Step report.Step
	// Findings are in the order in which a cluster comes to them.
	Findings []Finding
}

// Finding is a validation that does not hold, or an expression that fails or cannot be judged.
type Finding struct {
	// Status is fail, error or unknown.
	Status report.Status
	// Message is the cluster's text, and Reason is the `reason` of a validation that does not hold.
	Message, Reason string
	// OfAnnotation is set for an entry of auditAnnotations.
	OfAnnotation bool

	// child counts the children of the result's step.
	child int
}

// Effect is that of the first finding, with the cluster's message.
func (r *Result) Effect(label string) rule.Effect {
	return rule.Effect{Status: r.First().Status, Label: label, Step: r.Step, Message: r.First().Message}
}

// First returns the first finding. With none, its status is pass.
func (r *Result) First() Finding {
	if len(r.Findings) == 0 {
		return Finding{Status: report.StatusPass}
	}
	return r.Findings[0]
}

// Statuses gives the status for each verdict of a check that does not hold.
var Statuses = map[report.Verdict]report.Status{report.No: report.StatusFail, report.Failed: report.StatusError, report.Unknown: report.StatusUnknown}

// find records a finding about a child, which has its status.
func (r *Result) find(child int, f Finding) {
	f.Status = Statuses[r.Step.Children[child].Verdict]
	f.child = child
	r.Findings = append(r.Findings, f)
}

// add appends a child, and returns its index.
func (r *Result) add(step report.Step) int {
	r.Step.Children = append(r.Step.Children, step)
	return len(r.Step.Children) - 1
}

func (v *Validator) start(in expression.Input) {
	if v.run == nil {
		v.run = expression.NewRun(in.On(v.state))
	}
	v.run.Restart(in.On(v.state), expression.ValidationBudget)
}

// checkAll goes on past a validation that does not hold, so that every one of them is shown.
func (v *Validator) checkAll() (r Result) {
	r.Step = report.Step{Kind: report.StepValidations, Group: true, Text: "every validation must hold", Want: report.Value{At: v.list.Node.HeadRange()}}
	for i, validation := range v.list.Validations {
		step := expression.Titled(report.StepValidation, v.list.title(i), "", v.run.Check(validation.Expression))
		if v.state.SeeksChanges && !step.PastLimit {
			step.Changes = v.run.Changes(validation.Expression, report.Is(!step.Holds()))
		}
		r.add(step)
		if v.run.Overspent() {
			break
		}
	}
	return r
}

// settle gives the step the verdict of the first finding. Later ones of its kind are reasons too.
func (r *Result) settle() {
	step := &r.Step
	if len(r.Findings) == 0 {
		r.pass()
		return
	}
	first := r.Findings[0]
	step.Verdict = step.Children[first.child].Verdict
	for _, f := range r.Findings {
		child := &step.Children[f.child]
		child.Decisive = f.Status == first.Status
		if first.Status == report.StatusUnknown && f.Status == report.StatusFail && step.Notes == nil {
			step.Notes = []report.Note{{Code: "cel-fails-anyway", At: child.Want.At, Text: "Whatever a cluster finds there, the object does not pass: " + child.Text + "."}}
		}
	}
}

func (r *Result) pass() {
	step := &r.Step
	step.Verdict = report.Yes
	for i := range step.Children {
		step.Children[i].Decisive = true
	}
	isIgnored := func(child report.Step) bool { return !child.Holds() }
	switch count := len(step.Children); {
	case count == 0:
		step.Text = "there is no validation"
	case slices.ContainsFunc(step.Children, isIgnored):
		for i, child := range step.Children {
			step.Children[i].Decisive = isIgnored(child)
		}
	case count == 2:
		step.Group = false
		step.Text = "both validations hold"
	case count > 2:
		step.Group = false
		step.Text = "all " + strconv.Itoa(count) + " validations hold"
	}
}

// noteFallback says why a messageExpression does not give the message.
func noteFallback(step *report.Step, e *expression.Expression, clause string) {
	step.Notes = append(slices.Clip(step.Notes), report.Note{Code: "cel-message-fallback", At: e.Node.Range(), Text: "The `messageExpression` " + clause + "."})
}

// whyNoMessage goes on from "The `messageExpression`".
func whyNoMessage(failure *report.Step) string {
	if failure.Verdict == report.Unknown {
		return "cannot be judged, so a cluster may give another message: " + expression.Clauses(failure.Reasons())
	}
	return "fails, so it does not give the message: " + expression.Clauses(failure.Reasons())
}
