package cluster

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

const chartName = "kyverno"

// release is what the text says of Kyverno's Helm release.
type release struct {
	// resource is the `metadata` of the HelmRelease or the Application, if there is one.
	resource *yamlnode.Node
	isFlux   bool
	// givenName and target are set where the resource says them outright.
	givenName string
	target    *yamlnode.Node
	layers    []layer
}

// add lays the next document over the earlier ones, as one more `--values` or a patch would.
func (r *release) add(next release) (problems []report.Problem) {
	if name, other := next.resource.Get("name"), r.resource.Get("name"); name != nil && other != nil && name.Str() != other.Str() {
		problems = append(problems, report.Warning(codeUnread, name.FieldRange(), report.Code(other.Str())+
			" installs Kyverno too. A cluster has one installation, so the two are merged here, and this one wins. Keep only yours."))
	}
	r.resource = yamlnode.Merge(r.resource, next.resource)
	r.isFlux = r.isFlux || next.isFlux
	r.givenName = cmp.Or(next.givenName, r.givenName)
	r.target = cmp.Or(next.target, r.target)
	r.layers = append(r.layers, next.layers...)
	return problems
}

func (r *release) name() string {
	name := r.resource.Get("name").Str()
	if r.isFlux && r.target != nil {
		name = r.target.Str() + "-" + name
	}
	return cmp.Or(r.givenName, name, chartName)
}

// namespace is nil if the text does not say it.
func (r *release) namespace() *yamlnode.Node {
	if r.isFlux {
		return cmp.Or(r.target, r.resource.Get("namespace").UnlessEmpty())
	}
	return r.target
}

// values returns the user's values over the chart's own.
func (r *release) values() *yamlnode.Node {
	merged := chartDefaults()
	for _, l := range r.layers {
		if l.values.Kind() == yamlnode.Map {
			merged = yamlnode.Merge(merged, l.values)
		}
	}
	return merged
}

// set changes a value in the layer that has the last word on it.
func (r *release) set(path []string, value *yamlnode.Node) []report.Edit {
	for _, l := range slices.Backward(r.layers) {
		if l.values.Get(path...) != nil {
			return l.set(path, value)
		}
	}
	return r.layers[0].set(path, value)
}

// releaseOf reads bare values, a Flux HelmRelease or an Argo CD Application. The release has no
// layers if the document does not install Kyverno.
func releaseOf(object *yamlnode.Node) (release, []report.Problem) {
	switch object.Get("kind").Str() {
	case "":
		layers, problems := kyvernosPart([]layer{writtenLayer(object)}, unknownChart)
		return release{layers: layers}, problems
	case "HelmRelease":
		return fluxRelease(object)
	case "Application":
		return argoRelease(object)
	}
	return release{}, nil
}

func fluxRelease(object *yamlnode.Node) (release, []report.Problem) {
	spec := object.Get("spec")
	hint := cmp.Or(spec.Get("chartRef", "name").Str(), object.Get("metadata", "name").Str())
	values := writtenLayer(object).under([]string{"spec", "values"})
	layers, problems := kyvernosPart([]layer{values}, whichChart(spec.Get("chart", "spec", "chart").Str(), hint))
	found := release{resource: object.Get("metadata"), isFlux: true, givenName: spec.Get("releaseName").Str(), target: spec.Get("targetNamespace").UnlessEmpty(), layers: layers}
	return found, append(problems, unfetched(spec.Get("valuesFrom"), spec.Get("chart", "spec", "valuesFiles"), spec.Get("postRenderers"))...)
}

func argoRelease(object *yamlnode.Node) (release, []report.Problem) {
	spec := object.Get("spec")
	for _, source := range append([]*yamlnode.Node{spec.Get("source")}, spec.Get("sources").Items()...) {
		helm := source.Get("helm")
		if helm == nil && !source.Has("chart") {
			continue // a folder of manifests, which may well be named kyverno
		}
		all, problems := argoLayers(source)
		layers, more := kyvernosPart(all, whichChart(source.Get("chart").Str(), source.Get("path").Str()))
		if len(layers) > 0 {
			target := cmp.Or(helm.Get("namespace").UnlessEmpty(), spec.Get("destination", "namespace").UnlessEmpty())
			found := release{resource: object.Get("metadata"), givenName: helm.Get("releaseName").Str(), target: target, layers: layers}
			return found, slices.Concat(problems, more, unfetched(helm.Get("valueFiles"), helm.Get("fileParameters")))
		}
	}
	return release{}, nil
}

func argoLayers(source *yamlnode.Node) (layers []layer, problems []report.Problem) {
	helm := source.Get("helm")
	values := writtenLayer(source).under([]string{"helm", "valuesObject"})
	switch text := helm.Get("values"); {
	case text.Kind() == yamlnode.String && values.values.Len() == 0:
		values, problems = stringLayer(text)
	case text.Str() != "":
		problems = append(problems, report.Warning(codeNotUsed, text.HeadRange(), "Beside `valuesObject`, Argo CD ignores `values`. Merge the two."))
	case text.Len() > 0:
		problems = append(problems, report.Warning(codeInvalid, text.HeadRange(),
			"Argo CD takes only a string under `values`, so this is left unread. Write `values: |`, or `valuesObject:`."))
	}
	parameters, more := parameterLayer(helm.Get("parameters"))
	return []layer{values, parameters}, append(problems, more...)
}

// unfetched warns of each list of values that are kept somewhere else.
func unfetched(lists ...*yamlnode.Node) (problems []report.Problem) {
	for _, list := range lists {
		if list.Len() > 0 {
			problems = append(problems, report.Warning(codeUnread, list.HeadRange(), report.Code(list.Key().Str())+
				" can change Kyverno's settings, and is not read here. Paste those values above this document, or paste Kyverno's ConfigMap and Deployments from the cluster."))
		}
	}
	return problems
}

// isEditable reports whether a value of the release can be edited where it stands.
func (r *release) isEditable(value *yamlnode.Node) bool {
	return slices.ContainsFunc(r.layers, func(l layer) bool { return l.isEditable && l.values.Range().Contains(value.Range()) })
}
