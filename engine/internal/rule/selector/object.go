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
