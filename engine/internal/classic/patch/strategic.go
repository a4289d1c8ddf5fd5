package patch

import (
	"errors"

	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/report"
)

// Strategic applies a `patchStrategicMerge` whose variables are resolved.
// Kyverno: pkg/engine/mutate/patch/strategicMergePatch.go.
func Strategic(patch, object *yamlnode.Node, options pattern.Options) Result {
	result := Result{Object: object, At: patch.HeadRange()}
	if patch.Kind() != yamlnode.Map {
		result.Err = jmespath.Errorf(jmespath.Invalid, "it must be a map, and is %s", patch.Kind())
		return result
	}
	a := anchors{Options: options}
	plain, err := a.resolve(patch.Become(yamlnode.WholeNumbers(patch.Value()), nil), place.Object(object))
	if unmet, isUnmet := errors.AsType[*unmetAnchor](err); isUnmet {
		// Kyverno still merges, with an empty patch.
		a.idle = []report.Step{unmet.asLastWord()}
		plain = yamlnode.Object()
		err = nil
	} else if err == nil {
		plain, err = stripTop(plain)
	}
	m := merger{budget: options.Budget}
	merged := object
	if err == nil {
		merged, err = m.merge(place.Object(object), plain, schema{})
	}
	if err == nil && yamlnode.Compare(object, merged) != nil {
		err = checkOutcome(object, merged, options.Budget)
		result.Object = merged
		result.IsApplied = true
	}
	result.Idle = a.idle
	result.Notes = m.notes
	result.Err = err
	if err == nil && !result.IsApplied && len(result.Idle) == 0 {
		result.Idle = []report.Step{{Kind: report.StepPatch, Verdict: report.NotRun, Text: whyNothingNew(plain, place.Object(object)), Want: report.Value{At: result.At}}}
	}
	return result
}
