package accept

import (
	"fmt"
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

var (
	// These install where the schema is open, though it does not list them.
	unlistedOperators   = []string{"Equal", "NotEqual"}
	deprecatedOperators = map[string][2]string{"In": {"AnyIn", "AllIn"}, "NotIn": {"AnyNotIn", "AllNotIn"}}
)

// conditionsIn returns the conditions of either form: a list, or `any` and `all`.
func conditionsIn(n *yamlnode.Node) []*yamlnode.Node { return append(listed(n), n.Items()...) }

// conditions checks a rule's own preconditions or deny conditions.
func (c *checker) conditions(n *yamlnode.Node) {
	for _, condition := range conditionsIn(n) {
		switch {
		case c.saturated():
			return
		case condition.Len() == 0 && nestsLists(condition):
			c.refuse(schema.CodeMissingField, condition.HeadRange(), "`any` and `all` do not nest", "Write them side by side without a dash: then both must hold.")
		case condition.Has("key") && condition.Has("operator") && !condition.Has("value"):
			c.refuse(schema.CodeMissingField, condition.HeadRange(), "this condition has no `value`, and `null` counts as none",
				"Add one. To test for an absent field, end the key in `|| ''` and compare it with `''`.")
		default:
			c.require(condition, "this condition", "key", "operator", "value")
		}
		if strings.ReplaceAll(condition.Get("key").Str(), " ", "") == "{{request.operation}}" {
			c.operationValue(condition.Get("value"))
		}
	}
	c.operators(n)
}

// operators is all that Kyverno checks of the conditions in a foreach or an attestation.
func (c *checker) operators(n *yamlnode.Node) {
	known := specShape().At("rules", "validate", "foreach", "preconditions", "all", "operator").Enum
	for _, condition := range conditionsIn(n) {
		operator := condition.Get("operator")
		switch successors, deprecated := deprecatedOperators[operator.Str()]; {
		case operator == nil:
			c.require(condition, "this condition", "operator")
		case deprecated:
			c.add(warning(codeDeprecatedValue, operator.Range(), "`%s` is deprecated and will be removed. Use %s.", operator.Str(), schema.Choice(successors[:])))
		case operator.Kind() == yamlnode.String && !slices.Contains(known, operator.Str()) && !slices.Contains(unlistedOperators, operator.Str()):
			c.add(unknownOperator(operator, known))
		}
	}
}

var operatorsBySign = map[string]string{
	"==": "Equals", "=": "Equals", "!=": "NotEquals", ">": "GreaterThan", ">=": "GreaterThanOrEquals", "<": "LessThan", "<=": "LessThanOrEquals",
}

func unknownOperator(operator *yamlnode.Node, known []string) report.Problem {
	if meant := operatorsBySign[operator.Str()]; meant != "" {
		return schema.Refusal(schema.CodeInvalidValue, operator.Range(), "operators are words, not signs", "Write `"+meant+"`.").WithFix("Write", "`"+meant+"`", edit.Replace(operator, meant)...)
	}
	current := slices.DeleteFunc(slices.Clone(known), func(name string) bool {
		_, deprecated := deprecatedOperators[name]
		return deprecated || strings.HasPrefix(name, "Duration")
	})
	return schema.NotOneOf(operator, "`operator`", current)
}

// operationValue checks what a bare `{{ request.operation }}` is compared with.
func (c *checker) operationValue(value *yamlnode.Node) {
	values := value.Items()
	if text := value.Str(); value == nil || len(text) >= 4 && strings.HasPrefix(text, "{{") && strings.HasSuffix(text, "}}") {
		return
	} else if value.Kind() != yamlnode.List {
		values = []*yamlnode.Node{value}
	}
	for _, item := range values {
		switch {
		case item.Kind() != yamlnode.String:
			c.refuse(schema.CodeWrongType, item.HeadRange(), fmt.Sprintf("an operation is a string, and this is %s", item.Kind()), "Write "+schema.Choice(kube.Operations)+".")
		case item.Str() == "BACKGROUND":
			c.refuse(schema.CodeInvalidValue, item.Range(), "`BACKGROUND` is not an operation", "Kyverno allows the comparison only if the key is `{{ request.operation || 'BACKGROUND' }}`.")
		case !slices.Contains(kube.Operations, item.Str()):
			c.add(schema.NotOneOf(item, "an operation", kube.Operations))
		}
	}
}

// nestsLists reports whether a condition was written as a further `any` or `all`, which decoding drops.
func nestsLists(condition *yamlnode.Node) bool {
	return slices.ContainsFunc(condition.Parent().Items(), func(written *yamlnode.Node) bool {
		return written.Range() == condition.Range() && len(listed(written)) > 0
	})
}
