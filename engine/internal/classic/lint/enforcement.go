package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
)

// mayEnforce reports whether a validate or verifyImages rule has the action Enforce in some namespace.
func (p *pass) mayEnforce() bool {
	isEnforce := func(action *yamlnode.Node) bool { return strings.EqualFold(action.Str(), "Enforce") }
	overrides := slices.Concat(p.rule.Get("validate", "failureActionOverrides").Items(), p.spec.Get("validationFailureActionOverrides").Items())
	if slices.ContainsFunc(overrides, func(override *yamlnode.Node) bool { return isEnforce(override.Get("action")) }) {
		return true
	}
	bodies := p.rule.Get("verifyImages").Items()
	if len(bodies) == 0 {
		bodies = []*yamlnode.Node{p.rule.Get("validate")}
	}
	return slices.ContainsFunc(bodies, func(body *yamlnode.Node) bool {
		return isEnforce(body.Get("failureAction")) || !body.Has("failureAction") && isEnforce(p.spec.Get("validationFailureAction"))
	})
}

// errorConsequence ends a sentence about an error in the rule's preconditions.
func (p *pass) errorConsequence() string {
	isAwaited := p.ruleType == policy.Mutate || p.ruleType == policy.VerifyImages || p.ruleType == policy.Validate && p.mayEnforce()
	switch {
	case isAwaited && !p.ignoresErrors:
		return "which blocks the request"
	case p.ruleType == policy.Validate && !isAwaited:
		return "and under `Audit` the rule reports one"
	}
	return "and the rule does not run"
}
