// Package lint finds what installs and yet does not select what its author meant, in CEL.
package lint

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/rules"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// The codes of the findings. Each has a section in docs/cel.md.
const (
	codeNotAResource    = "cel-not-a-resource"
	codeWrongGroup      = "cel-wrong-group"
	codeEmptyRule       = "cel-empty-rule"
	codeWildcardName    = "cel-wildcard-in-name"
	codeClusterScope    = "cel-selector-and-cluster-scope"
	codeInvalidSelector = "cel-invalid-selector"
	codeUnguardedField  = "cel-unguarded-field"
	codeAbsentObject    = "cel-absent-object"
	codeNullTest        = "cel-null-test"
	codeAutogenPath     = "cel-autogen-path"
	codeExceptionTarget = "cel-exception-target"
)

func warning(code string, at report.Range, message string) report.Problem {
	problem := report.Warning(code, at, message)
	problem.Help = expression.Help(code)
	return problem
}

// Policy returns the findings for a CEL policy that Kyverno accepts.
func Policy(p *definition.Policy, discovery *kube.Discovery) (problems []report.Problem) {
	included := p.Constraints.Get("resourceRules").Items()
	for _, rule := range slices.Concat(included, p.Constraints.Get("excludeResourceRules").Items()) {
		problems = slices.Concat(problems, emptyRule(rule), unservedResources(rule, discovery), wildcardNames(rule))
	}
	conditions := Conditions{List: p.Variants[0].Conditions(), Certain: certainLabels(p.Constraints), NeverNull: true}
	for _, operation := range kube.Operations {
		if slices.ContainsFunc(included, func(rule *yamlnode.Node) bool { return rules.Lists(rule.Get("operations"), operation) }) {
			conditions.Operations = append(conditions.Operations, operation)
		}
	}
	if _, resource := clusterScoped(p, discovery); resource != nil {
		conditions.ClusterScoped = resource.Name
	}
	conditions.SubResources = !slices.ContainsFunc(included, namesWholeResource)
	return slices.Concat(problems, invalidSelectors(p), selectorAndClusterScope(p, discovery), conditions.Check(), autogenPaths(p, conditions))
}

// certainLabels lists the labels that a request has if the selectors let it through.
func certainLabels(constraints *yamlnode.Node) (paths []string) {
	for field, owners := range map[string][]string{"objectSelector": {"object", "oldObject"}, "namespaceSelector": {"namespaceObject"}} {
		paths = append(paths, requiredLabels(constraints.Get(field), owners...)...)
	}
	return paths
}

func requiredLabels(selector *yamlnode.Node, owners ...string) (paths []string) {
	var keys []string
	for _, label := range selector.Get("matchLabels").Fields() {
		keys = append(keys, label.Name)
	}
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

// Embedded returns the findings for conditions in a ClusterPolicy or a Policy that the given rules' requests reach.
func Embedded(list []definition.Condition, reaching []*policy.Rule, rechecked bool) []report.Problem {
	conditions := Conditions{List: list, NeverNull: rechecked, SubResources: true}
	for _, rule := range reaching {
		_, filters := rule.Match.Active()
		for _, filter := range filters {
			operations := filter.Operations.Strings()
			if operations == nil {
				operations = []string{kube.Create, kube.Update}
			}
			if filter.Operations == nil && rule.Type() == policy.Validate {
				operations = append(operations, kube.Delete)
			}
			conditions.Operations = append(conditions.Operations, operations...)
			conditions.Certain = append(conditions.Certain, requiredLabels(filter.Selector, "object", "oldObject")...)
			conditions.SubResources = conditions.SubResources && !slices.ContainsFunc(filter.Kinds, func(k policy.Kind) bool { return k.SubResource == "" })
		}
	}
	slices.Sort(conditions.Operations)
	conditions.Operations = slices.Compact(conditions.Operations)
	return conditions.Check()
}
