package native

import (
	"slices"
	"strings"

	"whymatch/engine/internal/celpolicy/validation"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// verdict is all that a policy makes of one state of a request.
type verdict struct {
	selection
	sent *report.Step
	// trials is empty unless the request gets to them.
	trials   []*trial
	findings []finding
}

// finding is one that a trial has made, with what it does to the request.
type finding struct {
	validation.Finding
	trial       *trial
	consequence rule.Consequence
	ground      rule.Ground
}

// judge works out the verdict once, since the stakes depend on which bindings the object fails.
func (p *installed) judge(s *rule.State) *verdict {
	verdicts := rule.Cached(&s.Cache, func() map[*installed]*verdict { return map[*installed]*verdict{} })
	if known := verdicts[p]; known != nil {
		return known
	}
	v := &verdict{selection: p.selection(s, p.bindingsFor(s)), sent: p.sent(s)}
	verdicts[p] = v
	if !v.sent.Holds() || !v.match.Holds() || v.exclude != nil && v.exclude.Holds() {
		return v
	}
	if s.AsCLI {
		v.tryInCLI(p.compiled, s)
		return v
	}
	v.trials = p.run(s, v.taking)
	for _, t := range v.trials {
		v.label(t)
		for _, found := range t.findings {
			f := finding{Finding: found, trial: t}
			if !s.Request.Background {
				f.consequence, f.ground = p.weigh(found, t)
			}
			v.findings = append(v.findings, f)
		}
	}
	return v
}

// label says which trial a reason is of, where there are several or it has a parameter.
func (v *verdict) label(t *trial) {
	var phrases []string
	if len(v.taking) > 1 {
		phrases = append(phrases, "for "+t.binding.title())
	}
	if t.param != nil {
		phrases = append(phrases, "with "+validation.ParamTitle(t.param))
	}
	if phrases != nil {
		lead(t.last(), strings.Join(phrases, " "))
	}
}

// weigh gives an unknown finding the gravest consequence that can come of it.
func (p *installed) weigh(f validation.Finding, t *trial) (rule.Consequence, rule.Ground) {
	lacksParams := t.validations == nil && t.conditions == nil
	mayLackParams := lacksParams && t.binding.Spec.Get("paramRef", "parameterNotFoundAction").Str() == "Deny"
	switch {
	case p.ignoresErrors() && f.Status == report.StatusError:
		return p.ofIgnored()
	case p.ignoresErrors():
	case f.OfAnnotation, mayLackParams, lacksParams && f.Status == report.StatusError:
		return rule.Blocks, rule.Ground{At: p.failurePolicy().FieldRange(),
			Clause: "under `failurePolicy: Fail`, an error in the parameters or in an audit annotation does so whatever `validationActions` says"}
	}
	return p.ofViolation(t.binding)
}

func (p *installed) ofIgnored() (rule.Consequence, rule.Ground) {
	return rule.Reported, rule.Ground{Clause: "the policy has `failurePolicy: Ignore`", At: p.failurePolicy().FieldRange()}
}

func (p *installed) ofViolation(b binding) (rule.Consequence, rule.Ground) {
	title := b.title()
	if p.source != nil {
		title = "the generated binding"
	}
	return b.consequence(), rule.Ground{Clause: title + " has " + report.Code("validationActions: "+report.List(b.actions().Strings())), At: b.actions().FieldRange()}
}

// deciding returns the finding that gives the result its status, or nil: the first of the gravest.
func (v *verdict) deciding() *finding {
	if len(v.findings) == 0 {
		return nil
	}
	return new(slices.MaxFunc(v.findings, func(a, b finding) int { return a.weight() - b.weight() }))
}

// weight prefers, for one consequence, what is known to what is not. An error that does nothing counts least.
func (f finding) weight() int {
	weight := 3 * int(f.consequence)
	switch {
	case f.Status == report.StatusUnknown:
		return weight + 1
	case f.Status == report.StatusError && f.consequence == rule.Reported:
		return weight
	}
	return weight + 2
}

// telling returns the trial that the stages show: the deciding one, or else the one that got furthest.
func (v *verdict) telling() *trial {
	if f := v.deciding(); f != nil {
		return f.trial
	}
	if i := slices.IndexFunc(v.trials, func(t *trial) bool { return t.validations != nil }); i >= 0 {
		return v.trials[i]
	}
	return v.trials[max(0, slices.IndexFunc(v.trials, (*trial).isSkipped))]
}

// effect is the body's, for a request that no condition has stopped.
func (v *verdict) effect() rule.Effect {
	effect := rule.Effect{Status: report.StatusPass, Label: "validations", Step: *v.telling().last()}
	if f := v.deciding(); f != nil {
		effect.Status = f.Status
		effect.Message = f.Message
	} else if v.telling().validations == nil {
		effect.Status = report.StatusSkip
	}
	if len(v.trials) > 1 || v.trials[0].param != nil {
		effect.Step = v.allTrials()
	}
	return effect
}

const mostTrialsShown = 12

// allTrials has a child for each of the first trials and the deciding one, after that for its parameters.
// The reasons are those of the deciding trial, or of all if none has a finding.
func (v *verdict) allTrials() report.Step {
	telling := v.telling()
	step := report.Step{Kind: report.StepValidations, Verdict: telling.last().Verdict, Group: true, Text: "it must pass for every binding and each of its parameters"}
	var params *report.Step
	omitted := 0
	for i, t := range v.trials {
		if i >= mostTrialsShown && t != telling {
			omitted++
			continue
		}
		if t.param != nil && t.params != params {
			params = t.params
			step.Children = append(step.Children, *params)
		}
		child := *t.last()
		child.Decisive = t == telling || len(v.findings) == 0 && t.validations != nil
		if t.isSkipped() {
			child = report.Step{Kind: report.StepCELConditions, Verdict: report.NotRun, Want: child.Want, Text: child.Reasons()[0].Text + ", so nothing is checked"}
		}
		step.Children = append(step.Children, child)
	}
	if omitted > 0 {
		step.Children = append(step.Children, report.NotShown("runs", omitted))
	}
	return step
}
