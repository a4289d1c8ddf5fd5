package native

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// FromCELPolicy says what comes of an accepted CEL policy's wish for a native one, if it has that wish.
func FromCELPolicy(p *definition.Policy, all []definition.Exception, settings *cluster.Settings) rule.Translation {
	if asks := p.Spec.Get("autogen", "mutatingAdmissionPolicy", "enabled"); asks.BoolOr(false) {
		return rule.Translation{Problems: []report.Problem{warning(codeNotGenerated, asks.FieldRange(),
			"Kubernetes 1.34 has no MutatingAdmissionPolicy unless its feature gate is turned on, so Kyverno generates none. It runs the policy itself, and so it is judged here.")}}
	}
	asks := p.Spec.Get("autogen", "validatingAdmissionPolicy", "enabled")
	if !asks.BoolOr(false) || p.Host != expression.Validating {
		return rule.Translation{}
	}
	if because := whyNotAsked(p.Policy, settings); because != "" {
		return notGenerated(asks.FieldRange(), because)
	}
	// The generator reads every exception with the policy's name, even where Kyverno ignores exceptions.
	exceptions := slices.DeleteFunc(slices.Clone(all), func(e definition.Exception) bool {
		isOwn := func(reference *yamlnode.Node) bool { return reference.Get("name").Str() == p.Name }
		return e.Refused || !slices.ContainsFunc(e.Spec.Get("policyRefs").Items(), isOwn)
	})
	byNumber := map[int]*installed{len(exceptions): nil}
	withoutExpired := func(now time.Time) *installed {
		left := slices.DeleteFunc(slices.Clone(exceptions), func(e definition.Exception) bool { return e.HasExpired(now) })
		if _, isKnown := byNumber[len(left)]; !isKnown {
			byNumber[len(left)], _ = draftOfValidating(p, asks, left).submit()
		}
		return byNumber[len(left)]
	}
	return draftOfValidating(p, asks, exceptions).translation(withoutExpired)
}

// allowances are the lists of an exception, with the variables that they become.
var allowances = [][2]string{{"images", "allowedImages"}, {"allowedValues", "allowedValues"}}

// Kyverno: BuildValidatingAdmissionPolicy in pkg/admissionpolicy/builder.go.
func draftOfValidating(p *definition.Policy, asks *yamlnode.Node, exceptions []definition.Exception) *draft {
	d := &draft{source: asks, name: "vpol-" + p.Name, actions: p.Spec.Get("validationActions")}
	if d.actions.Len() == 0 {
		d.actions = yamlnode.From([]string{"Deny"})
	}
	conditions := slices.Clone(p.Spec.Get("matchConditions").Items())
	variables := slices.Clone(p.Spec.Get("variables").Items())
	for _, e := range exceptions {
		own := e.Spec.Get("matchConditions")
		conditions = append(conditions, own.MapItems(negated).Items()...)
		variables = append(variables, allowedBy(e)...)
		if own.Len() > 1 {
			d.differs(own, "turns each of these conditions around by itself, so any one of them is enough for the exception")
		}
	}
	d.spec = p.Spec.Derive(yamlnode.Object(
		"matchConstraints", p.Constraints,
		"matchConditions", listAt(p.Spec.Get("matchConditions"), conditions),
		"variables", listAt(p.Spec.Get("variables"), variables),
		"validations", listAt(p.Spec.Get("validations"), p.Spec.Get("validations").MapItems(readingVariables).Items()),
		"auditAnnotations", p.Spec.Get("auditAnnotations"),
	))
	d.noteSwitches(p.Spec.Get("failurePolicy"), p.Switch("admission"))
	if len(p.Rules) > 1 {
		d.noteAutogen(p.Spec)
	}
	return d
}

// noteAutogen tells of a race. The generator means to pass over a policy with autogen, and looks for
// that in its status, which a new policy does not have yet.
func (d *draft) noteAutogen(spec *yamlnode.Node) {
	d.differs(d.source, "covers Pods and not their controllers. When the policy next changes, or Kyverno restarts, Kyverno deletes it and runs the policy itself, with autogen")
	last := &d.differences[len(d.differences)-1]
	*last = last.WithFix("Keep", "it, for Pods alone", edit.Set(spec, []string{"autogen", "podControllers", "controllers"}, []string{})...).
		WithFix("Let", "Kyverno run the policy", edit.Replace(d.source, false)...)
}

func (d *draft) noteSwitches(failurePolicy, admission *yamlnode.Node) {
	if failurePolicy.Str() == "Ignore" {
		d.differs(failurePolicy, "has `failurePolicy: Fail`, whatever this says")
	}
	if !admission.BoolOr(true) {
		d.differs(admission, "judges requests, although this turns admission off")
	}
}

// listAt returns nil for no items.
func listAt(place *yamlnode.Node, items []*yamlnode.Node) *yamlnode.Node {
	if len(items) == 0 {
		return nil
	}
	return cmp.Or(place, items[0]).Derive(items)
}

func negated(condition *yamlnode.Node) *yamlnode.Node {
	text := condition.Get("expression")
	return condition.With("expression", text.Derive("!("+text.Str()+")"))
}

func allowedBy(e definition.Exception) (variables []*yamlnode.Node) {
	for _, allowance := range allowances {
		if list := e.Spec.Get(allowance[0]); list.Len() > 0 {
			literal := "['" + strings.Join(list.Strings(), "', '") + "']"
			variables = append(variables, yamlnode.Object("name", allowance[1], "expression", list.Derive(literal)))
		}
	}
	return variables
}

func readingVariables(validation *yamlnode.Node) *yamlnode.Node {
	text := validation.Get("expression")
	for _, allowance := range allowances {
		text = text.Derive(strings.ReplaceAll(text.Str(), "exceptions."+allowance[1], "variables."+allowance[1]))
	}
	return validation.With("expression", text)
}
