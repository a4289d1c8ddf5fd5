package cluster

import (
	"slices"
	"strings"

	"whymatch/engine/internal/doc"
	"whymatch/engine/report"
)

// source is a document that configures Kyverno: its ConfigMap, or the Helm values that make one.
type source struct {
	configMap *doc.Node
	// chart is the map that holds the chart's `config` key.
	chart *doc.Node
}

func (s source) isHelm() bool { return s.chart != nil }

// name is how a sentence refers to the source.
func (s source) name() string {
	switch {
	case s.isHelm():
		return "your Helm values"
	case s.configMap != nil:
		return "your ConfigMap " + s.configMap.Get("metadata", "name").Str()
	}
	return "the chart's defaults"
}

// Values of a subchart or of a GitOps resource sit at most this far down.
const deepestChart = 4

// HoldsSettings reports whether a document configures Kyverno.
func HoldsSettings(object *doc.Node) bool {
	_, found := sourceOf(object)
	return found
}

func sourceOf(object *doc.Node) (source, bool) {
	switch object.Get("kind").Str() {
	case "ConfigMap":
		return source{configMap: object}, isKyvernos(object)
	case "":
		if object.Get("config").Kind() == doc.Map && (hasChartKey(object.Get("config")) || findChart(object, deepestChart) == nil) {
			return source{chart: object}, true
		}
	case "HelmRelease", "Application":
	default:
		return source{}, false
	}
	chart := findChart(object, deepestChart)
	return source{chart: chart}, chart != nil
}

func findChart(n *doc.Node, depth int) *doc.Node {
	if hasChartKey(n.Get("config")) {
		return n
	}
	if depth == 0 {
		return nil
	}
	// Another subchart can have a `config` key too.
	found := findChart(n.Get("kyverno"), depth-1)
	for _, field := range n.Fields() {
		if found == nil {
			found = findChart(field.Value, depth-1)
		}
	}
	return found
}

func hasChartKey(config *doc.Node) bool {
	return slices.ContainsFunc(config.Fields(), func(field doc.Field) bool {
		return slices.Contains(keys, field.Name) || strings.HasPrefix(field.Name, KeyResourceFilters) || field.Name == "excludeKyvernoNamespace"
	})
}

// isKyvernos needs keys as well as labels, because the chart's metrics ConfigMap has the same labels.
func isKyvernos(configMap *doc.Node) bool {
	metadata := configMap.Get("metadata")
	if metadata.Get("name").Str() == "kyverno" && metadata.Get("namespace").Str() == "kyverno" {
		return true
	}
	labels := metadata.Get("labels")
	fromChart := strings.HasPrefix(labels.Get("helm.sh/chart").Str(), "kyverno-") ||
		strings.Contains(labels.Get("app.kubernetes.io/part-of").Str(), "kyverno")
	return fromChart && hasChartKey(configMap.Get("data"))
}

func unrecognisedSettings(configMap *doc.Node) []report.Problem {
	if isKyvernos(configMap) || !configMap.Has("data", KeyResourceFilters) && configMap.Get("metadata", "name").Str() != "kyverno" {
		return nil
	}
	return []report.Problem{report.Warning("settings-not-used", configMap.Nearest("metadata", "name").FieldRange(),
		"This looks like Kyverno's ConfigMap, but it is read as an ordinary one. Name it `kyverno` in the namespace `kyverno`, or keep the chart's labels on it.")}
}
