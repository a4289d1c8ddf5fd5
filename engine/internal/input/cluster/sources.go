package cluster

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// How a sentence refers to where a setting is from.
const (
	fromDefaults = "the chart's defaults"
	fromHelm     = "your Helm values"
)

// sources are the documents that can configure Kyverno.
type sources struct {
	release     release
	deployments map[Controller]*deployment
	// configMaps has them all: which one is Kyverno's depends on the release.
	configMaps []*yamlnode.Node
	problems   []report.Problem
}

// HoldsSettings reports whether a document shows by itself that it configures Kyverno.
func HoldsSettings(object *yamlnode.Node) bool {
	if object.Get("kind").Str() == "ConfigMap" {
		return isChartsConfigMap(object) || isNamed(object, chartName, chartName) || object.Has("data", KeyResourceFilters)
	}
	found, _ := releaseOf(object)
	return len(found.layers) > 0 || deploymentOf(object) != nil
}

// add reports whether the document is Helm values or a controller's Deployment.
func (all *sources) add(object *yamlnode.Node) bool {
	if d := deploymentOf(object); d != nil {
		all.deployments[d.controller] = d
		all.problems = append(all.problems, d.check()...)
		return true
	}
	found, problems := releaseOf(object)
	if len(found.layers) == 0 && MayBeValues(object) {
		found.layers, problems = kyvernosPart([]layer{writtenLayer(object)}, kyvernosChart)
	}
	if len(found.layers) == 0 {
		return false
	}
	all.problems = slices.Concat(all.problems, problems, all.release.add(found))
	for _, l := range found.layers {
		all.problems = append(all.problems, checkKeys(l)...)
	}
	return true
}

// MayBeValues gives the benefit of the doubt to a document that is meant for the cluster text.
func MayBeValues(object *yamlnode.Node) bool {
	hasKey := slices.ContainsFunc(object.Fields(), func(field yamlnode.Field) bool { return field.Name == chartName || homeOf(field.Name) != nil })
	return object.Get("kind") == nil && (hasKey || len(checkKeys(writtenLayer(object))) > 0)
}

// seenNamespace is the namespace of a part of Kyverno that the text has, or nil.
func (all *sources) seenNamespace() (namespace *yamlnode.Node) {
	for _, c := range controllers {
		if d := all.deployments[c]; d != nil {
			namespace = cmp.Or(namespace, d.object.Get("metadata", "namespace").UnlessEmpty())
		}
	}
	for _, configMap := range all.configMaps {
		if isChartsConfigMap(configMap) {
			namespace = cmp.Or(namespace, configMap.Get("metadata", "namespace").UnlessEmpty())
		}
	}
	return namespace
}

// settings lays Kyverno's ConfigMap over what the chart would make, since the ConfigMap is what runs.
func (all *sources) settings() (*Settings, []report.Problem) {
	s := &Settings{release: all.release, deployments: all.deployments, values: map[string]setting{}}
	s.names = namesOf(&all.release, all.release.values(), all.seenNamespace())
	rendered := render(&all.release, s.names)
	s.templates = rendered.templates
	s.set(rendered.data, fromHelm)

	create := s.names.values.Get("config", "create")
	problems := slices.Concat(all.problems, rendered.problems)
	for _, configMap := range all.configMaps {
		if !s.names.isConfigMap(configMap) {
			problems = append(problems, warnOfLookalike(configMap)...)
			continue
		}
		if isChartsConfigMap(configMap) || !create.BoolOr(true) {
			clear(s.values)
			s.isComplete = true
		}
		s.configMap = configMap
		s.set(configMap.Get("data"), s.fromConfigMap())
		problems = append(problems, checkConfigMapKeys(configMap)...)
	}
	if !create.BoolOr(true) && s.configMap == nil {
		problems = append(problems, report.Warning(codeNotUsed, create.FieldRange(),
			"With `config.create: false` the chart ignores these settings and Kyverno reads a ConfigMap of yours. Paste that one; until then the chart's defaults are used."))
	}
	s.readFlags()
	return s, slices.Concat(problems, s.parse(), s.checkFlags(), s.checkExceptionFlags(), s.warnOfOverridden(rendered.data))
}

// warnOfOverridden names each Helm value that the ConfigMap beside it contradicts.
func (s *Settings) warnOfOverridden(rendered *yamlnode.Node) (problems []report.Problem) {
	if s.configMap == nil {
		return nil
	}
	fromValues := &Settings{values: map[string]setting{}}
	fromValues.set(rendered, fromHelm)
	fromValues.parse()
	for _, field := range rendered.Fields() {
		if field.Value.IsWritten() && fromValues.meaning(field.Name) != s.meaning(field.Name) {
			problems = append(problems, report.Warning(codeNotUsed, field.Value.HeadRange(),
				"Kyverno's ConfigMap is in the text too, and has another `"+field.Name+"`. That is the one that Kyverno reads, so this value is not used."))
		}
	}
	return problems
}
