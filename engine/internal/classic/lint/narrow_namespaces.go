package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

var narrowNamespaces = Check{Code: "narrow-namespaces", Run: findNarrowNamespaces}

func findNarrowNamespaces(p *pass) {
	var lists []*yamlnode.Node
	for _, matched := range p.live(p.written) {
		i := slices.IndexFunc(matched.filters, func(filter *yamlnode.Node) bool {
			return every(filter.Get("resources", "namespaces").Strings(), func(name string) bool { return !kube.HasWildcard(name) })
		})
		if i < 0 {
			return
		}
		lists = append(lists, matched.filters[i].Get("resources", "namespaces"))
	}
	// A rule that guards one object by name, or reacts to it, is meant for that place.
	if len(lists) == 0 || p.namespace != "" || p.isTriggered() || every(lists, func(list *yamlnode.Node) bool { return list.Parent().Has("names") || list.Parent().Has("name") }) {
		return
	}
	if every(lists, func(list *yamlnode.Node) bool { return every(list.Strings(), p.isAbout) }) {
		return
	}
	p.Advise(lists[0].HeadRange(), "The rule holds only in the namespaces that it lists, such as %s, so every new namespace escapes it. To cover new ones, match them all and exclude the few that differ, or use a `namespaceSelector`.",
		report.Code(lists[0].Items()[0].Str()))
}

// isAbout reports whether a namespace is the rule's very subject: one that every cluster has, or one that the rule or its policy's name speaks of.
func (p *pass) isAbout(namespace string) bool {
	return namespace == "default" || strings.HasPrefix(namespace, "kube-") || mentions(p.rule.Without("match"), namespace) || mentions(p.root.Get("metadata", "name"), namespace)
}
