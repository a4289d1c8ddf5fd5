package partition

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Codes quotes every value of a list.
func Codes(values []string, conjunction string) string {
	return report.Join(collect.Map(values, report.Code), conjunction)
}

// Title names a resource, with its API version if one of some others has the same name.
func Title(r *kube.Resource, others []*kube.Resource) string {
	if slices.ContainsFunc(others, func(other *kube.Resource) bool {
		return other.Kind == r.Kind && other.SubResource == r.SubResource && other.GVK != r.GVK
	}) {
		return r.APIVersion() + "/" + r.Title()
	}
	return r.Title()
}

// Titles names each of some resources once.
func Titles(resources []*kube.Resource) []string {
	return Union(nil, collect.Map(resources, func(r *kube.Resource) string { return Title(r, resources) }))
}

// Phrase words constraints so that they can follow a noun: "in `team-a`, from the user `bob`". It
// leaves out the resource, the operation and checks.
func Phrase(constraints []report.Constraint) string {
	var phrases []string
	hasRequester := false
	for _, words := range leads {
		for _, c := range constraints {
			if c.Field != words.field || repeatsLabel(c, constraints) {
				continue
			}
			lead := words.plain
			if c.Negated {
				lead = words.negated
			}
			if hasRequester {
				lead = strings.TrimPrefix(lead, "from someone ")
			}
			hasRequester = hasRequester || strings.HasPrefix(lead, "from")
			phrases = append(phrases, strings.TrimSpace(lead+" "+valuesOf(c)))
		}
	}
	return strings.Join(phrases, ", ")
}

// repeatsLabel is true of a constraint on the old object that the new one has too.
func repeatsLabel(c report.Constraint, constraints []report.Constraint) bool {
	return c.Field == report.FieldOldLabel && slices.ContainsFunc(constraints, func(other report.Constraint) bool {
		return other.Field == report.FieldLabel && other.Key == c.Key && other.Negated == c.Negated && slices.Equal(other.Values, c.Values)
	})
}

// leads has the words before each field's values, in the order of a phrase.
var leads = []struct {
	field          report.Field
	plain, negated string
}{
	{report.FieldNamespace, "in", "outside"},
	{report.FieldNamespaceLabel, "in a namespace labelled", "in a namespace without the label"},
	{report.FieldName, "named", "not named"},
	{report.FieldLabel, "labelled", "without the label"},
	{report.FieldOldLabel, "that was labelled", "that was not labelled"},
	{report.FieldAnnotation, "annotated", "without the annotation"},
	{report.FieldUsername, "from", "from anyone but"},
	{report.FieldGroup, "from someone in the group", "from someone outside the group"},
	{report.FieldRole, "from someone with the Role", "from someone without the Role"},
	{report.FieldClusterRole, "from someone with the ClusterRole", "from someone without the ClusterRole"},
	{report.FieldDryRun, "in a dry run", "not in a dry run"},
}

func valuesOf(c report.Constraint) string {
	switch {
	case c.Field == report.FieldDryRun:
		return ""
	case c.Field == report.FieldUsername:
		return report.Join(collect.Map(c.Values, user), "or")
	case c.Field == report.FieldNamespace && c.Negated:
		return Codes(c.Values, "and")
	case c.Key == "":
		return Codes(c.Values, "or")
	case slices.Contains(c.Values, "*"):
		return report.Code(c.Key)
	}
	return Codes(collect.Map(c.Values, func(value string) string { return c.Key + ": " + value }), "or")
}

func user(pattern string) string {
	if rest, isServiceAccount := strings.CutPrefix(pattern, "system:serviceaccount:"); isServiceAccount && strings.Count(rest, ":") == 1 {
		return "the ServiceAccount " + report.Code(strings.Replace(rest, ":", "/", 1))
	}
	return "the user " + report.Code(pattern)
}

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
