package partition

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

// constraints writes the gates of a CEL kind or a native policy. It follows the packages celpolicy/judge and celpolicy/native.
func (p *planner) constraints() {
	wanted := p.run().Spec.Get("matchConstraints")
	inPolicy := always
	if own := p.run().Namespace; own != "" {
		inPolicy = p.inNamespace(own)
	}
	resources := p.resourceRules(wanted.Get("resourceRules"), always)
	if resources.is(false) && p.isController(p.resource) {
		asPod := *p
		asPod.resource = p.side.Loaded.Cluster.Discovery.ByKind(kube.Pod)
		resources = asPod.resourceRules(wanted.Get("resourceRules"), always)
	}
	p.stop(report.StageMatch, not(allOf(inPolicy, resources, p.namespaceSelector(wanted.Get("namespaceSelector")))))
	// Kyverno lets some objects match that the webhook, with the same selector, is never called for.
	p.stop(report.StageSent, not(p.objectSelector(wanted.Get("objectSelector"))))
	for _, entry := range wanted.Get("excludeResourceRules").Items() {
		p.stop(report.StageExclude, p.resourceRule(entry))
	}
	if p.native == nil {
		return
	}
	var taking []formula
	for _, binding := range p.bindings {
		own := binding.Spec.Get("matchResources")
		taking = append(taking, allOf(p.resourceRules(own.Get("resourceRules"), always), p.namespaceSelector(own.Get("namespaceSelector")),
			p.objectSelector(own.Get("objectSelector")), not(p.resourceRules(own.Get("excludeResourceRules"), never))))
	}
	p.stop(report.StageSent, not(anyOf(taking...)))
	for _, takes := range taking { // each binding has its own action
		p.split(not(takes))
	}
}

// isController is true of what autogen may extend a policy for Pods to.
func (m *member) isController(r *kube.Resource) bool {
	listed := m.Policy.Spec.Get("autogen", "podControllers", "controllers").Strings()
	return m.native == nil && r.SubResource == "" && (kube.IsPodController(r.GVK) ||
		slices.Contains(listed, r.Name) || slices.Contains(listed, r.Name+"."+r.Version+"."+r.Group))
}

func (p *planner) resourceRules(list *yamlnode.Node, ifEmpty formula) formula {
	if list.Len() == 0 {
		return ifEmpty
	}
	return anyOf(collect.Map(list.Items(), p.resourceRule)...)
}

func (p *planner) resourceRule(entry *yamlnode.Node) formula {
	scope := "Cluster"
	if p.resource.Namespaced {
		scope = "Namespaced"
	}
	operations := entry.Get("operations").Strings()
	takes := (slices.Contains(operations, p.operation) || slices.Contains(operations, "*")) &&
		slices.Contains([]string{"", "*", scope}, entry.Get("scope").Str()) &&
		slices.ContainsFunc(patternsOfRule(entry), func(pattern string) bool { return covers(pattern, p.resource) })
	if names := entry.Get("resourceNames"); takes && names.Len() > 0 {
		return p.test(report.FieldName, "", exact(names)...)
	}
	return constant(takes)
}

// patternsOfRule leaves out what can name nothing: a kind for a plural, or a `*` that does not stand alone.
func patternsOfRule(entry *yamlnode.Node) (patterns []string) {
	isVoid := func(part string) bool {
		return part != "*" && (kube.HasWildcard(part) || part != strings.ToLower(part))
	}
	for _, path := range entry.Get("resources").Strings() {
		name, subResource, _ := strings.Cut(path, "/")
		for _, group := range entry.Get("apiGroups").Strings() {
			for _, version := range entry.Get("apiVersions").Strings() {
				if parts := []string{group, version, name, subResource}; !slices.ContainsFunc(parts, isVoid) {
					patterns = append(patterns, pattern(parts...))
				}
			}
		}
	}
	return patterns
}

// namespaceSelector is the API server's, which lets a cluster-scoped object through.
func (p *planner) namespaceSelector(wanted *yamlnode.Node) formula {
	switch {
	case !HasNamespace(p.resource) || !selector.HasTerms(wanted):
		return always
	case p.resource.GVK == kube.Namespace && p.resource.SubResource == "" && p.operation != kube.Delete:
		return p.selector(report.FieldLabel, wanted, false)
	}
	return p.selector(report.FieldNamespaceLabel, wanted, false)
}

// objectSelector takes a request if either of its objects has the labels.
func (p *planner) objectSelector(wanted *yamlnode.Node) formula {
	if !selector.HasTerms(wanted) {
		return always
	}
	return anyOf(p.selector(report.FieldLabel, wanted, false), p.selector(report.FieldOldLabel, wanted, false))
}

// matchConditions are those of the policy, in whichever language it is.
func (m *member) matchConditions() *yamlnode.Node {
	return cmp.Or(m.run().Spec.Get("matchConditions"), m.run().MatchConditions())
}
