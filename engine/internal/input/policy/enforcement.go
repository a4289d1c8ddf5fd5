package policy

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
)

// MayEnforce reports whether a validate or verifyImages rule of the spec has the action Enforce in some namespace.
func MayEnforce(spec, rule *yamlnode.Node) bool {
	isEnforce := func(action *yamlnode.Node) bool { return strings.EqualFold(action.Str(), "Enforce") }
	overrides := slices.Concat(rule.Get("validate", "failureActionOverrides").Items(), spec.Get("validationFailureActionOverrides").Items())
	if slices.ContainsFunc(overrides, func(override *yamlnode.Node) bool { return isEnforce(override.Get("action")) }) {
		return true
	}
	bodies := rule.Get("verifyImages").Items()
	if len(bodies) == 0 {
		bodies = []*yamlnode.Node{rule.Get("validate")}
	}
	return slices.ContainsFunc(bodies, func(body *yamlnode.Node) bool {
		return isEnforce(body.Get("failureAction")) || !body.Has("failureAction") && isEnforce(spec.Get("validationFailureAction"))
	})
}
