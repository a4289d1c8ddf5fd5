package coverage

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// A map has at most this many rows and columns, before those that it always has.
const mostNamespaces, mostRequesters = 6, 4

const (
	systemNamespace = "kube-system"
	newNamespace    = "new-team"
)

type namespace struct {
	report.Axis
	labels *yamlnode.Node
	// isNew is set for the one that no policy has heard of.
	isNew bool
}

type requester struct {
	report.Axis
	sample.Requester
	// phrase is how a sentence names them.
	phrase string
}

func (m *Mapper) filters() (filters []*policy.Filter) {
	for _, e := range m.rules {
		filters = slices.Concat(filters, e.Definition.Match.Filters(), e.Definition.Exclude.Filters())
	}
	return filters
}

func (m *Mapper) planNamespaces(c *cluster.Cluster) (planned []namespace) {
	add := func(name, note string, labels *yamlnode.Node, limit int) {
		if name != "" && len(planned) < limit && !slices.ContainsFunc(planned, func(n namespace) bool { return n.Label == name }) {
			planned = append(planned, namespace{report.Axis{Label: name, Note: note}, labels, name == newNamespace})
		}
	}
	named := func(name, note string) {
		name = kube.Instance(name, "a")
		if name != systemNamespace && kube.IsDNSLabel(name) {
			add(name, note, nil, mostNamespaces)
		}
	}
	for _, s := range m.subjects {
		if s.Namespace != systemNamespace {
			add(s.Namespace, labelsNote(s.NamespaceLabels), s.NamespaceLabels, mostNamespaces)
		}
	}
	if m.own != nil && m.own.Namespace != systemNamespace {
		add(m.own.Namespace, labelsNote(m.own.NamespaceLabels), m.own.NamespaceLabels, mostNamespaces)
	}
	for _, filter := range m.filters() {
		for _, pattern := range filter.Namespaces.Strings() {
			named(pattern, "")
		}
	}
	for _, e := range m.rules {
		named(e.Policy.Namespace, "")
		for _, expression := range e.Policy.Spec.Get("matchConstraints", "namespaceSelector", "matchExpressions").Items() {
			for _, name := range expression.Get("values").Strings() {
				if expression.Get("key").Str() == kube.NameLabel {
					named(name, "")
				}
			}
		}
	}
	for _, name := range c.NamespaceNames() {
		named(name, labelsNote(c.Namespace(name).Get("metadata", "labels")))
	}
	add(systemNamespace, "system", nil, len(planned)+1)
	add(newNamespace, "created tomorrow", nil, len(planned)+1)
	return planned
}

func labelsNote(labels *yamlnode.Node) string {
	return report.Shorten(strings.Join(pairs(labels.Without(kube.NameLabel)), ", "))
}

func pairs(n *yamlnode.Node) []string {
	return collect.Map(n.Fields(), func(field yamlnode.Field) string { return field.Name + ": " + field.Value.Str() })
}

func (m *Mapper) planRequesters(settings *cluster.Settings) (planned []requester) {
	add := func(who sample.Requester, limit int) {
		described := describe(who)
		if len(planned) < limit && !slices.ContainsFunc(planned, func(r requester) bool { return r.Axis == described.Axis }) {
			planned = append(planned, described)
		}
	}
	add(sample.Requester{Username: request.DefaultUser}, 1)
	if m.own != nil {
		add(m.own.Requester, mostRequesters)
	}
	for _, s := range m.subjects {
		add(s.Requester, mostRequesters)
	}
	for _, filter := range m.filters() {
		for _, subject := range filter.Subjects.Items() {
			add(sample.Subject(subject), mostRequesters)
		}
		for _, role := range filter.Roles.Strings() {
			add(sample.Requester{Username: "bob", Roles: []string{role}}, mostRequesters)
		}
		for _, role := range filter.ClusterRoles.Strings() {
			add(sample.Requester{Username: "bob", ClusterRoles: []string{role}}, mostRequesters)
		}
	}
	if len(planned) == 1 {
		add(sample.Requester{Username: kube.ServiceAccountUser("ci", "deployer")}, mostRequesters)
	}
	for _, exclusion := range settings.Exclusions {
		if name := kube.Instance(exclusion.Pattern, "any"); exclusion.Key == cluster.KeyExcludeGroups {
			add(sample.Member(name), mostRequesters+1)
		} else if exclusion.Key == cluster.KeyExcludeUsernames {
			add(sample.Requester{Username: name}, mostRequesters+1)
		}
	}
	return planned
}

func describe(who sample.Requester) requester {
	r := requester{Requester: who}
	groups := slices.DeleteFunc(slices.Clone(who.Groups), func(group string) bool { return slices.Contains(kube.DefaultGroups(who.Username), group) })
	home, name, isServiceAccount := kube.SplitServiceAccount(who.Username)
	switch held := slices.Concat(who.Roles, who.ClusterRoles); {
	case len(held) > 0:
		r.Label = held[0]
		r.Note = "role"
		r.phrase = "a holder of the role " + report.Code(held[0])
	case len(groups) > 0:
		r.Label = groups[0]
		r.Note = "group"
		r.phrase = "a member of the group " + report.Code(groups[0])
	case isServiceAccount:
		r.Label = home + "/" + name
		r.Note = "ServiceAccount"
		r.phrase = "the ServiceAccount " + report.Code(home+"/"+name)
	default:
		r.Label = cmp.Or(who.Username, request.DefaultUser)
		r.Note = "user"
		r.phrase = "the user " + report.Code(who.Username)
	}
	r.Label = report.Shorten(r.Label)
	return r
}
