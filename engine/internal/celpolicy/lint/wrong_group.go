package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/rules"
	"whymatch/engine/report"
)

var wrongGroup = check{Code: "cel-wrong-group", Run: findWrongGroup}

// The resource is served, and the rule's groups or versions leave it out.
func findWrongGroup(p *pass) {
	for _, rule := range p.resourceRules() {
		groups, versions := rule.Get("apiGroups"), rule.Get("apiVersions")
		if len(groups.Items()) == 0 || len(versions.Items()) == 0 || isCustom(rule, kube.NewDiscovery().All()) {
			continue
		}
		for _, item := range rule.Get("resources").Items() {
			name, _, _ := strings.Cut(item.Str(), "/")
			served := p.served(name)
			inGroup := slices.DeleteFunc(slices.Clone(served), func(r *kube.Resource) bool { return !rules.Lists(groups, r.Group) })
			switch {
			case len(served) == 0, slices.ContainsFunc(inGroup, func(r *kube.Resource) bool { return rules.Lists(versions, r.Version) }):
			case len(inGroup) == 0:
				p.leftOut(item, groups, "API group", served[0].Group)
			default:
				p.leftOut(item, versions, "version", inGroup[0].Version)
			}
		}
	}
}

func (p *pass) leftOut(item, list *yamlnode.Node, what, value string) {
	problem := p.Warn(item.Range(), "This rule never matches %s: its %s is %s, which is not in `%s`.", report.Code(item.Str()), what, report.Code(value), list.Key().Str())
	if list.Len() == 1 && item.Parent().Len() == 1 {
		problem.Fix("Write", yamlnode.Inline(value), edit.Replace(list.Items()[0], value))
	} else {
		problem.Fix("Add", yamlnode.Inline(value), edit.Append(list, value))
	}
}
