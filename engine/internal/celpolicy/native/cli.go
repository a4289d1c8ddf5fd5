package native

import (
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/validation"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

// CompileInCLI is Compile for Kyverno's CLI, which has the functions of a ClusterPolicy's CEL and lets
// conditions read the variables. It refuses no expression: one that does not compile fails when it is run.
// Kyverno: pkg/admissionpolicy/compiler.go.
func CompileInCLI(written *policy.Policy) any {
	if written.IsBinding() {
		return binding{written}
	}
	spec, isMutating := written.Spec, written.Kind == policy.NativeMutatingKind
	scope := &expression.Scope{Dialect: expression.Dialect{Host: expression.Rule, Params: isMutating || spec.Has("paramKind"), Patches: isMutating}}
	p := &compiled{Policy: written, scope: scope, variables: definition.Define(spec.Get("variables"), scope)}
	p.conditions = definition.Conditions(spec.Get("matchConditions"), scope)
	p.validations = validation.Compile(spec.Get("validations"), spec.Get("auditAnnotations"), scope, expression.Written)
	return p
}

// trialInCLI is for the last binding that takes the resource, since only that counts. The clause says what `params` is.
func (chosen selection) trialInCLI(c *cluster.Cluster) (t *trial, why string) {
	if len(chosen.taking) == 0 {
		return &trial{}, "the policy has no binding"
	}
	t = &trial{binding: chosen.taking[len(chosen.taking)-1]}
	t.param, why = t.binding.paramsInCLI(c)
	if t.param != nil {
		t.params = &report.Step{Kind: report.StepParams, Verdict: report.Yes, Text: why, Want: report.Value{At: t.binding.Spec.Get("paramRef").HeadRange()}}
	}
	return t, why
}

// tryInCLI runs the policy as Kyverno's CLI does, for which only the first finding counts, and none of an audit annotation.
// Kyverno: Validate in pkg/admissionpolicy/validate.go.
func (v *verdict) tryInCLI(p *compiled, s *rule.State) {
	t, why := v.trialInCLI(s.Cluster)
	r := p.runner(s)
	r.try(t, why)
	v.trials = r.trials
	if len(t.findings) > 0 && !t.findings[0].OfAnnotation {
		v.findings = []finding{{Finding: t.findings[0], trial: t}}
	}
}

// paramsInCLI returns `params`, and a clause that says what that is. The CLI takes the first object
// with the name, of any kind and in any namespace. What a selector finds is one list.
func (b binding) paramsInCLI(c *cluster.Cluster) (*yamlnode.Node, string) {
	ref := b.Spec.Get("paramRef")
	if ref.IsNull() {
		return nil, b.title() + " has no `paramRef`"
	}
	found := slices.DeleteFunc(c.AllOnShelf(cluster.InFiles), func(object *yamlnode.Node) bool { return !isParamInCLI(ref, object) })
	slices.SortStableFunc(found, func(a, b *yamlnode.Node) int { return a.HeadRange().Line - b.HeadRange().Line })
	switch {
	case len(found) == 0:
		return nil, "none of the test's parameters fits the `paramRef` of " + b.title()
	case ref.Has("selector") && (len(found) > 1 || !c.HasClusterResources()):
		return yamlnode.Object("items", found), "Kyverno's CLI gives the policy all that the `selector` finds as one list"
	}
	return found[0], "`params` is the " + rule.Title(found[0])
}

func isParamInCLI(ref, object *yamlnode.Node) bool {
	switch metadata := object.Get("metadata"); {
	case ref.Has("selector"):
		return selector.Check(report.StepSelector, ref.Get("selector"), selector.ObjectLabels("", object)).Verdict == report.Yes
	case ref.Get("name").Str() != "":
		return metadata.Get("name").Str() == ref.Get("name").Str()
	default:
		return ref.Get("namespace").Str() != "" && metadata.Get("namespace").Str() == ref.Get("namespace").Str()
	}
}
