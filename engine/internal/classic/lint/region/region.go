package region

import (
	"fmt"
	"slices"
	"sync"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
)

// The subjects of constraints, other than labels and annotations.
const (
	Kinds        = "kinds"
	Operations   = "operations"
	Names        = "names"
	Namespaces   = "namespaces"
	Subjects     = "subjects"
	Roles        = "roles"
	ClusterRoles = "clusterRoles"
	// NamespaceSelector says only that there is one.
	NamespaceSelector = "namespace labels"
)

// The first part of a value of Subjects. A ServiceAccount is a user.
const (
	User  = "user"
	Group = "group"
)

// Value is one pattern, or one for each part: group, version, kind and subresource for a kind, and
// User or Group and a name for a subject.
type Value []string

// Constraint holds when one thing about a request exists and fits one of the values, or, if it is
// negated, when that is not so. With no values it never holds.
type Constraint struct {
	Subject string
	Values  []Value
	Negated bool
	// Node is where it is written. It is nil for what is true of every request.
	Node *yamlnode.Node
}

// Region is the requests that meet all of some constraints.
type Region []Constraint

// everything says what every request has, so that a filter that lists it all is seen to hold.
var everything = Region{
	OneOf(Operations, nil, kube.Operations...), OneOf(Names, nil, "*"), OneOf(Namespaces, nil, "*"),
}

// OneOf returns a constraint whose values have one part.
func OneOf(subject string, at *yamlnode.Node, patterns ...string) Constraint {
	return Constraint{Subject: subject, Node: at, Values: collect.Map(patterns, func(pattern string) Value { return Value{pattern} })}
}

// Kind returns the value for a kind as a policy writes it.
func Kind(text string) Value { return KindOf(kube.ParseKind(text)) }

// KindOf returns the value for a kind that has been read.
func KindOf(kind kube.KindSelector) Value {
	return Value{kind.Group, kind.Version, kind.Kind, kind.SubResource}
}

// filterShape is that of a block, which has all the fields of an entry.
var filterShape = sync.OnceValue(func() *schema.Shape { return schema.Of("kyverno.io/v1", "ClusterPolicy").At("spec", "rules", "match") })

// Of returns the requests that all of the filters select. Of a malformed filter nothing is known,
// since its author meant something other than what can be read.
func Of(filters ...*yamlnode.Node) Region {
	var r Region
	for _, filter := range filters {
		if !filterShape().Describes(filter) {
			r = append(r, OneOf(fmt.Sprint("the filter at ", filter.Range()), filter, "*"))
			continue
		}
		r = r.withResources(filter.Get("resources")).withIdentities(filter)
	}
	return r
}

// Premise returns the region with what is true of every request spelt out, to prove things from.
func (r Region) Premise() Region { return slices.Concat(r, everything) }

// With returns the written constraints on a subject that are not negated.
func (r Region) With(subject string) []Constraint {
	return slices.DeleteFunc(slices.Clone(r), func(c Constraint) bool { return c.Subject != subject || c.Negated || c.Node == nil })
}

// NamesKind reports whether a constraint on kinds has exactly this name.
func (r Region) NamesKind(name string) bool {
	for i := range r {
		for _, value := range r[i].Values {
			if r[i].Subject == Kinds && value[2] == name {
				return true
			}
		}
	}
	return false
}

func (r Region) withResources(resources *yamlnode.Node) Region {
	if kinds := resources.Get(Kinds); kinds.Len() > 0 {
		r = append(r, Constraint{Subject: Kinds, Node: kinds, Values: collect.Map(kinds.Strings(), Kind)})
	}
	if name := resources.Get("name"); name.Str() != "" {
		r = append(r, OneOf(Names, name, name.Str()))
	}
	r = r.withLists(resources, Operations, Names, Namespaces).withPairs("annotation", resources.Get("annotations"))
	return r.withSelector("label", resources.Get("selector")).withSelector("namespace label", resources.Get("namespaceSelector"))
}

func (r Region) withLists(owner *yamlnode.Node, subjects ...string) Region {
	for _, subject := range subjects {
		if list := owner.Get(subject); list.Len() > 0 {
			r = append(r, OneOf(subject, list, list.Strings()...))
		}
	}
	return r
}

func (r Region) withIdentities(filter *yamlnode.Node) Region {
	if subjects := filter.Get(Subjects); subjects.Len() > 0 {
		r = append(r, Constraint{Subject: Subjects, Node: subjects, Values: collect.Map(subjects.Items(), subjectValue)})
	}
	return r.withLists(filter, Roles, ClusterRoles)
}

func subjectValue(subject *yamlnode.Node) Value {
	if subject.Get("kind").Str() == "Group" {
		return Value{Group, kube.SubjectPattern(subject)}
	}
	return Value{User, kube.SubjectPattern(subject)}
}

// withPairs adds a map of keys and values. If a key has a wildcard, Kyverno may let it take the
// place of another, so the map is known only to agree with an equal one.
func (r Region) withPairs(what string, pairs *yamlnode.Node) Region {
	if slices.ContainsFunc(pairs.Fields(), func(pair yamlnode.Field) bool { return kube.HasWildcard(pair.Name) }) {
		return append(r, OneOf(what+"s "+yamlnode.Inline(pairs.Value()), pairs, "*"))
	}
	for _, pair := range pairs.Fields() {
		if !pair.Value.IsNull() {
			r = r.withKey(what, pair.Name, OneOf("", pair.Value, pair.Value.Str()))
		}
	}
	return r
}

func (r Region) withKey(what, key string, c Constraint) Region {
	c.Subject = what + " " + key
	if what == "namespace label" && key == kube.NameLabel && !c.Negated {
		r = append(r, Constraint{Subject: Namespaces, Values: c.Values, Node: c.Node})
	}
	return append(r, c)
}

func (r Region) withSelector(what string, selector *yamlnode.Node) Region {
	if selector.IsNull() {
		return r
	}
	// Even an empty namespaceSelector leaves out Namespaces.
	r = append(r, OneOf(what+"s", selector, "*")).withPairs(what, selector.Get("matchLabels"))
	for _, label := range selector.Get("matchLabels").Fields() {
		if !kube.HasWildcard(label.Name+label.Value.Str()) && !isLabel(label.Name, label.Value.Str()) {
			r = append(r, OneOf(what+"s", label.Value))
		}
	}
	for _, expression := range selector.Get("matchExpressions").Items() {
		key := expression.Get("key").Str()
		operator := expression.Get("operator").Str()
		values := expression.Get("values").Strings()
		switch valid := isLabel(key, values...); {
		case valid && len(values) == 0 && (operator == "Exists" || operator == "DoesNotExist"):
			values = []string{"*"}
		case !valid || len(values) == 0 || operator != "In" && operator != "NotIn":
			r = append(r, OneOf(what+"s", expression)) // a selector that Kubernetes cannot read selects nothing
			continue
		}
		c := OneOf("", expression, values...)
		c.Negated = operator == "NotIn" || operator == "DoesNotExist"
		r = r.withKey(what, key, c)
	}
	return r
}

func isLabel(key string, values ...string) bool {
	return kube.IsLabelKey(key) && !slices.ContainsFunc(values, func(value string) bool { return !kube.IsLabelValue(value) })
}
