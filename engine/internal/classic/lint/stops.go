package lint

import (
	"slices"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/classic/lint/region"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// stop is something that keeps requests from the engine.
type stop struct {
	// subject is the field of a filter that it bears on most.
	subject string
	// key is a setting's name, and entry is the part of its value that does it. For what no setting
	// changes, key is empty and entry is the reason.
	key, entry string
	// region is the requests that it is sure to keep out.
	region region.Region
}

func (s stop) reason() string {
	switch s.key {
	case "":
		return s.entry
	case cluster.KeyWebhooks:
		return "the webhook leaves out " + report.Code(s.entry)
	case cluster.KeyResourceFilters:
		return "the filter " + report.Code(s.entry) + " drops it"
	}
	return "`" + s.key + "` lists " + report.Code(s.entry)
}

type stops []stop

func (all stops) hasFilter() bool {
	return slices.ContainsFunc(all, func(s stop) bool { return s.key == cluster.KeyResourceFilters })
}

// String ends a sentence with the reasons, and adds the remedy.
func (all stops) String() string {
	var reasons, values []string
	for _, s := range all {
		if !slices.Contains(reasons, s.reason()) {
			reasons = append(reasons, s.reason())
		}
		if value := "`config." + s.key + "`"; s.key != "" && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	if len(values) == 0 {
		return report.Join(reasons, "and") + ". No setting changes that."
	}
	return report.Join(reasons, "and") + ". Change " + report.Join(values, "and") + " in the Helm values or, if yours differ already, add them to the cluster text."
}

// stopping returns what keeps every request in a region out, or nil. It goes on after the first
// proof, since lifting one stop is of no use while another holds.
func (p *pass) stopping(r region.Region) (found stops) {
	left := slices.Concat(p.fixedStops(r), stopsOf(p.cluster.Settings, r))
	for {
		regions := collect.Map(left, func(s stop) region.Region { return s.region })
		used, covered := p.prover.Covered(r, regions)
		if !covered {
			return found
		}
		for _, i := range used {
			found = append(found, left[i])
		}
		for _, i := range slices.Backward(used) {
			left = slices.Delete(left, i, i+1)
		}
	}
}

// fixedStops returns one for each kind of a region that no installation gets to see.
func (p *pass) fixedStops(r region.Region) (found stops) {
	for _, kinds := range r.With(region.Kinds) {
		for _, kind := range kinds.Node.Strings() {
			var reason string
			switch served := p.served(kind); {
			case every(served, func(r *kube.Resource) bool { return delivery.IsExempt(r.GVK) }):
				reason = "the API server shows " + report.Code(kind) + " to no webhook"
			case every(served, func(r *kube.Resource) bool { return delivery.IsOwnKind(r.Kind) }):
				reason = "Kyverno drops requests for its own kind " + report.Code(kind)
			default:
				continue
			}
			found = append(found, stop{region.Kinds, "", reason, region.Region{{Subject: region.Kinds, Values: []region.Value{region.Kind(kind)}}}})
		}
	}
	return found
}

// stopsOf leaves out the filters on kinds that a region does not name: they cannot cover any of it.
func stopsOf(settings *cluster.Settings, r region.Region) (all stops) {
	add := func(subject, key, entry string, stopped ...region.Constraint) {
		all = append(all, stop{subject, key, entry, stopped})
	}
	for _, expression := range settings.NamespaceSelector.Get("matchExpressions").Items() {
		if expression.Get("key").Str() == kube.NameLabel && expression.Get("operator").Str() == kube.NotIn {
			for _, name := range expression.Get("values").Strings() {
				add(region.Namespaces, cluster.KeyWebhooks, name, region.OneOf(region.Namespaces, nil, name))
			}
		}
	}
	for i := range settings.Filters {
		filter := &settings.Filters[i]
		// A filter reads the request's name, and a rule the object's.
		if filter.Name != "*" || filter.OnlyKind != "" && !r.NamesKind(filter.OnlyKind) {
			continue
		}
		kind := region.KindOf(filter.Kind)
		subject := region.Kinds
		if filter.Namespace != "*" {
			subject = region.Namespaces
		}
		// A rule on Pods also selects their ephemeral containers, which a filter on Pods lets through.
		if !kind.FitsPod() || kube.Wildcard(filter.Kind.SubResource, kube.EphemeralContainers) {
			add(subject, cluster.KeyResourceFilters, filter.Text,
				region.Constraint{Subject: region.Kinds, Values: []region.Value{kind}}, region.OneOf(region.Namespaces, nil, filter.Namespace))
		}
	}
	if slices.ContainsFunc(settings.Exclusions, func(e cluster.Exclusion) bool { return e.Negated }) {
		return all
	}
	for _, e := range settings.Exclusions {
		c := region.Constraint{Subject: region.Subjects, Values: []region.Value{{region.User, e.Pattern}}}
		switch e.Key {
		case cluster.KeyExcludeGroups:
			c.Values[0][0] = region.Group
		case cluster.KeyExcludeRoles:
			c = region.OneOf(region.Roles, nil, e.Pattern)
		case cluster.KeyExcludeClusterRoles:
			c = region.OneOf(region.ClusterRoles, nil, e.Pattern)
		}
		add(c.Subject, e.Key, e.Pattern, c)
	}
	return all
}
