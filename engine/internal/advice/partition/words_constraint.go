package partition

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/report"
)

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
