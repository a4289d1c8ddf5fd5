package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

var notAResource = check{Code: "cel-not-a-resource", Run: findNotAResource}

func findNotAResource(p *pass) {
	for _, rule := range p.resourceRules() {
		for _, item := range rule.Get("resources").Items() {
			name, subResource, _ := strings.Cut(item.Str(), "/")
			switch plural := meantPlural(rule, name, p.discovery); {
			case name == "*", len(p.served(name)) > 0:
			case strings.Contains(name, "*"):
				p.Warn(item.Range(), "%s matches nothing: here `*` works only as a whole name. List each resource, or write `*`.", report.Code(item.Str()))
			case plural != "":
				meant := strings.TrimSuffix(plural+"/"+subResource, "/")
				p.Warn(item.Range(), "%s matches nothing: `resources` takes the plural in lower case, as `kubectl api-resources` lists it, and not the kind. Write %s.", report.Code(item.Str()), report.Code(meant)).
					Fix("Write", meant, edit.Replace(item, meant))
			}
		}
	}
}

func (p *pass) served(name string) []*kube.Resource {
	return slices.DeleteFunc(slices.Clone(p.discovery.All()), func(r *kube.Resource) bool { return r.Name != name })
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
