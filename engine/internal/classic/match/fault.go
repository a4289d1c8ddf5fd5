package match

import (
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// SelectorFault says why Kubernetes cannot parse a selector, or returns "".
func SelectorFault(selector *yamlnode.Node) string {
	for _, want := range selector.Get("matchLabels").Fields() {
		if !kube.IsLabelKey(want.Name) || !kube.IsLabelValue(want.Value.Str()) {
			return report.Code(want.Name+": "+want.Value.Str()) + " is not a valid label (a selector takes no wildcards here)"
		}
	}
	for _, want := range selector.Get("matchExpressions").Items() {
		if fault := expressionFault(want.Get("key").Str(), want.Get("operator").Str(), want.Get("values").Strings()); fault != "" {
			return fault
		}
	}
	return ""
}
