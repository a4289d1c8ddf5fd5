package selector

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Faults visits each part of a selector that Kubernetes cannot parse, with the reason.
func Faults(selector *yamlnode.Node, visit func(at report.Range, fault string)) {
	for _, want := range selector.Get("matchLabels").Fields() {
		if !kube.IsLabelKey(want.Name) || !kube.IsLabelValue(want.Value.Str()) {
			visit(want.Value.FieldRange(), report.Code(want.Name+": "+want.Value.Str())+" is not a valid label (a selector takes no wildcards here)")
		}
	}
	for _, want := range selector.Get("matchExpressions").Items() {
		if fault := expressionFault(want.Get("key").Str(), want.Get("operator").Str(), want.Get("values").Strings()); fault != "" {
			visit(want.Range(), fault)
		}
	}
}

// Fault says why Kubernetes cannot parse a selector, or returns "".
func Fault(selector *yamlnode.Node) (first string) {
	Faults(selector, func(_ report.Range, fault string) { first = cmp.Or(first, fault) })
	return first
}

func expressionFault(key, operator string, values []string) string {
	invalid := slices.IndexFunc(values, func(value string) bool { return !kube.IsLabelValue(value) })
	switch takesValues := operator == kube.In || operator == kube.NotIn; {
	case !takesValues && operator != kube.Exists && operator != kube.DoesNotExist:
		return report.Code(operator) + " is not an operator of a selector"
	case takesValues && len(values) == 0:
		return "`" + operator + "` needs values"
	case !takesValues && len(values) > 0:
		return "`" + operator + "` takes no values"
	case !kube.IsLabelKey(key):
		return report.Code(key) + " is not a valid label key"
	case invalid >= 0:
		return report.Code(cmp.Or(values[invalid], key)) + " is not a valid label value (expressions take no wildcards)"
	}
	return ""
}
