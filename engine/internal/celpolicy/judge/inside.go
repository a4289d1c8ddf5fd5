package judge

import (
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/variables"
	"whymatch/engine/report"
)

// evaluation is what Kyverno finds for a request that reaches a policy. A step is nil if there is
// nothing to check, or if the other has already decided.
type evaluation struct {
	conditions, exceptions *report.Step
	// images is set if an ImageValidatingPolicy cannot list them.
	images *report.Step
}

func (e evaluation) outcome() report.Outcome {
	for _, verdict := range []struct {
		step    *report.Step
		stops   report.Verdict
		outcome report.Outcome
	}{{e.exceptions, report.Yes, report.OutcomeExcepted}, {e.conditions, report.No, report.OutcomeSkipped}, {step: e.images}} {
		switch step := verdict.step; {
		case step == nil:
		case step.Verdict == verdict.stops:
			return verdict.outcome
		case step.Verdict == report.Unknown:
			return report.OutcomeUnknown
		case step.Verdict == report.Failed:
			return report.OutcomeError
		}
	}
	return report.OutcomeApplies
}

func (s *selection) evaluate() evaluation {
	in := variables.Policy(s.Request, s.policy.Host)
	if call := s.httpCall(); call != nil && !s.AsCLI {
		return evaluation{conditions: call}
	}
	if s.chosen.Extracts {
		return s.evaluateTemplates(in)
	}
	return s.evaluateOn(in)
}

func (s *selection) evaluateOn(in expression.Input) (e evaluation) {
	if s.policy.Host == expression.ImageValidating {
		e.conditions = s.checkConditions(in)
		if e.outcome() == report.OutcomeApplies {
			e.exceptions, _ = s.checkExceptions(in)
		}
		if e.outcome() == report.OutcomeApplies {
			e.images = s.unlistedImages(in)
		}
		return e
	}
	e.exceptions, s.allowed = s.checkExceptions(in)
	if e.outcome() == report.OutcomeApplies {
		in.Values["exceptions"] = s.allowed
		e.conditions = s.checkConditions(in)
	}
	return e
}

func (s *selection) checkConditions(in expression.Input) *report.Step {
	if len(s.chosen.Conditions()) == 0 {
		return nil
	}
	return new(s.checkList(s.policy.Spec.Get("matchConditions"), s.chosen.Conditions(), inKyverno, in))
}

// Inside Kyverno, only the two validating kinds look at failurePolicy.
func (s *selection) checkList(list *yamlnode.Node, conditions []definition.Condition, where string, in expression.Input) report.Step {
	c := newChecklist(s.State, list, where, in)
	c.checkUntilFalse(conditions)
	step := c.step()
	if step.Verdict == report.Failed {
		step.Message = s.errorLead() + strings.Join(c.errors(), "; ")
	}
	if s.ignoresFailures() && s.validates() {
		return ignoringFailure(step, underIgnore)
	}
	return step
}

// httpCall finds a condition that could call out. Where it goes can depend on the cluster's network
// settings before the call is even made, so the answer is unknown whether or not it is reached.
func (s *selection) httpCall() *report.Step {
	var expressions []*expression.Expression
	for _, condition := range s.chosen.Conditions() {
		expressions = append(expressions, condition.Expression)
		if strings.Contains(condition.Text, "variables") {
			expressions = append(expressions, s.policy.Variables...)
		}
	}
	for _, e := range expressions {
		if mention := definition.Detected(e, "http"); mention != nil {
			return &report.Step{
				Kind: report.StepCELCondition, Verdict: report.Unknown, Want: report.Value{Text: "http", At: e.Range(e.Extent(mention))},
				Text: "the conditions use `http`, and only a real call can say what that returns",
			}
		}
	}
	return nil
}
