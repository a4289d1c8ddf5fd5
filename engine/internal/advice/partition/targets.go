package partition

import (
	"fmt"
	"slices"
	"strings"

	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule/delivery"
)

// Where any of several will do, these come first.
var familiar = []string{"pods", "deployments", "cronjobs", "configmaps", "services", "secrets", "namespaces"}

// resourceList collects resources, each once.
type resourceList struct {
	all  []*kube.Resource
	seen map[string]bool
}

func (l *resourceList) add(resources ...*kube.Resource) {
	for _, r := range resources {
		if r != nil && len(r.Operations) > 0 && !l.seen[spelling(r)] {
			l.seen[spelling(r)] = true
			l.all = append(l.all, r)
		}
	}
}

// targets lists each operation on what the rules name, on what is related to that, and on one other resource.
func (s *Space) targets() (targets []*Target) {
	served := s.served()
	found := resourceList{seen: map[string]bool{}}
	isExact := map[*kube.Resource]bool{}
	for _, m := range s.members {
		for _, pattern := range m.patterns() {
			s.known = append(s.known, pattern)
			for _, r := range served {
				if covers(pattern, r) {
					found.add(r)
					isExact[r] = isExact[r] || !hasWildcardKind(pattern)
				}
			}
		}
	}
	for _, m := range s.members { // what a misspelt kind was probably meant to be
		if len(found.all) == 0 {
			found.add(sample.Targets(m.run(), m.Definition, m.side.Loaded.Cluster.Discovery)...)
		}
	}
	if i := slices.IndexFunc(found.all, s.isOfStart); i > 0 { // so that the examples are like the user's own request
		found.all = slices.Concat(found.all[i:i+1], found.all[:i], found.all[i+1:])
	}
	named := len(found.all)
	for _, r := range found.all[:named] {
		if isExact[r] {
			found.add(s.related(r, served)...)
		} else { // the API server can convert these for the rule, so none of them stands for the others
			found.add(slices.DeleteFunc(slices.Clone(served), func(other *kube.Resource) bool { return !isVersionOf(r, other) })...)
		}
	}
	groups := map[string][]*Target{}
	for i, r := range found.all {
		if !slices.ContainsFunc(s.known, func(pattern string) bool { return covers(pattern, r) }) {
			s.known = append(s.known, spelling(r))
		}
		key := spelling(r)
		if i < named && !isExact[r] {
			key = s.traits(r)
		}
		for _, t := range groups[key] {
			t.Resources = append(t.Resources, r)
		}
		if groups[key] == nil {
			groups[key] = collect.Map(r.Operations, func(operation string) *Target {
				return &Target{Resources: []*kube.Resource{r}, Operation: operation, IsNamed: i < named}
			})
			targets = append(targets, groups[key]...)
		}
	}
	// Of the others, one that runs no Pod shows best that only the rule leaves it out.
	plain := slices.Index(familiar, "configmaps")
	for _, r := range slices.Concat(served[plain:], served[:plain]) {
		if !found.seen[spelling(r)] {
			return append(targets, &Target{Resources: []*kube.Resource{r}, Operation: r.Operations[0], IsOther: true})
		}
	}
	return targets
}

func (s *Space) isOfStart(r *kube.Resource) bool {
	return s.start != nil && spelling(s.start.Resource) == spelling(r)
}

// served lists what the clusters serve, and the custom kinds that the texts name.
func (s *Space) served() []*kube.Resource {
	list := resourceList{seen: map[string]bool{}}
	for _, own := range s.sides {
		list.add(own.Loaded.Cluster.Discovery.All()...)
	}
	for _, m := range s.members {
		discovery := m.side.Loaded.Cluster.Discovery
		kinds := slices.Concat(collect.FlatMap(m.family(), func(r *policy.Rule) []policy.Kind { return r.Match.Kinds() }), m.Definition.Exclude.Kinds())
		for _, e := range m.excepting {
			kinds = append(kinds, e.Match.Kinds()...)
		}
		for _, kind := range kinds {
			list.add(sample.Of(kind.KindSelector, discovery)...)
		}
		constraints := m.run().Spec.Get("matchConstraints")
		entries := slices.Concat(constraints.Get("resourceRules").Items(), constraints.Get("excludeResourceRules").Items())
		for _, controller := range m.Policy.Spec.Get("autogen", "podControllers", "controllers").Strings() {
			if parts := strings.SplitN(controller, ".", 3); len(parts) == 3 {
				entries = append(entries, yamlnode.Object("resources", parts[:1], "apiVersions", parts[1:2], "apiGroups", parts[2:]))
			}
		}
		for _, entry := range entries {
			list.add(sample.OfRule(entry, discovery)...)
		}
	}
	rank := func(r *kube.Resource) int {
		if i := slices.Index(familiar, r.Path()); i >= 0 {
			return i
		}
		return len(familiar)
	}
	collect.Sort(list.all, func(a, b *kube.Resource) int { return rank(a) - rank(b) })
	return list.all
}

