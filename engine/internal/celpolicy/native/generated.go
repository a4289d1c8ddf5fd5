package native

import (
	"cmp"
	"slices"
	"time"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Kyverno makes a native policy of a policy that asks for one, and from then on leaves that to the API server.
// Kyverno: handleVAPGeneration in pkg/controllers/admissionpolicygenerator/generate-vap.go.

// draft is a native policy as Kyverno offers it to the API server. Its nodes have the places of those
// that they are made from.
type draft struct {
	// source is the switch that asks for it.
	source                  *yamlnode.Node
	name                    string
	spec, actions, paramRef *yamlnode.Node
	// differences say where it does not do what is written.
	differences []report.Problem
}

func (d *draft) differs(at *yamlnode.Node, clause string) {
	if !at.IsNull() {
		d.differences = append(d.differences, warning(codeDiffers, at.HeadRange(), "The generated ValidatingAdmissionPolicy "+clause+"."))
	}
}

// submit returns the policy, or else why the API server refuses it or its binding.
func (d *draft) submit() (*installed, *report.Problem) {
	p := compile(policy.New(policy.NewNative(policy.NativeKind, d.name, d.spec)))
	b := binding{policy.New(policy.NewBinding(d.name, d.actions, d.paramRef))}
	if refusals := slices.Concat(p.refusals(), b.refusals()); len(refusals) > 0 {
		return nil, &refusals[0]
	}
	return &installed{compiled: p, bindings: []binding{b}, source: d.source}, nil
}

// translation submits the draft. Later returns the policy that takes its place at a given time, or nil.
func (d *draft) translation(later func(time.Time) *installed) rule.Translation {
	p, refusal := d.submit()
	if refusal != nil {
		return notGenerated(refusal.Or(d.source.FieldRange()), "the API server would refuse it ("+refusal.Finding+")")
	}
	at := func(now time.Time) *installed { return cmp.Or(later(now), p) }
	return rule.Translation{Problems: d.differences, Replace: func(r *rule.Rule) rule.Logic { return &replaced{own: *r, native: at} }}
}

func notGenerated(at report.Range, because string) rule.Translation {
	return rule.Translation{Problems: []report.Problem{warning(codeNotGenerated, at,
		"Kyverno generates no ValidatingAdmissionPolicy, because "+because+". It runs the policy itself, behind its webhook and its filters.")}}
}

// whyNotAsked finds what keeps Kyverno from even trying. The clause is empty if nothing does.
func whyNotAsked(p *policy.Policy, settings *cluster.Settings) string {
	if p.Namespace != "" {
		return "a " + p.Kind + " is namespaced"
	}
	if flag := settings.GeneratesNative(); !flag.IsOn() {
		return "it runs with " + flag.String()
	}
	return ""
}

// replaced is the logic of a rule whose policy has become a native one. As written, it is still the rule's own.
type replaced struct {
	own    rule.Rule
	native func(now time.Time) *installed
}

func (r *replaced) logic(s *rule.State) rule.Logic {
	if s.AsWritten {
		return r.own.Logic
	}
	return r.native(s.Now)
}

// isLeftOut is true of a rule from autogen, which the native policy does not have.
func (r *replaced) isLeftOut(s *rule.State) bool {
	return !s.AsWritten && r.own.Definition.Origin != nil
}

// Select implements rule.Logic.
func (r *replaced) Select(s *rule.State, earlier []rule.Finding, stages *rule.Stages) rule.Body {
	if !r.isLeftOut(s) {
		return r.logic(s).Select(s, earlier, stages)
	}
	var own rule.Stages
	r.own.Select(s, earlier, &own)
	stages.Require(report.StageMatch, own.Step(report.StageMatch), report.OutcomeNotMatched)
	stages.Forbid(report.StageExclude, own.Step(report.StageExclude), report.OutcomeExcluded)
	stages.Deliver(&report.Step{
		Kind: report.StepAutogen, Verdict: report.No, Want: report.Value{Text: "true", At: r.native(s.Now).source.FieldRange()},
		Text: "Kyverno leaves the policy to the ValidatingAdmissionPolicy that it generates, and that has no rules from autogen",
	}, nil, s.Request.Background)
	return nil
}

// Stakes implements rule.Logic.
func (r *replaced) Stakes(s *rule.State) rule.Stakes {
	if r.isLeftOut(s) {
		return rule.Stakes{}
	}
	return r.logic(s).Stakes(s)
}

// Warning implements rule.Logic.
func (r *replaced) Warning(f rule.Finding) string { return r.own.Warning(f) }

// Native implements rule.Bound.
func (r *replaced) Native(options rule.Options) (*policy.Policy, []*policy.Policy) {
	if options.AsWritten {
		return nil, nil
	}
	return r.native(options.Now).Native(options)
}

// Denial implements rule.Logic. The rule has a webhook to itself, so all the findings are of its policy.
func (r *replaced) Denial(s *rule.State, findings []rule.Finding) string {
	findings = slices.Clone(findings)
	for i, f := range findings {
		findings[i].Rule = &f.Rule.Logic.(*replaced).own
	}
	return r.logic(s).Denial(s, findings)
}
