package coverage

import (
	"slices"

	"whymatch/engine/internal/advice/partition"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
)

// asRun returns the rule that a cluster runs, which is a generated native policy if there is one,
// and a sentence on what its bindings add.
func asRun(e *rule.Rule, options rule.Options) (run *rule.Rule, ofBindings string) {
	bound, mayBe := e.Logic.(rule.Bound)
	if !mayBe {
		return e, ""
	}
	native, bindings := bound.Native(options)
	if native == nil {
		return e, ""
	}
	run = &rule.Rule{Document: &rule.Document{Policy: native}, Definition: native.AsRule(policy.Validate)}
	switch {
	case len(bindings) == 0:
		return run, " With no binding, it runs on no request."
	case slices.ContainsFunc(bindings, takesAll):
		return run, ""
	}
	names := collect.Map(bindings, func(b *policy.Policy) string { return b.Name })
	return run, " A request must also get past the `matchResources` of the binding " + partition.Codes(names, "or") + "."
}

func takesAll(binding *policy.Policy) bool {
	narrows := func(field yamlnode.Field) bool { return field.Value.Len() > 0 }
	return !slices.ContainsFunc(binding.Spec.Get("matchResources").Fields(), narrows)
}
