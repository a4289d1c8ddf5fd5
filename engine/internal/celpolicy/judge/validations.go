package judge

import (
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/validation"
	"whymatch/engine/internal/celpolicy/verification"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// validator returns the body of one of the two validating kinds. All its runs share one limit on work.
func (s *selection) validator() func(expression.Input) rule.Effect {
	if s.policy.Host == expression.ImageValidating {
		check := verification.New(s.State, s.policy, s.chosen)
		return func(in expression.Input) rule.Effect { return s.withErrorLead(check.Run(in)) }
	}
	validator := validation.New(s.chosen.Body().List, s.State)
	return func(in expression.Input) rule.Effect {
		in.Variables = true
		result := validator.AsKyverno(in)
		effect := result.Effect("validations")
		// Kyverno: handlePolicy in pkg/cel/policies/vpol/engine/engine.go.
		if hasPassed := result.First().OfAnnotation && len(result.Findings) == 1; effect.Status == report.StatusError && !hasPassed {
			effect.Message = "error: " + effect.Message
			return effect
		}
		return s.withErrorLead(effect)
	}
}

func (s *selection) withErrorLead(effect rule.Effect) rule.Effect {
	if effect.Status == report.StatusError {
		effect.Message = s.errorLead() + effect.Message
	}
	return effect
}

// errorLead is what Kyverno puts before an error that has ended the evaluation of the policy.
func (s *selection) errorLead() string {
	if s.policy.Host == expression.Validating {
		return "failed to load context: "
	}
	return "failed to evaluate policy: "
}

// inTurn joins the runs of one body, of which all but the last have passed.
func inTurn(effects []rule.Effect, text string) rule.Effect {
	last := effects[len(effects)-1]
	if len(effects) == 1 {
		return last
	}
	steps := make([]report.Step, len(effects))
	for i, effect := range effects {
		steps[i] = effect.Step
	}
	last.Step = report.All(report.StepValidations, text, last.Step.Want.At, steps...)
	return last
}
