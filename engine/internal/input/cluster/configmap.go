package cluster

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// configMapKeys are all that Kyverno reads. Kyverno: load in pkg/config/config.go.
var configMapKeys = append([]string{"generateSuccessEvents", "successEventActions", "updateRequestThreshold", "webhookAnnotations", "webhookLabels"}, keys...)

// hasChartLabels is false for the chart kyverno-policies, and for what people label as part of Kyverno.
func hasChartLabels(object *yamlnode.Node, component string) bool {
	labels := object.Get("metadata", "labels")
	version, isChart := strings.CutPrefix(labels.Get("helm.sh/chart").Str(), chartName+"-")
	whole := labels.Get("app.kubernetes.io/part-of").Str()
	isPart := labels.Get("app.kubernetes.io/component").Str() == component || object.Get("metadata", "name").Str() == whole
	return isChart && strings.IndexAny(version, "v0123456789") == 0 || isPart && strings.Contains(whole, chartName)
}

// isChartsConfigMap needs more than labels, because the chart's other ConfigMaps have the same.
func isChartsConfigMap(object *yamlnode.Node) bool {
	data := object.Get("data")
	hasSetting := slices.ContainsFunc(configMapKeys, func(key string) bool { return data.Get(key) != nil })
	isEmptied := data.Len() == 0 && strings.HasSuffix(object.Get("metadata", "name").Str(), chartName)
	return object.Get("kind").Str() == "ConfigMap" && hasChartLabels(object, "config") && (hasSetting || isEmptied)
}

func isNamed(object *yamlnode.Node, namespace, name string) bool {
	return kube.NamespaceOf(object) == namespace && object.Get("metadata", "name").Str() == name
}

func (n names) isConfigMap(object *yamlnode.Node) bool {
	return isChartsConfigMap(object) || isNamed(object, chartName, chartName) || isNamed(object, n.home.Str(), n.configMap())
}

func warnOfLookalike(configMap *yamlnode.Node) []report.Problem {
	if !configMap.Has("data", KeyResourceFilters) && configMap.Get("metadata", "name").Str() != chartName {
		return nil
	}
	return []report.Problem{report.Warning(codeNotUsed, configMap.Nearest("metadata", "name").FieldRange(),
		"This looks like Kyverno's ConfigMap, but it is read as an ordinary one. Name it `kyverno` in the namespace `kyverno`, or keep the chart's labels on it.")}
}

func checkConfigMapKeys(configMap *yamlnode.Node) (problems []report.Problem) {
	for _, field := range configMap.Get("data").Fields() {
		if slices.Contains(configMapKeys, field.Name) {
			continue
		}
		problem := report.Warning(codeUnknown, field.Value.HeadRange(), "Kyverno reads no key "+report.Code(field.Name)+" from its ConfigMap, so this does nothing.")
		if home := homeOf(field.Name); home != nil {
			problem.Message += " It is the Helm value `" + strings.Join(home, ".") + "`."
		} else if meant := spelling.Closest(field.Name, configMapKeys); meant != "" {
			problem = didYouMean(problem, field, meant, true)
		}
		problems = append(problems, problem)
	}
	return problems
}
