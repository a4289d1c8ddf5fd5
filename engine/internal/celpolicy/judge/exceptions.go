package judge

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

const stepException = "exception"

// inForce is false for an exception that has expired. Scans do not look at that.
func (j *judgement) inForce(e definition.Exception) bool {
	return !e.Refused && (j.request.Background || !e.HasExpired(j.now))
}

// ignores asks the controller that evaluates the policy for this request.
func (j *judgement) ignores(e definition.Exception) *cluster.Ignored {
	switch {
	case j.request.Background:
		return j.gate.Ignores(e.Exception, cluster.Reports)
	case j.policy.Host == expression.Generating || j.policy.Targets() != nil:
		return j.gate.Ignores(e.Exception, cluster.Background)
	}
	return j.gate.Ignores(e.Exception, cluster.Admission)
}

func (j *judgement) exceptionConditions(e definition.Exception) []definition.Condition {
	return definition.Conditions(e.Spec.Get("matchConditions"), j.policy.Scope)
}

// brokenException finds an exception that was installed and yet does not compile together with its
// policy. That takes the whole policy down.
func (j *judgement) brokenException() *report.Step {
	for _, e := range j.exceptions {
		if !j.inForce(e) || j.ignores(e) != nil {
			continue
		}
		for _, condition := range j.exceptionConditions(e) {
			if !condition.Compiles() {
				step := expression.NewRun(expression.Input{}).Check(condition.Expression)
				step.Text = "Kyverno compiles the exception " + report.Code(e.Key()) + " together with the policy, and there " + step.Text
				return &step
			}
		}
	}
	return nil
}

// checkExceptions also returns the variable `exceptions`: what the matching ones allow.
func (j *judgement) checkExceptions(in expression.Input) (*report.Step, *yamlnode.Node) {
	var steps []report.Step
	var images, values []*yamlnode.Node
	verdict := report.No
	for _, e := range j.exceptions {
		step := j.checkException(e, in)
		if ignored := j.ignores(e); ignored != nil {
			step = j.gate.Overrule(step, e.Exception, ignored, j.trail.Explain)
		}
		if allowances := e.Allowances(); allowances != nil && step.Holds() {
			images, values = append(images, e.Spec.Get("images").Items()...), append(values, e.Spec.Get("allowedValues").Items()...)
			step.Verdict, step.Want.At = report.No, allowances.HeadRange()
			step.Text = "the exception " + report.Code(e.Key()) + " matches, but with " + report.Code(allowances.Key().Str()) + " it leaves the policy running"
			step.Notes = []report.Note{{Code: "partial-exception", At: step.Want.At, Text: report.Sentence(step.Text) + " The policy's own expressions must read `exceptions` for it to have an effect."}}
		}
		// The first to cover the request or to fail decides.
		if steps = append(steps, step); verdict == report.No {
			verdict = step.Verdict
		}
	}
	allowed := yamlnode.Object("allowedImages", images, "allowedValues", values)
	if steps == nil {
		return nil, allowed
	}
	step := report.Any("exceptions", "an exception that names the policy must cover the request", report.Range{}, steps...)
	settle(&step, verdict)
	return &step, allowed
}

func (j *judgement) checkException(e definition.Exception, in expression.Input) report.Step {
	title, list := "the exception "+report.Code(e.Key()), e.Spec.Get("matchConditions")
	step := report.Step{Kind: stepException, Verdict: report.No, Want: e.Reference(j.policy).Located(e.Key())}
	switch {
	case e.Refused:
		step.Text = title + " is refused, so it covers nothing"
	case !j.inForce(e):
		step.Text, step.Want.At = title+" expired at "+report.Code(e.Spec.Get("expiresAt").Str()), e.Spec.Get("expiresAt").Range()
	case list.Len() == 0:
		step.Verdict, step.Text = report.Yes, title+" has no conditions, so it covers every request in every namespace"
	default:
		conditions := j.checkList(list, j.exceptionConditions(e), "", in)
		reasons := conditions.Reasons()
		step.Verdict, step.Children, step.Text = conditions.Verdict, conditions.Children, title+exceptionPredicates[conditions.Verdict]+clauses(reasons)
		step.Want.At, step.Got = reasons[0].Want.At, reasons[0].Got
	}
	return step
}

var exceptionPredicates = map[report.Verdict]string{
	report.Yes: " covers it, since ", report.No: " does not cover it, since ", report.Failed: " cannot be evaluated, since ",
	report.Unknown: " cannot be judged, since ",
}
