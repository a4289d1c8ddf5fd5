package delivery

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

// Kyverno does not run policies on the objects that it writes while running them.
var ownKinds = []string{"AdmissionReport", "ClusterAdmissionReport", "BackgroundScanReport", "ClusterBackgroundScanReport", "UpdateRequest"}

// IsOwnKind reports whether Kyverno drops every request for a kind, whatever its settings.
func IsOwnKind(kind string) bool { return slices.Contains(ownKinds, kind) }

// Filters says whether a request passes the filters in front of all of Kyverno's handlers.
// The step is shared, so do not change it.
func (route *Route) Filters() *report.Step { return route.filtersOn(0, nil) }

// EngineFilters adds the second look that the engine of ClusterPolicies takes, at the objects
// instead of the request.
func (route *Route) EngineFilters() *report.Step {
	return route.filtersOn(1, []*yamlnode.Node{route.request.Object, route.request.OldObject})
}

func (route *Route) filtersOn(slot int, objects []*yamlnode.Node) *report.Step {
	if route.filters[slot] == nil {
		checks := append(route.exclusions(), route.resourceFilters(route.request.Namespace.Str(), objects)...)
		if kind := route.request.Kind.Kind; IsOwnKind(kind) {
			checks = append(checks, report.Step{Kind: report.StepFilter, Verdict: report.No, Got: route.request.KindNode().Located(kind),
				Text: "Kyverno drops every request for a " + report.Code(kind) + ", which is one of its own kinds"})
		}
		route.filters[slot] = allFilters(checks)
	}
	return route.filters[slot]
}

func allFilters(checks []report.Step) *report.Step {
	return new(report.All(report.StepFilters, "Kyverno's filters must let it through", report.Range{}, checks...))
}

// Drops reports whether an entry of resourceFilters takes an object. For a Namespace, the
// entry's namespace is enough. Kyverno: ToFilter in pkg/config/config.go.
func Drops(f *cluster.Filter, resource *kube.Resource, namespace, name string) bool {
	return f.Kind.Matches(resource.GVK, resource.SubResource) &&
		(kube.Wildcard(f.Namespace, namespace) && kube.Wildcard(f.Name, name) || resource.GVK == kube.Namespace && kube.Wildcard(f.Namespace, name))
}

func (route *Route) resourceFilters(namespace string, objects []*yamlnode.Node) (checks []report.Step) {
	r, filters := route.request, route.cluster.Settings.Filters
	for i := range filters {
		f := &filters[i]
		if f.OnlyKind != "" && f.OnlyKind != r.Resource.Kind {
			continue
		}
		drops := Drops(f, r.Resource, namespace, r.Name.Str())
		for _, object := range objects {
			drops = drops || object != nil && Drops(f, r.Resource, r.ObjectNamespace().Str(), object.Get("metadata", "name").Str())
		}
		if drops && len(checks) < mostFilters {
			checks = append(checks, route.droppedBy(f))
		}
	}
	if len(checks) == 0 {
		return []report.Step{{Kind: report.StepFilter, Verdict: report.Yes, Text: "no entry of `resourceFilters` covers it"}}
	}
	return checks
}

// Each filter that is named comes with a remedy, which takes a pass over them all.
const mostFilters = 8

func (route *Route) droppedBy(f *cluster.Filter) report.Step {
	r := route.request
	step := report.Step{
		Kind: report.StepFilter, Verdict: report.No, Want: report.Value{Text: report.Shorten(f.Text), At: f.At}, Got: r.KindNode().Located(r.Resource.Title()),
		Text: "Kyverno drops the request: the entry " + report.Code(f.Text) + " of `resourceFilters` covers it",
	}
	if f.Namespace != "*" {
		step.Got = r.Namespace.Located(r.Namespace.Str())
		step.Reads = report.FactNamespace
	}
	if route.explain {
		step.Notes = route.remedy(cluster.KeyResourceFilters, "the filter "+report.Code(f.Text), "Remove", report.Code(f.Text)+" from the filters", route.cluster.WithoutFilter(*f))
	}
	return step
}

// exclusions checks excludeGroups and its like. One entry with "!" outweighs all the others.
func (route *Route) exclusions() (checks []report.Step) {
	for _, exclusion := range route.cluster.Settings.Exclusions {
		values, what, reads := route.identity(exclusion.Key)
		i := slices.IndexFunc(values, func(value *yamlnode.Node) bool { return kube.Wildcard(exclusion.Pattern, value.Str()) })
		if i < 0 {
			continue
		}
		step := report.Step{Kind: report.StepFilter, Verdict: report.Is(exclusion.Negated), Reads: reads,
			Want: report.Value{Text: report.Shorten(exclusion.Pattern), At: exclusion.At}, Got: values[i].Located(values[i].Str()),
			Operands: &report.Operands{Found: values[i].Str()}}
		who := "the requester " + what + " " + report.Code(values[i].Str())
		if exclusion.Negated {
			step.Text = who + ", which " + report.Code("!"+exclusion.Pattern) + " in `" + exclusion.Key + "` keeps from being dropped"
			return []report.Step{step}
		}
		step.Text = "Kyverno drops the request: " + who + ", which `" + exclusion.Key + "` covers"
		if len(checks) == mostFilters {
			continue
		}
		if route.explain {
			step.Notes = route.remedy(exclusion.Key, "the entry "+report.Code(exclusion.Pattern), "Remove", report.Code(exclusion.Pattern)+" from `"+exclusion.Key+"`", route.cluster.WithoutExclusion(exclusion))
		}
		checks = append(checks, step)
	}
	if len(checks) > 0 {
		return checks
	}
	passed := report.Step{Kind: report.StepFilter, Verdict: report.Yes, Text: "the requester is in none of `excludeGroups`, `excludeUsernames`, `excludeRoles` and `excludeClusterRoles`"}
	for _, exclusion := range route.cluster.Settings.Exclusions {
		if _, _, reads := route.identity(exclusion.Key); !exclusion.At.IsZero() && exclusion.Pattern != "system:nodes" {
			passed.Reads |= reads
		}
	}
	return []report.Step{passed}
}

func (route *Route) identity(key string) (values []*yamlnode.Node, what string, reads report.Facts) {
	switch r := route.request; key {
	case cluster.KeyExcludeUsernames:
		return []*yamlnode.Node{r.Username}, "is", report.FactRequester
	case cluster.KeyExcludeGroups:
		return r.Groups.Items(), "is in the group", report.FactRequester | report.FactGroups
	case cluster.KeyExcludeRoles:
		return r.Roles.Items(), "holds the Role", report.FactRoles
	default:
		return r.ClusterRoles.Items(), "holds the ClusterRole", report.FactRoles
	}
}
