package proof

import (
	"reflect"
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// share is the part of an object that one rule writes. Outside it a cluster's object always differs
// from the CLI's, by the API server's defaults.
type share struct {
	rule string
	// isWhole is set for an object that is written afterwards. All that the CLI has of it counts.
	isWhole bool
	// fresh are the values that the API server makes up anew for each request, which no test can expect.
	fresh []string
}

// adopt returns the CLI's value, with the cluster's in place of the rule's share. Either can be nil.
func (s share) adopt(cli, cluster *yamlnode.Node) *yamlnode.Node {
	switch {
	case cli.Kind() == yamlnode.Map && cluster.Kind() == yamlnode.Map, cli == nil && cluster.Kind() == yamlnode.Map:
		return s.adoptFields(cli, cluster)
	case cli.Kind() == yamlnode.List && cluster.Kind() == yamlnode.List, cli == nil && cluster.Kind() == yamlnode.List:
		return s.adoptItems(cli, cluster)
	case isRespelled(cluster), s.isFresh(cluster):
		return cli
	case s.isOwn(cluster), cli != nil && s.isWhole, s.holdsOwn(cli):
		return cluster
	}
	return cli
}

func (s share) adoptFields(cli, cluster *yamlnode.Node) *yamlnode.Node {
	fields := slices.Clone(cli.Fields())
	for i, field := range fields {
		if !isDroppedInDecoding(cluster, field) {
			fields[i].Value = s.adopt(field.Value, cluster.Get(field.Name))
		}
	}
	for _, field := range cluster.Fields() {
		if cli.Get(field.Name) != nil {
			continue
		}
		if isRemovedInCLI := s.isBy(cli.OriginOf(field.Name)); isRemovedInCLI {
			field.Value = withoutDefaults(field.Value)
		} else {
			field.Value = s.adopt(nil, field.Value)
		}
		fields = append(fields, field)
	}
	return cli.WithFields(fields)
}

// adoptItems does not count the order, since the API server puts items of its own among the others.
func (s share) adoptItems(cli, cluster *yamlnode.Node) *yamlnode.Node {
	var items []*yamlnode.Node
	unpaired := slices.Clone(cluster.Items())
	for _, item := range cli.Items() {
		var counterpart *yamlnode.Node
		if i := counterpartOf(item, unpaired, cli.Items()); i >= 0 {
			counterpart = unpaired[i]
			unpaired = slices.Delete(unpaired, i, i+1)
		}
		items = append(items, s.adopt(item, counterpart))
	}
	for _, item := range unpaired {
		isRemovedInCLI := s.isOwn(cli) && item.Origin() == nil
		if s.isOwn(item) || isRemovedInCLI {
			items = append(items, item)
		}
	}
	return cli.Derive(slices.DeleteFunc(items, (*yamlnode.Node).IsNull))
}

// counterpartOf finds an item by its value, or else by its name, or else takes the first that no other has a claim to.
func counterpartOf(item *yamlnode.Node, candidates, siblings []*yamlnode.Node) int {
	if i := slices.IndexFunc(candidates, func(other *yamlnode.Node) bool { return isWithin(item, other) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(candidates, func(other *yamlnode.Node) bool {
		isClaimed := slices.ContainsFunc(siblings, func(sibling *yamlnode.Node) bool { return isWithin(sibling, other) })
		isAdded := other.Kind() == yamlnode.Map && isByAPIServer(other.Origin())
		return other.Get("name").Str() == item.Get("name").Str() && !isClaimed && !isAdded
	})
}

// isWithin is true if the second has all of the first, and perhaps more fields.
func isWithin(part, whole *yamlnode.Node) bool {
	if part.Kind() != yamlnode.Map {
		return yamlnode.Compare(part, whole) == nil
	}
	return !slices.ContainsFunc(part.Fields(), func(field yamlnode.Field) bool { return !isWithin(field.Value, whole.Get(field.Name)) })
}

func (s share) isBy(origin *report.Origin) bool {
	return origin != nil && origin.By.Kind == report.WriterMutation && origin.By.Name == s.rule
}

func (s share) isOwn(n *yamlnode.Node) bool { return s.isBy(n.Origin()) }

func (s share) holdsOwn(n *yamlnode.Node) (holds bool) {
	n.Walk(func(inner *yamlnode.Node) { holds = holds || s.isOwn(inner) })
	return holds
}

func isByAPIServer(origin *report.Origin) bool {
	return origin != nil && origin.By.Kind == report.WriterAPIServer
}

func withoutDefaults(n *yamlnode.Node) *yamlnode.Node {
	switch {
	case n.Kind() == yamlnode.List:
		return n.Derive(slices.DeleteFunc(slices.Clone(n.Items()), func(item *yamlnode.Node) bool { return isByAPIServer(item.Origin()) }))
	case n.Kind() == yamlnode.Map:
		fields := slices.Clone(n.Fields())
		for i := range fields {
			fields[i].Value = withoutDefaults(fields[i].Value)
		}
		return n.WithFields(fields)
	case isByAPIServer(n.Origin()):
		return nil
	}
	return n
}

// freshIn finds an object's uid, its time of creation, and a name that comes of `generateName`.
func freshIn(object *yamlnode.Node) (values []string) {
	for _, name := range []string{"uid", "creationTimestamp", "name"} {
		if n := object.Get("metadata", name); n.Str() != "" && isByAPIServer(n.Origin()) {
			values = append(values, n.Str())
		}
	}
	return values
}

func (s share) isFresh(n *yamlnode.Node) bool {
	return slices.ContainsFunc(s.fresh, func(value string) bool { return strings.Contains(n.Str(), value) })
}

// isRespelled is true of a value that the API server has put in its own form, as `500m` for `0.5`.
func isRespelled(n *yamlnode.Node) bool {
	return isByAPIServer(n.Origin()) && n.Origin().Action == report.OriginChanged
}

// isDroppedInDecoding is true of a `false`, a zero or an empty value that the API server does not store,
// and of a Secret's `stringData`, which it moves to `data`.
func isDroppedInDecoding(cluster *yamlnode.Node, field yamlnode.Field) bool {
	if cluster.Get(field.Name) != nil || !isByAPIServer(cluster.OriginOf(field.Name)) {
		return false
	}
	return field.Name == "stringData" || field.Value.IsNull() || reflect.ValueOf(field.Value.Value()).IsZero()
}
