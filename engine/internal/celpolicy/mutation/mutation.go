// Package mutation runs the body of a MutatingPolicy, on the request's object or on its targets.
package mutation

import (
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

const label = "mutations"

// Run applies the mutations, as autogen has rewritten them for the chosen rule.
// Kyverno: handlePolicy in pkg/cel/policies/mpol/engine/engine.go.
func Run(s *rule.State, p *definition.Policy, chosen *definition.Rule, in expression.Input) rule.Effect {
	if s.Request.LacksObject {
		return effectOf(report.Step{Kind: report.StepMutation, Verdict: report.Unknown, Text: request.NotLogged("a mutation"), Want: report.Value{At: whole(p)}})
	}
	m := newMutator(s, p, in)
	if p.Targets() != nil && !s.Request.Background && !s.AsCLI {
		return m.mutateTargets()
	}
	before := in.Values["object"]
	m.start(m.input)
	m.readVariablesOf(chosen.Conditions())
	after, step := m.mutate(chosen, before)
	step.Notes = append(step.Notes, m.notes(chosen)...)
	effect := effectOf(step)
	switch {
	case after == before:
	case s.Request.Background:
		return notApplied(step)
	default:
		effect.Object = after
	}
	return effect
}

func whole(p *definition.Policy) report.Range { return p.Spec.Nearest("mutations").HeadRange() }

// effectOf reads the status from the step. Kyverno records a pass even if nothing changes.
func effectOf(step report.Step) rule.Effect {
	effect := rule.Effect{Status: report.StatusPass, Label: label, Step: step, Message: "success"}
	switch step.Verdict {
	case report.Unknown:
		effect.Status = report.StatusUnknown
		effect.Message = ""
	case report.Failed:
		effect.Status = report.StatusError
		effect.Message = "failed to evaluate policy: " + step.Cause()
	default:
	}
	return effect
}

// notApplied is what a scan makes of an object that the policy would change.
// Kyverno: ScanResource in pkg/controllers/report/utils/scanner.go.
func notApplied(step report.Step) rule.Effect {
	step.Verdict = report.No
	step.Text = "the scan finds an object that the policy has not changed yet: " + step.Text
	return rule.Effect{Status: report.StatusFail, Label: label, Step: step, Message: "mutation is not applied"}
}

func (m *mutator) notes(chosen *definition.Rule) (notes []report.Note) {
	p := m.policy
	if again := p.Spec.Get("reinvocationPolicy"); again.Str() == "IfNeeded" {
		notes = append(notes, report.Note{Code: "reinvocation-ignored", At: again.FieldRange(),
			Text: "Kyverno's webhook takes no notice of `reinvocationPolicy`: the policy runs once, and does not see what later mutations add."})
	}
	for _, mutation := range p.Mutations(chosen) {
		if mutation.IsJSONPatch && chosen.Template != "" {
			notes = append(notes, report.Note{Code: "autogen-json-patch", At: mutation.Node.HeadRange(),
				Text: "Autogen does not rewrite a `JSONPatch` or `variables`, so here they meet the " + report.Code(m.Request.Kind.Kind) +
					" itself and not its Pod template. `autogen.podControllers.controllers: []` keeps the policy to Pods."})
			break
		}
	}
	if existing := p.Switch("mutateExisting"); existing.BoolOr(false) {
		notes = append(notes, report.Note{Code: "mutate-existing", At: existing.FieldRange(),
			Text: "With `mutateExisting` and no `targetMatchConstraints`, Kyverno also changes the objects in the cluster that `matchConstraints` selects, " +
				"whatever `matchConditions` says: when the policy is installed, and after each request that it applies to. Those changes are not shown."})
	}
	return notes
}
