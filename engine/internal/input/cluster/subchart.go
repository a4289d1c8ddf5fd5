package cluster

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Which part of some Helm values is for Kyverno's chart, if any.

// chart is what is known of the chart that some values are for.
type chart uint8

const (
	unknownChart chart = iota
	kyvernosChart
	// otherChart can still have Kyverno's as a subchart.
	otherChart
)

// whichChart goes by a chart's name. Without one, a hint such as its folder can only speak for Kyverno's.
func whichChart(name, hint string) chart {
	switch {
	case path.Base(cmp.Or(name, hint)) == chartName:
		return kyvernosChart
	case name != "":
		return otherChart
	}
	return unknownChart
}

// kyvernosPart returns the layers as Kyverno's chart gets them, or none if nothing shows that it does.
func kyvernosPart(layers []layer, of chart) (parts []layer, problems []report.Problem) {
	var merged *yamlnode.Node
	for _, l := range layers {
		merged = yamlnode.Merge(merged, l.values)
	}
	prefix, found := findChart(merged, deepestChart)
	if of == otherChart && !slices.Contains(prefix, chartName) || !found && of != kyvernosChart {
		return nil, nil
	}
	if !found && merged.Has(chartName) {
		prefix = []string{chartName}
	}
	for _, l := range layers {
		parts = append(parts, l.under(prefix))
		if len(prefix) > 0 {
			problems = append(problems, warnOfOutsiders(l.values, prefix)...)
		}
	}
	return parts, problems
}

// Values of a subchart sit at most this far down.
const deepestChart = 4

// findChart tries the chart's own name first, since the chart around it can have the same keys.
func findChart(values *yamlnode.Node, depth int) (path []string, found bool) {
	if depth < 0 {
		return nil, false
	}
	if path, found := findChart(values.Get(chartName), depth-1); found {
		return slices.Insert(path, 0, chartName), true
	}
	if isForChart(values) {
		return nil, true
	}
	for _, field := range values.Fields() {
		if field.Name == chartName {
			continue
		}
		if path, found := findChart(field.Value, depth-1); found {
			return slices.Insert(path, 0, field.Name), true
		}
	}
	return nil, false
}

// isForChart goes by keys that other charts are unlikely to have.
func isForChart(values *yamlnode.Node) bool {
	hasSetting := slices.ContainsFunc(values.Get("config").Fields(), func(field yamlnode.Field) bool {
		return slices.Contains(keys, field.Name) || strings.HasPrefix(field.Name, KeyResourceFilters) || field.Name == keyExcludeHome
	})
	hasFeature := slices.ContainsFunc(flags, func(f flag) bool { return values.Has("features", f.feature) })
	return hasSetting || hasFeature || values.Has(Background.key()) || values.Has(Reports.key()) ||
		values.Has(Admission.key(), "container") || values.Has(Admission.key(), keyOverride)
}

// warnOfOutsiders names the values for Kyverno that stand outside its subchart's key.
func warnOfOutsiders(values *yamlnode.Node, prefix []string) (problems []report.Problem) {
	for _, field := range values.Fields() {
		home := homeOf(field.Name)
		if len(home) > 1 && field.Name != "extraArgs" || isForChart(yamlnode.Object(field.Name, field.Value)) {
			problems = append(problems, report.Warning(codeUnknown, field.Value.HeadRange(), "Kyverno's chart gets only what is under "+
				report.Code(strings.Join(prefix, "."))+", so this does not reach it. The value is "+report.Code(strings.Join(slices.Concat(prefix, home), "."))+"."))
		}
	}
	return problems
}
