package judge

import (
	"strings"

	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/variables"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// evaluateTemplates takes each Pod template of a custom controller through the conditions and the
// body, until one ends in anything but a pass, a skip or an exception.
// Kyverno: evaluateExtracted in pkg/cel/policies/vpol/engine/engine.go.
func (s *selection) evaluateTemplates(whole expression.Input) evaluation {
	if s.policy.Host == expression.Mutating {
		return s.withoutTemplates(report.No, "Kyverno does not mutate the Pod templates of a custom controller")
	}
	pods := variables.Pods(whole)
	if len(pods) == 0 {
		none := s.withoutTemplates(report.Failed, "autogen finds no Pod template in the object's `spec`")
		none.conditions.Message = "error: extraction mode: no pod template found in " + s.Request.Kind.String()
		return none
	}
	var shown evaluation
	var effects []rule.Effect
	path := ""
	validate := s.validator()
	for _, pod := range pods {
		e := s.evaluateOn(pod.Input)
		if path == "" || templateRanks[e.outcome()] > templateRanks[shown.outcome()] {
			shown = e
			path = pod.Path
		}
		if e.outcome() == report.OutcomeApplies {
			effects = append(effects, s.atTemplate(validate(pod.Input.With("exceptions", s.allowed, "").On(s.State)), pod.Path))
		}
		if templateRanks[e.outcome()] == endsTemplates || effects != nil && effects[len(effects)-1].Status != report.StatusPass {
			break
		}
	}
	if effects != nil {
		s.validated = new(inTurn(effects, "each Pod template must pass"))
	}
	s.stages.Note("autogen-template", s.policy.ListedControllers().HeadRange(), "The policy sees a Pod that Kyverno makes from the template at "+report.Code(path)+".")
	return shown
}

const endsTemplates = 3

// Of the Pod templates in one object, the first with the highest rank gives the outcome.
var templateRanks = map[report.Outcome]int{
	report.OutcomeExcepted: 1, report.OutcomeApplies: 2, report.OutcomeError: endsTemplates, report.OutcomeUnknown: endsTemplates,
}

func (s *selection) withoutTemplates(verdict report.Verdict, text string) evaluation {
	return evaluation{conditions: &report.Step{
		Kind: report.StepTemplates, Verdict: verdict, Text: text, Want: report.Value{At: s.policy.ListedControllers().HeadRange()},
		Got: report.Value{At: s.Request.Subject().Nearest("spec").HeadRange()},
	}}
}

func (s *selection) atTemplate(effect rule.Effect, path string) rule.Effect {
	if cause, hasEnded := strings.CutPrefix(effect.Message, s.errorLead()); hasEnded && effect.Status == report.StatusError {
		effect.Message = s.errorLead() + "pod template at " + path + ": " + cause
	} else if effect.Message != "" {
		effect.Message += " (pod template at " + path + ")"
	}
	effect.Step = expression.Lead("for the Pod template at "+report.Code(path)+", ", effect.Step)
	return effect
}
