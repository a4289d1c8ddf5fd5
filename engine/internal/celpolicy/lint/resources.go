package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/rules"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

func emptyRule(rule *yamlnode.Node) (problems []report.Problem) {
	for _, field := range []string{"apiGroups", "apiVersions", "resources", "operations"} {
		if rule.Get(field).Len() == 0 {
			problems = append(problems, warning(codeEmptyRule, rule.Nearest(field).HeadRange(),
				"With nothing in "+report.Code(field)+", this rule matches no request: a list that is left out does not mean all. List the values, or write `[\"*\"]`.",
			).WithFix("Write", field+`: ["*"]`, edit.Set(rule, []string{field}, []string{"*"})...))
		}
	}
	return problems
}

func namesWholeResource(rule *yamlnode.Node) bool {
	return slices.ContainsFunc(rule.Get("resources").Strings(), func(name string) bool {
		return !strings.Contains(name, "/") || strings.HasSuffix(name, "/*")
	})
}

func unservedResources(rule *yamlnode.Node, discovery *kube.Discovery) (problems []report.Problem) {
	for _, item := range rule.Get("resources").Items() {
		name, subResource, _ := strings.Cut(item.Str(), "/")
		served := slices.DeleteFunc(slices.Clone(discovery.All()), func(r *kube.Resource) bool { return r.Name != name })
		switch plural := meantPlural(rule, name, discovery); {
		case name == "*":
		case len(served) > 0:
			problems = append(problems, wrongGroup(rule, item, served)...)
		case strings.Contains(name, "*"):
			problems = append(problems, warning(codeNotAResource, item.Range(),
				report.Code(item.Str())+" matches nothing: here `*` works only as a whole name. List each resource, or write `*`."))
		case plural != "":
			meant := strings.TrimSuffix(plural+"/"+subResource, "/")
			problems = append(problems, warning(codeNotAResource, item.Range(),
				report.Code(item.Str())+" matches nothing: `resources` takes the plural in lower case, as `kubectl api-resources` lists it, and not the kind. Write "+
					report.Code(meant)+".").WithFix("Write", meant, edit.Replace(item, meant)...))
		}
	}
	return problems
}

// isCustom reports whether a rule names a group that we know nothing of. It can serve any name.
func isCustom(rule *yamlnode.Node, discovery []*kube.Resource) bool {
	return slices.ContainsFunc(rule.Get("apiGroups").Strings(), func(group string) bool {
		return strings.Contains(group, ".") && !strings.Contains(group, "/") &&
			!slices.ContainsFunc(discovery, func(r *kube.Resource) bool { return r.Group == group })
	})
}

func meantPlural(rule *yamlnode.Node, name string, discovery *kube.Discovery) string {
	lower := strings.ToLower(name)
	if lower == name && isCustom(rule, discovery.All()) {
		return ""
	}
	for _, r := range discovery.All() {
		if r.Name == lower || strings.EqualFold(r.Kind, name) {
			return r.Name
		}
	}
	if lower == name {
		return ""
	}
	if strings.HasSuffix(lower, "s") && !strings.HasSuffix(lower, "ss") {
		return lower
	}
	return kube.Plural(name)
}

// wrongGroup is for a resource that is served, in case the rule's groups and versions leave it out.
func wrongGroup(rule, item *yamlnode.Node, served []*kube.Resource) []report.Problem {
	groups, versions := rule.Get("apiGroups"), rule.Get("apiVersions")
	inGroup := slices.DeleteFunc(slices.Clone(served), func(r *kube.Resource) bool { return !rules.Lists(groups, r.Group) })
	inVersion := func(r *kube.Resource) bool { return rules.Lists(versions, r.Version) }
	switch {
	case groups.Len() == 0, versions.Len() == 0, isCustom(rule, kube.NewDiscovery().All()), slices.ContainsFunc(inGroup, inVersion):
		return nil
	case len(inGroup) == 0:
		return []report.Problem{leftOut(item, groups, "API group", served[0].Group, rule)}
	}
	return []report.Problem{leftOut(item, versions, "version", inGroup[0].Version, rule)}
}

func leftOut(item, list *yamlnode.Node, what, value string, rule *yamlnode.Node) report.Problem {
	problem := warning(codeWrongGroup, item.Range(), "This rule never matches "+report.Code(item.Str())+": its "+what+" is "+report.Code(value)+
		", which is not in "+report.Code(list.Key().Str())+".")
	if list.Len() == 1 && rule.Get("resources").Len() == 1 {
		return problem.WithFix("Write", yamlnode.Inline(value), edit.Replace(list.Items()[0], value)...)
	}
	return problem.WithFix("Add", yamlnode.Inline(value), edit.Append(list, value)...)
}

func wildcardNames(rule *yamlnode.Node) (problems []report.Problem) {
	for _, name := range rule.Get("resourceNames").Items() {
		if kube.HasWildcard(name.Str()) {
			problems = append(problems, warning(codeWildcardName, name.Range(), "`resourceNames` takes no wildcards, so "+report.Code(name.Str())+
				" matches no object. Test the name in `matchConditions` instead, as in `request.name.startsWith('web-')`."))
		}
	}
	return problems
}

func invalidSelectors(p *definition.Policy) (problems []report.Problem) {
	for _, field := range []string{"namespaceSelector", "objectSelector"} {
		selector.Faults(p.Constraints.Get(field), func(at report.Range, fault string) {
			problems = append(problems, warning(codeInvalidSelector, at, "The `"+field+"` selects nothing, because "+fault+
				". List exact values, or test a pattern in `matchConditions`."))
		})
	}
	return problems
}

// clusterScoped finds a resource outside any namespace that a policy names.
func clusterScoped(p *definition.Policy, discovery *kube.Discovery) (rule *yamlnode.Node, resource *kube.Resource) {
	for _, rule := range p.Constraints.Get("resourceRules").Items() {
		for _, r := range discovery.All() {
			if !r.Namespaced && r.GVK != kube.Namespace && rule.Get("scope").Str() != "Namespaced" && p.Namespace == "" && rules.Covers(rule, r) {
				return rule, r
			}
		}
	}
	return nil, nil
}

func selectorAndClusterScope(p *definition.Policy, discovery *kube.Discovery) []report.Problem {
	selector := p.Constraints.Get("namespaceSelector")
	if requiredLabels(selector, "namespaceObject") == nil {
		return nil // a selector that only leaves some namespaces out is meant to take the rest
	}
	rule, resource := clusterScoped(p, discovery)
	if resource == nil {
		return nil
	}
	return []report.Problem{warning(codeClusterScope, selector.HeadRange(),
		"A `namespaceSelector` does not narrow cluster-scoped resources, so every "+resource.Kind+" is selected. To leave them out, give the rule `scope: Namespaced`.",
	).WithFix("Select", "namespaced objects only", edit.Set(rule, []string{"scope"}, "Namespaced")...)}
}
