package partition

import (
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Expression quotes the expression of a CEL condition.
func Expression(condition *yamlnode.Node) string { return whole(condition.Get("expression").Str()) }

// whole quotes a text that may be long, in as many pieces as it takes to cut nothing between words.
func whole(text string) string {
	var pieces []string
	for word := range strings.FieldsSeq(text) {
		last := len(pieces) - 1
		if last >= 0 && report.Shorten(pieces[last]+" "+word) == pieces[last]+" "+word {
			pieces[last] += " " + word
		} else {
			pieces = append(pieces, word)
		}
	}
	if len(pieces) == 0 {
		return report.Code(text)
	}
	return strings.Join(collect.Map(pieces, report.Code), " ")
}

var verbs = map[string]string{
	"Equals": "equals", "NotEquals": "does not equal", "In": "is in", "NotIn": "is not in",
	"AnyIn": "has a value in", "AllIn": "has all its values in", "AnyNotIn": "has a value that is not in", "AllNotIn": "has no value in",
	"GreaterThan": "is greater than", "GreaterThanOrEquals": "is at least", "LessThan": "is less than", "LessThanOrEquals": "is at most",
}

// Comparison words a precondition as a clause.
func Comparison(condition *yamlnode.Node) string {
	verb, isKnown := verbs[condition.Get("operator").Str()]
	if !isKnown {
		verb = "passes " + report.Code(condition.Get("operator").Str()) + " against"
	}
	return operand(condition.Get("key")) + " " + verb + " " + operand(condition.Get("value"))
}

// Either words the preconditions under `any`.
func Either(list *yamlnode.Node) string {
	switch list.Len() {
	case 0:
		return "an item of an empty `any` holds"
	case 1:
		return Comparison(list.Items()[0])
	}
	return "either " + strings.Join(collect.Map(list.Items(), Comparison), " or ")
}

func operand(n *yamlnode.Node) string {
	if n.Kind() != yamlnode.String {
		return whole(yamlnode.Inline(n.Value()))
	}
	if inner := strings.TrimSuffix(strings.TrimPrefix(n.Str(), "{{"), "}}"); len(inner) == len(n.Str())-len("{{}}") && !strings.Contains(inner, "{{") {
		return whole(inner)
	}
	return whole(n.Str())
}
