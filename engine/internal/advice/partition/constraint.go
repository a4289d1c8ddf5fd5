package partition

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// Meets reports whether a request, as the API server has received it, meets all constraints. Only
// those of the field "check" read the rule's result, and they need its trace.
func Meets(constraints []report.Constraint, r *request.Request, result report.Result) bool {
	return !slices.ContainsFunc(constraints, func(c report.Constraint) bool {
		if c.Field == report.FieldCheck {
			return !isStoppedBy(c, result)
		}
		return isFound(c, r) == c.Negated
	})
}

// isFound takes no notice of Negated.
func isFound(c report.Constraint, r *request.Request) bool {
	var values []string
	switch c.Field {
	case report.FieldResource:
		return slices.ContainsFunc(c.Values, func(pattern string) bool { return covers(pattern, r.Resource) })
	case report.FieldLabel:
		return hasPair(c, r.Labels())
	case report.FieldOldLabel:
		return hasPair(c, cmp.Or(r.OldObject, r.Object).Get("metadata", "labels"))
	case report.FieldNamespaceLabel:
		return hasPair(c, r.NamespaceLabels())
	case report.FieldAnnotation:
		return hasPair(c, r.Subject().Get("metadata", "annotations"))
	case report.FieldOperation:
		values = []string{r.Operation.Str()}
	case report.FieldNamespace:
		values = []string{r.Namespace.Str()}
	case report.FieldName:
		values = []string{cmp.Or(r.Name, r.Subject().Get("metadata", "generateName")).Str()}
	case report.FieldUsername:
		values = []string{r.Username.Str()}
	case report.FieldGroup:
		values = r.Groups.Strings()
	case report.FieldRole:
		values = r.Roles.Strings()
	case report.FieldClusterRole:
		values = r.ClusterRoles.Strings()
	case report.FieldDryRun:
		values = []string{strconv.FormatBool(r.DryRun)}
	}
	return hasMatch(c.Values, values)
}

func matches(patterns []string, value string) bool { return kube.FirstMatch(patterns, value) >= 0 }

func hasMatch(patterns, values []string) bool {
	return slices.ContainsFunc(values, func(value string) bool { return matches(patterns, value) })
}

func hasPair(c report.Constraint, pairs *yamlnode.Node) bool {
	return slices.ContainsFunc(pairs.Fields(), func(pair yamlnode.Field) bool {
		return kube.Wildcard(c.Key, pair.Name) && matches(c.Values, pair.Value.Str())
	})
}

// OneOf is the constraint that some resources meet.
func OneOf(resources []*kube.Resource) report.Constraint {
	return report.Constraint{Field: report.FieldResource, Values: collect.Map(resources, spelling)}
}

func spelling(r *kube.Resource) string { return pattern(r.Group, r.Version, r.Kind, r.SubResource) }

func pattern(parts ...string) string { return strings.Join(parts, "/") }

func covers(pattern string, r *kube.Resource) bool {
	group, rest, _ := strings.Cut(pattern, "/")
	version, rest, _ := strings.Cut(rest, "/")
	name, subResource, _ := strings.Cut(rest, "/")
	return (kube.Wildcard(name, r.Kind) || name == r.Name) && kube.Wildcard(subResource, r.SubResource) &&
		kube.Wildcard(group, r.Group) && kube.Wildcard(version, r.Version)
}
