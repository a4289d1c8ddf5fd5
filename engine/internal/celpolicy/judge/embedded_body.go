package judge

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/validation"
	"whymatch/engine/internal/celpolicy/variables"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Kyverno runs a validate.cel rule with each parameter in turn: its celPreconditions, then its
// validations. The first that does not hold ends the rule.
// Kyverno: Process in pkg/engine/handlers/validation/validate_cel.go.

// embedded is one such rule on one request.
type embedded struct {
	*definition.Embedded
	state     *rule.State
	validator *validation.Validator
	// params is nil if the rule takes none.
	params *validation.Params
}

func newEmbedded(e *definition.Embedded, s *rule.State) embedded {
	run := embedded{Embedded: e, state: s, validator: validation.New(e.List, s)}
	if definition.HasParams(e.Rule) {
		reference := validation.ParamRef{Kind: e.CEL.Get("paramKind"), Ref: e.CEL.Get("paramRef"), Namespace: s.Request.ObjectNamespace().Str(), InKyverno: true}
		run.params = new(reference.Find(s))
	}
	return run
}

// Preconditions evaluates a rule's celPreconditions.
func Preconditions(e *definition.Embedded, s *rule.State) report.Step {
	run := newEmbedded(e, s)
	in := variables.Preconditions(s.Request)
	c := newChecklist(s, e.Node.Get("celPreconditions"), "", in)
	switch {
	case run.params == nil:
		return run.check(c)
	case run.params.Step.Verdict == report.Unknown:
		return run.checkWithoutParams(c)
	case len(run.params.Objects) == 0:
		return report.Step{
			Kind: report.StepCELConditions, Verdict: report.NotRun, Want: report.Value{At: c.list.HeadRange()},
			Text: "the `celPreconditions` are not evaluated, since there are no parameters to run them with",
		}
	}
	var step report.Step
	for i, object := range run.params.Objects {
		c.run.Restart(in.With("params", object, "").On(s), expression.ConditionBudget)
		c.steps = nil
		c.where = " with " + validation.ParamTitle(object)
		step = run.check(c)
		if !step.Holds() || i == len(run.params.Objects)-1 || run.validate(object).Status != report.StatusPass {
			break
		}
	}
	return step
}

func (e embedded) check(c *checklist) report.Step {
	var errors []string
	for _, condition := range e.Preconditions {
		step := c.run.Check(condition.Expression)
		if message := validation.ErrorMessage(condition.Expression, &step); step.Verdict == report.Failed && !slices.Contains(errors, message) {
			errors = append(errors, message)
		}
		c.add(condition, step)
	}
	step := c.step()
	switch {
	case c.run.Overspent():
		step.Message = expression.OverBudget
	case len(errors) > 1:
		step.Message = "[" + strings.Join(errors, ", ") + "]"
	case len(errors) == 1:
		step.Message = errors[0]
	}
	return step
}

func (e embedded) checkWithoutParams(c *checklist) report.Step {
	needsParams := false
	for _, condition := range e.Preconditions {
		if !condition.Reaches("params") {
			c.add(condition, c.run.Check(condition.Expression))
			continue
		}
		needsParams = true
		c.add(condition, e.params.Step)
	}
	step := c.step()
	if needsParams && c.has(report.No) { // whatever the params are
		settle(&step, report.No)
	}
	return step
}

// Validations runs the body of a validate.cel rule whose preconditions have held.
func Validations(e *definition.Embedded, s *rule.State) rule.Effect {
	run := newEmbedded(e, s)
	if run.params == nil {
		return run.validate(nil)
	}
	found := run.params.Step
	switch {
	case found.Verdict == report.Unknown:
		return rule.Effect{Status: report.StatusUnknown, Label: "cel", Step: found}
	case found.Verdict == report.Failed:
		return rule.Effect{Status: report.StatusError, Label: "cel", Step: found, Message: "error in parameterized resource: " + found.Message}
	case len(run.params.Objects) == 0:
		return rule.Effect{Status: report.StatusPass, Label: "cel", Step: found}
	}
	var effects []rule.Effect
	for _, object := range run.params.Objects {
		effect := run.validate(object)
		effect.Step = expression.Lead("with "+validation.ParamTitle(object)+", ", effect.Step)
		effects = append(effects, effect)
		if effect.Status != report.StatusPass {
			break
		}
	}
	effect := inTurn(effects, "the validations must hold with each parameter")
	effect.Step.Children = slices.Insert(effect.Step.Children, 0, found)
	return effect
}

func (e embedded) validate(params *yamlnode.Node) rule.Effect {
	result := e.validator.AsKubernetes(variables.Validations(e.state.Request).With("params", params, ""))
	effect := result.Effect("cel")
	if effect.Status == report.StatusError {
		effect.Status = report.StatusFail
		appendToReasons(&effect.Step, "; in `validate.cel` an error counts as a violation")
	}
	return effect
}
