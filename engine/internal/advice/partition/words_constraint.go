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
	lastOwner := ""
	for _, words := range leads {
		for _, c := range constraints {
			if c.Field != words.field || repeatsLabel(c, constraints) {
				continue
			}
			lead := words.plain
			if c.Negated {
				lead = words.negated
			}
			test := strings.TrimSpace(lead + " " + valuesOf(c))
			switch {
			case words.owner != "" && words.owner == lastOwner: // said twice, it would read as a choice
				phrases[len(phrases)-1] += joiners[words.owner] + test
			case c.Field == report.FieldUsername:
				phrases = append(phrases, fromUser(c))
			default:
				phrases = append(phrases, strings.TrimSpace(words.owner+" "+test))
			}
			lastOwner = words.owner
		}
	}
	return strings.Join(phrases, ", ")
}

func fromUser(c report.Constraint) string {
	if c.Negated {
		return "from anyone but " + valuesOf(c)
	}
	return "from " + valuesOf(c)
}

// repeatsLabel is true of a constraint on the old object that the new one has too.
func repeatsLabel(c report.Constraint, constraints []report.Constraint) bool {
	return c.Field == report.FieldOldLabel && slices.ContainsFunc(constraints, func(other report.Constraint) bool {
		return other.Field == report.FieldLabel && other.Key == c.Key && other.Negated == c.Negated && slices.Equal(other.Values, c.Values)
	})
}

const inNamespace, fromSomeone = "in a namespace", "from someone"

// joiners lead to a further test of the same owner. After a namespace, "and" could be about the object.
var joiners = map[string]string{inNamespace: " that is also ", fromSomeone: " and "}

// leads has the words before each field's values, in the order of a phrase.
var leads = []struct {
	field report.Field
	// owner introduces what has the field, unless that is the object or the request.
	owner          string
	plain, negated string
}{
	{report.FieldNamespace, "", "in", "outside"},
	{report.FieldName, "", "named", "not named"},
	{report.FieldLabel, "", "labelled", "without the label"},
	{report.FieldOldLabel, "", "that was labelled", "that was not labelled"},
	{report.FieldAnnotation, "", "annotated", "without the annotation"},
	{report.FieldNamespaceLabel, inNamespace, "labelled", "without the label"},
	{report.FieldGroup, fromSomeone, "in the group", "outside the group"},
	{report.FieldRole, fromSomeone, "with the Role", "without the Role"},
	{report.FieldClusterRole, fromSomeone, "with the ClusterRole", "without the ClusterRole"},
	{report.FieldUsername, fromSomeone, "who is", "who is not"},
	{report.FieldDryRun, "", "in a dry run", "not in a dry run"},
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
