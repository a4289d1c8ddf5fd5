package native

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// translator turns the match and exclude of a ClusterPolicy into matchConstraints, with Kyverno's losses.
// Kyverno: translateResource in pkg/admissionpolicy/builder.go.
type translator struct {
	*draft
	discovery *kube.Discovery
	// unresolved is the first kind that is not exactly one resource, or nil.
	unresolved *yamlnode.Node
}

func (t *translator) constraints(written *policy.Rule, exceptions []*policy.Exception) *yamlnode.Node {
	var included, excluded []*yamlnode.Node
	matching := entriesOf(written.Match)
	for _, f := range matching {
		included = t.addRules(included, f)
	}
	excluding := entriesOf(written.Exclude)
	for _, e := range exceptions {
		excluding = append(excluding, entriesOf(e.Match)...)
	}
	for _, f := range excluding {
		excluded = t.addExclusions(excluded, f)
	}
	constraints := yamlnode.Object("resourceRules", listAt(written.Match.Node, included), "excludeResourceRules", listAt(written.Exclude.Node, excluded))
	if len(matching) > 0 {
		last := matching[len(matching)-1]
		constraints = constraints.With("namespaceSelector", t.namespaceSelector(last, matching)).With("objectSelector", last.Selector)
	}
	return written.Match.Node.Derive(constraints)
}

func entriesOf(s *policy.Selection) []*policy.Filter {
	if s.Direct.HasResources() {
		return s.Filters()
	}
	return s.Filters()[1:]
}

// namespaceSelector is that of the last entry, and counts for them all.
func (t *translator) namespaceSelector(last *policy.Filter, all []*policy.Filter) *yamlnode.Node {
	for _, f := range all {
		if !slices.Equal(f.Namespaces.Strings(), last.Namespaces.Strings()) {
			t.differs(f.Resources.Nearest("namespaces"), "has the `namespaces` of the last entry for every entry, also for this one")
		}
	}
	if last.Namespaces == nil {
		return last.NamespaceSelector
	}
	t.differs(last.NamespaceSelector, "leaves out a `namespaceSelector` that stands beside `namespaces`")
	requirement := last.Namespaces.Derive(yamlnode.Object("key", "kubernetes.io/metadata.name", "operator", kube.In, "values", last.Namespaces))
	return last.Namespaces.Derive(yamlnode.Object("matchExpressions", []*yamlnode.Node{requirement}))
}

func (t *translator) addExclusions(list []*yamlnode.Node, f *policy.Filter) []*yamlnode.Node {
	switch {
	case len(f.Kinds) > 0:
		return t.addRules(list, f)
	case f.Namespaces == nil:
		t.differs(f.Node, "leaves out an exclusion that has no `kinds`")
		return list
	}
	t.differs(f.Namespaces, "excludes only these Namespace objects, and not what is in them")
	return append(list, newRule(f, kube.Namespace, f.Namespaces.Derive([]string{"namespaces"}), f.Namespaces))
}

// addRules puts a kind into the first rule for its group and version, whose operations and names then count for it.
func (t *translator) addRules(list []*yamlnode.Node, f *policy.Filter) []*yamlnode.Node {
	for _, kind := range f.Kinds {
		served, resources := t.resolve(kind)
		own := newRule(f, served, f.Resources.Get("kinds").Derive(resources), namesOf(f))
		first := slices.IndexFunc(list, func(other *yamlnode.Node) bool { return agree(own, other, "apiGroups", "apiVersions") })
		if first < 0 || kind.Node.Str() == "*" {
			list = append(list, own)
			continue
		}
		if !agree(own, list[first], "operations", "resourceNames") {
			t.differs(kind.Node, "gives "+report.Code(kind.Node.Str())+" the operations and the names of the first entry for "+report.Code(served.APIVersion())+", and not its own")
		}
		known := list[first].Get("resources")
		list[first] = list[first].With("resources", known.Derive(slices.Concat(known.Items(), resources)))
	}
	return list
}

func agree(a, b *yamlnode.Node, fields ...string) bool {
	return !slices.ContainsFunc(fields, func(field string) bool { return !slices.Equal(a.Get(field).Strings(), b.Get(field).Strings()) })
}

func (t *translator) resolve(kind policy.Kind) (kube.GVK, []*yamlnode.Node) {
	if kind.Node.Str() == "*" {
		return kube.GVK{Group: "*", Version: "*"}, []*yamlnode.Node{kind.Node}
	}
	served := t.discovery.Find(kind.KindSelector)
	if len(served) != 1 {
		t.unresolved = cmp.Or(t.unresolved, kind.Node)
		return kube.GVK{}, nil
	}
	resources := []*yamlnode.Node{kind.Node.Derive(served[0].Path())}
	if served[0].Path() == "pods" {
		resources = append(resources, kind.Node.Derive("pods/"+kube.EphemeralContainers))
	}
	return served[0].GVK, resources
}

func namesOf(f *policy.Filter) *yamlnode.Node {
	if f.Name == nil {
		return f.Names
	}
	return listAt(f.Names, append(slices.Clip(f.Names.Items()), f.Name))
}

func newRule(f *policy.Filter, served kube.GVK, resources, names *yamlnode.Node) *yamlnode.Node {
	return f.Resources.Derive(yamlnode.Object(
		"apiGroups", resources.Derive([]string{served.Group}),
		"apiVersions", resources.Derive([]string{served.Version}),
		"operations", cmp.Or(f.Operations, yamlnode.From(kube.Operations)),
		"resources", resources,
		"resourceNames", names,
	))
}
