package selector

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// OfObject checks the selector of a list against one stored object. Nil selects every object.
func OfObject(selector, object *yamlnode.Node) report.Step {
	return Check(report.StepSelector, selector, ObjectLabels("it", object))
}

// Selects is OfObject without the reason.
func Selects(selector, object *yamlnode.Node) bool {
	return selector == nil || OfObject(selector, object).Verdict == report.Yes
}

// HasTerms reports whether a selector asks for anything.
func HasTerms(selector *yamlnode.Node) bool {
	return selector.Get("matchLabels").Len()+selector.Get("matchExpressions").Len() > 0
}

// IsEmpty is true of a selector that is there and has no terms. Kyverno sends it as "<none>", which the API server cannot parse.
func IsEmpty(selector *yamlnode.Node) bool { return !selector.IsNull() && !HasTerms(selector) }
