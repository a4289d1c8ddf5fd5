package policy

import (
	"slices"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Form is the part of a match or exclude block that Kyverno reads.
type Form string

// The forms, in the order in which Kyverno looks for them.
const (
	FormAny    Form = "any"
	FormAll    Form = "all"
	FormDirect Form = "direct"
)

// Selection is a match or an exclude block.
type Selection struct {
	// Node is nil if the block is not written.
	Node     *yamlnode.Node
	Any, All []*Filter
	// Direct is the deprecated filter directly under the block. It is never nil, and often empty.
	Direct *Filter
}

// NewSelection reads a match or an exclude block.
func NewSelection(node *yamlnode.Node) *Selection {
	return &Selection{Node: node, Any: collect.Map(node.Get("any").Items(), NewFilter), All: collect.Map(node.Get("all").Items(), NewFilter), Direct: NewFilter(node)}
}

// Active returns the entries that decide. Kyverno ignores the others.
func (s *Selection) Active() (Form, []*Filter) {
	switch {
	case len(s.Any) > 0:
		return FormAny, s.Any
	case len(s.All) > 0:
		return FormAll, s.All
	}
	return FormDirect, []*Filter{s.Direct}
}

// Filters lists every entry, active or not: the direct one, then all, then any.
func (s *Selection) Filters() []*Filter { return slices.Concat([]*Filter{s.Direct}, s.All, s.Any) }

// Kinds lists the kinds of every entry, in the order of Filters.
func (s *Selection) Kinds() []Kind {
	return collect.FlatMap(s.Filters(), func(filter *Filter) []Kind { return filter.Kinds })
}

// Names reports whether an entry that decides lists a kind, whatever else it asks for.
func (s *Selection) Names(kind kube.GVK) bool {
	_, filters := s.Active()
	return slices.ContainsFunc(filters, func(filter *Filter) bool {
		return slices.ContainsFunc(filter.Kinds, func(listed Kind) bool { return listed.MatchesKind(kind) })
	})
}

// IsEmpty reports whether the block has no entries and no direct filter.
func (s *Selection) IsEmpty() bool { return len(s.Any)+len(s.All) == 0 && s.Direct.IsEmpty() }

// Kind is one item of a kinds list.
type Kind struct {
	kube.KindSelector
	Node *yamlnode.Node
}

// Filter is one entry. A field that is absent or empty is nil, except that an empty selector counts.
type Filter struct {
	Node, Resources *yamlnode.Node

	Kinds []Kind
	// KindsText is the kinds list for a sentence. Most checks end there, so it is made once.
	KindsText string

	Name, Names, Namespaces, Annotations, Operations *yamlnode.Node
	Selector, NamespaceSelector                      *yamlnode.Node
	Subjects, Roles, ClusterRoles                    *yamlnode.Node
}

// NewFilter reads one entry.
func NewFilter(node *yamlnode.Node) *Filter {
	resources := node.Get("resources")
	f := &Filter{
		Node: node, Resources: resources, Name: resources.Get("name").UnlessEmpty(),
		Names: filled(resources.Get("names")), Namespaces: filled(resources.Get("namespaces")),
		Annotations: filled(resources.Get("annotations")), Operations: filled(resources.Get("operations")),
		Subjects: filled(node.Get("subjects")), Roles: filled(node.Get("roles")), ClusterRoles: filled(node.Get("clusterRoles")),
	}
	if resources.Has("selector") {
		f.Selector = resources.Get("selector")
	}
	if resources.Has("namespaceSelector") {
		f.NamespaceSelector = resources.Get("namespaceSelector")
	}
	if kinds := filled(resources.Get("kinds")); kinds != nil {
		for _, kind := range kinds.Items() {
			f.Kinds = append(f.Kinds, Kind{kube.ParseKind(kind.Str()), kind})
		}
		f.KindsText = report.List(kinds.Strings())
	}
	return f
}

// filled drops an empty value. It reads a string as a list of one, as its author meant it, so that
// a policy that is refused for it still shows what it would select.
func filled(n *yamlnode.Node) *yamlnode.Node {
	switch {
	case n.Str() != "":
		return n.Derive([]*yamlnode.Node{n})
	case n.Len() == 0:
		return nil
	}
	return n
}

// HasResources reports whether the entry says anything about the resource.
func (f *Filter) HasResources() bool {
	return len(f.Kinds) > 0 || f.Name != nil || f.Names != nil || f.Namespaces != nil || f.Annotations != nil ||
		f.Operations != nil || f.Selector != nil || f.NamespaceSelector != nil
}

// IdentityFields are the fields of an entry that say who asks.
var IdentityFields = []string{"subjects", "roles", "clusterRoles"}

// Identities returns a filter's lists of subjects and roles that are not empty.
func Identities(filter *yamlnode.Node) []*yamlnode.Node {
	var lists []*yamlnode.Node
	for _, field := range filter.Fields() {
		if slices.Contains(IdentityFields, field.Name) && field.Value.Len() > 0 {
			lists = append(lists, field.Value)
		}
	}
	return lists
}

// HasIdentity reports whether the entry says anything about who asks.
func (f *Filter) HasIdentity() bool {
	return f.Subjects != nil || f.Roles != nil || f.ClusterRoles != nil
}

// IsEmpty reports whether the entry says nothing.
func (f *Filter) IsEmpty() bool { return !f.HasResources() && !f.HasIdentity() }
