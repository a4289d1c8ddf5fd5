package accept

import (
	"slices"

	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

var bodyFields = []string{"validate", "mutate", "generate", "verifyImages"}

// hasBody counts an empty `validate`, because the schema fills in one of its fields.
func hasBody(rule *yamlnode.Node, name string) bool {
	return rule.Get(name).Len() > 0 || name == "validate" && rule.Has(name)
}

func bodiesOf(rule *yamlnode.Node) []string {
	return slices.DeleteFunc(slices.Clone(bodyFields), func(name string) bool { return !hasBody(rule, name) })
}

func (c *checker) ruleNames() {
	seen := map[string]bool{}
	for _, rule := range c.written {
		name := rule.Nearest("name")
		if seen[name.Str()] && c.isSound(rule) {
			c.refuse(schema.CodeDuplicate, name.Range(), "an earlier rule is also named "+report.Code(name.Str()), "Give each rule its own name.")
		}
		seen[name.Str()] = true
	}
}

// ruleOutline makes the checks that come before Kyverno looks up any kind.
// Kyverno: Rule.Validate in api/kyverno/v1/rule_types.go.
func (c *checker) ruleOutline(rule *yamlnode.Node) {
	switch bodies := bodiesOf(rule); {
	case len(bodies) == 0:
		c.refuse(schema.CodeMissingField, rule.HeadRange(), "this rule does nothing", "Add "+schema.Choice(bodyFields)+".")
	case len(bodies) > 1:
		c.refuse(schema.CodeConflict, rule.Get(bodies[1]).HeadRange(), "this rule has "+report.Join(schema.Quoted(bodies), "and")+", and a rule does one thing", "Split it in two.")
	}
	if extractors := rule.Get("imageExtractors"); extractors != nil && !hasBody(rule, "verifyImages") {
		c.refuse(schema.CodeConflict, extractors.HeadRange(), "only a rule with `verifyImages` can have `imageExtractors`", "Remove them.")
	}
	c.emptyMatch(rule.Get("match"), rule.Get("exclude"))
	for _, filter := range selectionFilters(rule) {
		c.filter(filter)
		if c.namespace != "" {
			c.namespacedFilter(filter)
		}
	}
	c.overrides(rule.Get("validate", "failureActionOverrides"))
	c.podSecurity(rule.Get("validate", "podSecurity"))
	if body := rule.Get("mutate"); body.Len() > 0 {
		c.targetsStayHome(body)
		// Here the policy's setting counts even if the rule turns it off.
		if body.Get("targets").Len() == 0 && (c.updatesExisting(rule) || c.spec.Get("mutateExistingOnPolicyUpdate").BoolOr(false)) {
			c.refuse(schema.CodeMissingField, body.HeadRange(), "`mutateExistingOnPolicyUpdate` is on, and this rule has no `targets` to change", "Add them, or turn it off.")
		}
	}
	if hasBody(rule, "generate") {
		c.generateTargets(rule.Get("generate"))
	}
}

// ruleDetail makes the checks that Kyverno reaches only if it knows every kind.
func (c *checker) ruleDetail(rule *yamlnode.Node) {
	c.mixedForms(rule.Get("match"))
	c.mixedForms(rule.Get("exclude"))
	c.matchHasKinds(rule.Get("match"))
	c.conditions(rule.Get("preconditions"))
	c.elementOutsideForeach(rule)
	c.context(rule)
	c.metadataStrings(rule)
	switch {
	case hasBody(rule, "validate"):
		c.validate(rule.Get("validate"))
	case hasBody(rule, "mutate"):
		c.mutate(rule.Get("mutate"))
	case hasBody(rule, "generate"):
		c.generate(rule)
	default:
		c.verifyImages(rule)
	}
	// Kyverno skips these two for image checks and for a mutate rule with a loop.
	if !hasBody(rule, "verifyImages") && rule.Get("mutate", "foreach").Len() == 0 {
		c.resolveMatchedKinds(rule.Get("match"))
		if conditions := rule.Get("celPreconditions"); conditions != nil && !rule.Has("validate", "cel") {
			c.refuse(schema.CodeConflict, conditions.HeadRange(), "only a rule with `validate.cel` can have `celPreconditions`", "Write them as `preconditions`.")
		}
	}
}
