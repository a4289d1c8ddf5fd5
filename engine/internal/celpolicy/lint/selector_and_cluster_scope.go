package lint

import (
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/rules"
)

var selectorAndClusterScope = check{Code: "cel-selector-and-cluster-scope", Run: findSelectorAndClusterScope}

func findSelectorAndClusterScope(p *pass) {
	selector := p.policy.Constraints.Get("namespaceSelector")
	if requiredLabels(selector, "namespaceObject") == nil {
		return // a selector that only leaves some namespaces out is meant to take the rest
	}
	if rule, resource := clusterScoped(p.policy, p.discovery); resource != nil {
		p.Warn(selector.HeadRange(), "A `namespaceSelector` does not narrow cluster-scoped resources, so every %s is selected. To leave them out, give the rule `scope: Namespaced`.", resource.Kind).
			Fix("Select", "namespaced objects only", edit.Set(rule, []string{"scope"}, "Namespaced"))
	}
}

// clusterScoped finds a resource outside any namespace that a policy names.
func clusterScoped(p *definition.Policy, discovery *kube.Discovery) (rule *yamlnode.Node, resource *kube.Resource) {
	for _, rule := range p.Constraints.Get("resourceRules").Items() {
		for _, r := range discovery.All() {
			if !r.Namespaced && len(r.Operations) > 0 && r.GVK != kube.Namespace && rule.Get("scope").Str() != "Namespaced" && p.Namespace == "" && rules.Covers(rule, r) {
				return rule, r
			}
		}
	}
	return nil, nil
}
