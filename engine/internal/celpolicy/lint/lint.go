// Package lint finds what installs and yet does not select what its author meant, in CEL.
package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/advice/lint"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/rules"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// check has its heading in docs/cel.md.
type check = lint.Check[*pass]

// Every lint, by what it looks at.
var (
	policyChecks    = []check{otherMode, emptyRule, notAResource, wrongGroup, wildcardInName, invalidSelector, selectorAndClusterScope}
	conditionChecks = []check{unguardedField, absentObject, nullTest}
	autogenChecks   = []check{autogenPath}
	exceptionChecks = []check{exceptionTarget}
)

// pass is what the checks see: a policy with its conditions, conditions alone, or an exception.
type pass struct {
	lint.Findings
	Conditions
	policy    *definition.Policy
	discovery *kube.Discovery
	exception definition.Exception
	// policies are all those that the exception may be meant for.
	policies []*policy.Policy
}

func (p *pass) run(checks []check) []report.Problem {
	p.Manual = expression.Manual
	lint.Run(&p.Findings, checks, p)
	return p.Problems
}

// resourceRules returns those that select, then those that exclude.
func (p *pass) resourceRules() []*yamlnode.Node {
	return slices.Concat(p.policy.Constraints.Get("resourceRules").Items(), p.policy.Constraints.Get("excludeResourceRules").Items())
}

// Exception returns the findings for an exception of the CEL kinds.
func Exception(e definition.Exception, policies []*policy.Policy) []report.Problem {
	return (&pass{exception: e, policies: policies}).run(exceptionChecks)
}

// Policy returns the findings for a CEL policy that Kyverno accepts.
func Policy(p *definition.Policy, discovery *kube.Discovery) []report.Problem {
	if p.ForJSON() { // its `object` is a payload, of which the other checks know nothing
		return (&pass{policy: p}).run([]check{otherMode})
	}
	included := p.Constraints.Get("resourceRules").Items()
	conditions := Conditions{List: p.Written().Conditions(), Certain: certainLabels(p.Constraints), NeverNull: true}
	for _, operation := range kube.Operations {
		if slices.ContainsFunc(included, func(rule *yamlnode.Node) bool { return rules.Lists(rule.Get("operations"), operation) }) {
			conditions.Operations = append(conditions.Operations, operation)
		}
	}
	if _, resource := clusterScoped(p, discovery); resource != nil {
		conditions.ClusterScoped = resource.Name
	}
	conditions.SubResources = !slices.ContainsFunc(included, namesWholeResource)
	found := &pass{Conditions: conditions, policy: p, discovery: discovery}
	found.run(slices.Concat(policyChecks, conditionChecks, autogenChecks))
	if p.Host != expression.Validating && p.Host != expression.ImageValidating {
		return found.Problems
	}
	found.Conditions = conditions.ofBody(p.Written().Body())
	found.NeverNull = !p.Spec.Get("autogen", "validatingAdmissionPolicy", "enabled").BoolOr(false)
	return found.run(slices.Concat(conditionChecks, autogenChecks))
}

func namesWholeResource(rule *yamlnode.Node) bool {
	return slices.ContainsFunc(rule.Get("resources").Strings(), func(name string) bool {
		return !strings.Contains(name, "/") || strings.HasSuffix(name, "/*")
	})
}

// certainLabels lists the labels that a request has if the selectors let it through.
func certainLabels(constraints *yamlnode.Node) []string {
	return append(requiredLabels(constraints.Get("objectSelector"), "object", "oldObject"), requiredLabels(constraints.Get("namespaceSelector"), "namespaceObject")...)
}

func requiredLabels(selector *yamlnode.Node, owners ...string) (paths []string) {
	keys := collect.Map(selector.Get("matchLabels").Fields(), func(label yamlnode.Field) string { return label.Name })
	for _, requirement := range selector.Get("matchExpressions").Items() {
		if operator := requirement.Get("operator").Str(); operator == kube.In || operator == kube.Exists {
			keys = append(keys, requirement.Get("key").Str())
		}
	}
	for _, owner := range owners {
		for _, key := range keys {
			paths = append(paths, owner+".metadata.labels", owner+".metadata.labels."+key)
		}
	}
	return paths
}
