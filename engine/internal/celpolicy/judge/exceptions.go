package judge

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

// inForce is false for an exception that has expired. Scans and Kyverno's CLI do not look at that.
func (s *selection) inForce(e definition.Exception) bool {
	return !e.Refused && (s.Request.Background || s.AsCLI || !e.HasExpired(s.Now))
}

// ignores asks the controller that evaluates the policy for this request.
func (s *selection) ignores(e definition.Exception) *cluster.Ignored {
	switch {
	case s.Request.Background:
		return s.Gate.Ignores(e.Exception, cluster.Reports)
	case s.policy.Host == expression.Generating || s.policy.Targets() != nil:
		return s.Gate.Ignores(e.Exception, cluster.Background)
	}
	return s.Gate.Ignores(e.Exception, cluster.Admission)
}

func (s *selection) exceptionConditions(e definition.Exception) []definition.Condition {
	return definition.Conditions(e.Spec.Get("matchConditions"), s.policy.Scope)
}

// brokenException finds an exception that was installed and yet does not compile together with its
// policy. That takes the whole policy down.
func (s *selection) brokenException() *report.Step {
	for _, e := range s.exceptions {
		if !s.inForce(e) || s.ignores(e) != nil {
			continue
		}
		for _, condition := range s.exceptionConditions(e) {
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
func (s *selection) checkExceptions(in expression.Input) (*report.Step, *yamlnode.Node) {
	var steps []report.Step
	var images, values []*yamlnode.Node
	verdict, message := report.No, ""
	for _, e := range s.exceptions {
		step := s.checkException(e, in)
		if ignored := s.ignores(e); ignored != nil {
			step = s.Gate.Overrule(step, e.Exception, ignored, s.Explain)
		}
		if allowances := e.Allowances(); allowances != nil && step.Holds() {
			images = append(images, e.Spec.Get("images").Items()...)
			values = append(values, e.Spec.Get("allowedValues").Items()...)
			step.Verdict = report.No
			step.Want.At = allowances.HeadRange()
			step.Text = "the exception " + report.Code(e.Key()) + " matches, but with " + report.Code(allowances.Key().Str()) + " it leaves the policy running"
			step.Notes = []report.Note{{Code: "partial-exception", At: step.Want.At, Text: report.Sentence(step.Text) + " The policy's own expressions must read `exceptions` for it to have an effect."}}
		}
		// The first to cover the request or to fail decides.
		steps = append(steps, step)
		if verdict == report.No {
			verdict = step.Verdict
			message = step.Message
		}
	}
	allowed := yamlnode.Object("allowedImages", images, "allowedValues", values)
	if steps == nil {
		return nil, allowed
	}
	step := report.Any(report.StepExceptions, "an exception that names the policy must cover the request", report.Range{}, steps...)
	settle(&step, verdict)
	step.Message = message
	return &step, allowed
}

func (s *selection) checkException(e definition.Exception, in expression.Input) report.Step {
	title := "the exception " + report.Code(e.Key())
	list := e.Spec.Get("matchConditions")
	step := report.Step{Kind: report.StepException, Verdict: report.No, Want: e.Reference(s.policy).Located(e.Key())}
	switch {
	case e.Refused:
		step.Text = title + " is refused, so it covers nothing"
	case !s.inForce(e):
		step.Text = title + " expired at " + report.Code(e.Spec.Get("expiresAt").Str())
		step.Want.At = e.Spec.Get("expiresAt").Range()
	case list.Len() == 0:
		step.Verdict = report.Yes
		step.Text = title + " has no conditions, so it covers every request in every namespace"
	default:
		conditions := s.checkList(list, s.exceptionConditions(e), "", in)
		reasons := conditions.Reasons()
		step.Verdict = conditions.Verdict
		step.Children = conditions.Children
		step.Message = conditions.Message
		step.Text = title + exceptionPredicates[conditions.Verdict] + expression.Clauses(reasons)
		step.Want.At = reasons[0].Want.At
		step.Got = reasons[0].Got
	}
	return step
}

var exceptionPredicates = map[report.Verdict]string{
	report.Yes: " covers it, since ", report.No: " does not cover it, since ", report.Failed: " cannot be evaluated, since ",
	report.Unknown: " cannot be judged, since ",
}