// patterns are the resources that the rule names, itself or through autogen.
func (m *member) patterns() (patterns []string) {
	if m.run().IsCEL() {
		entries := m.run().Spec.Get("matchConstraints", "resourceRules").Items()
		if len(entries) == 0 {
			return []string{"*/*/*/*"}
		}
		return collect.FlatMap(entries, patternsOfRule)
	}
	for _, definition := range m.family() {
		form, filters := definition.Match.Active()
		for _, filter := range filters {
			if len(filter.Kinds) == 0 && (form != policy.FormAll || len(definition.Match.Kinds()) == 0) {
				patterns = append(patterns, "*/*/*/*")
			}
			for _, kind := range filter.Kinds {
				patterns = append(patterns, pattern(kind.Group, kind.Version, kind.Kind, kind.SubResource))
				if kind.MatchesKind(kube.Pod) {
					patterns = append(patterns, pattern("", kube.Pod.Version, kube.Pod.Kind, kube.EphemeralContainers))
				}
			}
		}
	}
	return patterns
}

// related lists the ways around a rule on a resource: its subresources or its parent, its other
// versions, and Pods or their controllers.
func (s *Space) related(r *kube.Resource, served []*kube.Resource) []*kube.Resource {
	return slices.DeleteFunc(slices.Clone(served), func(other *kube.Resource) bool {
		switch {
		case isVersionOf(r, other):
			return false
		case other.Name == r.Name && other.Group == r.Group && (other.SubResource == "" || r.SubResource == ""):
			return false
		case r.SubResource != "" || other.SubResource != "":
			return true
		case r.GVK == kube.Pod:
			return !kube.IsPodController(other.GVK) && !slices.ContainsFunc(s.members, func(m *member) bool { return m.isController(other) })
		}
		return other.GVK != kube.Pod || !kube.IsPodController(r.GVK)
	})
}

// isVersionOf is true of two resources that give the same objects.
func isVersionOf(a, b *kube.Resource) bool {
	return a.Name == b.Name && a.Group == b.Group && a.SubResource == b.SubResource || a.IsEvent() && b.IsEvent()
}

// The API server or Kyverno keeps some of the resources in these groups from policies.
var guardedGroups = []string{"admissionregistration.k8s.io", "authentication.k8s.io", "authorization.k8s.io", "certificates.k8s.io"}

// traits is the same for two resources that no gate, webhook or condition tells apart.
func (s *Space) traits(r *kube.Resource) string {
	_, hasPod := kube.PodPath(r.Kind)
	isSpecial := r.GVK == kube.Namespace || r.Name == "nodes" || r.IsEvent() || hasPod || slices.Contains(guardedGroups, r.Group) || delivery.IsOwnKind(r.Kind)
	if isSpecial || slices.ContainsFunc(s.members, func(m *member) bool { return m.reads(r.Kind) || m.reads(r.Name) }) {
		return spelling(r)
	}
	var traits strings.Builder
	fmt.Fprint(&traits, r.Namespaced, r.SubResource, r.Object == r.GVK, r.Operations)
	for _, m := range s.members {
		for _, operation := range r.Operations {
			for _, g := range s.plan(m, r, operation) {
				fmt.Fprint(&traits, operation, g.stage, g.stops.is(true))
				g.stops.walk(func(a *atom) { fmt.Fprint(&traits, " ", a.id) })
			}
		}
	}
	for _, own := range s.sides {
		for _, hook := range own.Loaded.Hooks() {
			for _, operation := range r.Operations {
				fmt.Fprint(&traits, slices.ContainsFunc(hook.Rules, func(rule delivery.Rule) bool {
					return rule.Names(r.GVK, r.Name) && kube.Wildcard(rule.SubResource, r.SubResource) && rule.Takes(operation)
				}))
			}
		}
	}
	return traits.String()
}
