package native

import (
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

// tryInCLI runs the policy as Kyverno's CLI does. Only the last binding that takes the resource
// counts, and only the first finding. Kyverno: Validate in pkg/admissionpolicy/validate.go.
func (v *verdict) tryInCLI(p *compiled, s *rule.State) {
	t := &trial{}
	why := "the policy has no binding"
	if len(v.taking) > 0 {
		t.binding = v.taking[len(v.taking)-1]
		t.param, why = t.binding.paramsInCLI(s.Cluster)
	}
	if t.param != nil {
		t.params = &report.Step{Kind: report.StepParams, Verdict: report.Yes, Text: why, Want: report.Value{At: t.binding.Spec.Get("paramRef").HeadRange()}}
	}
	r := p.runner(s)
	r.try(t, why)
	v.trials = r.trials
	if len(t.findings) > 0 {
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
