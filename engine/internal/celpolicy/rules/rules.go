// Package rules matches requests against Kubernetes' resource rules: apiGroups, apiVersions,
// resources, operations, scope and resourceNames.
package rules

import (
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// Subject is a request as a matcher is given it. Kyverno's kinds differ in the namespace they pass.
type Subject struct {
	*request.Request
	Namespace *yamlnode.Node
	// AtAPIServer is set for Kubernetes' own matcher, which does not read generateName.
	AtAPIServer bool
}

// Lists reports whether a list has a value or `*`. That is the only wildcard, and it stands alone.
func Lists(list *yamlnode.Node, value string) bool { return find(list, value) != nil }

func find(list *yamlnode.Node, value string) *yamlnode.Node {
	for _, item := range list.Items() {
		if item.Str() == value || item.Str() == "*" {
			return item
		}
	}
	return nil
}

// findResource reads `pods` as Pods alone, `pods/*` as Pods and their subresources, and `*` as no subresource.
func findResource(list *yamlnode.Node, r *kube.Resource) *yamlnode.Node {
	for _, item := range list.Items() {
		name, subResource, _ := strings.Cut(item.Str(), "/")
		if (name == "*" || name == r.Name) && (subResource == "*" || subResource == r.SubResource) {
			return item
		}
	}
	return nil
}

// Covers reports whether a rule names a resource.
func Covers(rule *yamlnode.Node, r *kube.Resource) bool {
	return findResource(rule.Get("resources"), r) != nil && Lists(rule.Get("apiGroups"), r.Group) && Lists(rule.Get("apiVersions"), r.Version)
}

// InScope reports whether a rule's scope takes the request. A Namespace counts as cluster-scoped.
func InScope(rule *yamlnode.Node, s Subject) bool {
	scope := rule.Get("scope")
	return scope.IsNull() || scope.Str() == "*" || scope.Str() == s.scope()
}

func (s Subject) scope() string {
	if s.Namespace.Str() == "" || s.Resource.GVK == kube.Namespace {
		return "Cluster"
	}
	return "Namespaced"
}

// CheckAny compares a request with the rules under a field, of which one must hold.
func CheckAny(list *yamlnode.Node, field string, s Subject) report.Step {
	if len(list.Items()) == 1 {
		return Check(list.Items()[0], s, "all of the rule's fields must hold")
	}
	entries := make([]report.Step, len(list.Items()))
	for i, rule := range list.Items() {
		entries[i] = Check(rule, s, "rule "+strconv.Itoa(i+1)+": all of its fields must hold")
	}
	return report.Any(report.StepAny, "one rule under `"+field+"` must hold", list.HeadRange(), entries...)
}

// Check compares a request with one rule. Kyverno: matchesResourceRules in pkg/cel/matching/matcher.go.
func Check(rule *yamlnode.Node, s Subject, title string) report.Step {
	steps := []report.Step{resource(rule, s), operation(rule, s)}
	if rule.Has("scope") {
		steps = append(steps, scope(rule, s))
	}
	if names := rule.Get("resourceNames"); names.Len() > 0 {
		steps = append(steps, name(names, s))
	}
	step := report.All(report.StepEntry, title, rule.HeadRange(), steps...)
	// For another resource, what else fails is beside the point.
	for i := 1; !steps[0].Holds() && i < len(step.Children); i++ {
		step.Children[i].Decisive = false
	}
	return step
}

func listText(list *yamlnode.Node) string {
	values := list.Strings()
	for i := range values {
		if values[i] == "" {
			values[i] = `""`
		}
	}
	return report.List(values)
}

// membership is the step for a value that is, or is not, in one of a rule's lists.
func membership(kind report.StepKind, subject string, rule *yamlnode.Node, field string, found *yamlnode.Node, got report.Value) report.Step {
	list := listText(rule.Get(field))
	step := report.Step{Kind: kind, Verdict: report.Is(found != nil), Got: got, Operands: &report.Operands{Wanted: rule.Get(field).Strings(), Found: got.Text}}
	subject += " " + report.Code(got.Text)
	if found != nil {
		step.Text = subject + " is in " + report.Code(list)
		step.Want = found.Located(list)
	} else {
		step.Text = subject + " is not in " + report.Code(field+": "+list)
		step.Want = report.Value{Text: list, At: rule.Nearest(field).Range()}
	}
	return step
}

func resource(rule *yamlnode.Node, s Subject) report.Step {
	r := s.Resource
	apiVersion := s.Subject().Get("apiVersion")
	step := membership(report.StepKinds, "the resource", rule, "resources", findResource(rule.Get("resources"), r), s.KindNode().Located(r.Path()))
	switch {
	case !step.Holds():
	case !Lists(rule.Get("apiGroups"), r.Group):
		step = membership(report.StepKinds, "the API group", rule, "apiGroups", nil, apiVersion.Located(r.Group))
	case !Lists(rule.Get("apiVersions"), r.Version):
		step = membership(report.StepKinds, "the version", rule, "apiVersions", nil, apiVersion.Located(r.Version))
	}
	return step
}

func operation(rule *yamlnode.Node, s Subject) report.Step {
	got := s.Operation.Str()
	step := membership(report.StepOperations, "the operation", rule, "operations", find(rule.Get("operations"), got), s.Operation.Located(got))
	step.Reads = report.FactOperation
	return step
}

func scope(rule *yamlnode.Node, s Subject) report.Step {
	wanted := rule.Get("scope")
	relation := " does not meet "
	if InScope(rule, s) {
		relation = " meets "
	}
	return report.Step{
		Kind: report.StepScope, Verdict: report.Is(InScope(rule, s)), Reads: report.FactScope,
		Text: "the request's scope " + report.Code(s.scope()) + relation + report.Code("scope: "+wanted.Str()),
		Want: wanted.Located(wanted.Str()), Got: s.KindNode().Located(s.scope()),
	}
}

// name compares whole names. For an object that has no name yet, Kyverno takes them as prefixes of its generateName.
func name(names *yamlnode.Node, s Subject) report.Step {
	got := s.Name
	subject, relation := "the name ", " is "
	fits := func(got, name string) bool { return got == name }
	if got.Str() == "" && !s.AtAPIServer {
		got = s.Object.Get("metadata", "generateName")
		subject, relation = "the generateName ", " starts with "
		fits = strings.HasPrefix
	}
	list := listText(names)
	step := report.Step{Kind: report.StepNames, Verdict: report.No, Want: names.Located(list), Got: got.Located(got.Str()), Operands: &report.Operands{Found: got.Str()}}
	step.Text = subject + report.Code(got.Str()) + relation + "none of " + report.Code(list)
	if i := slices.IndexFunc(names.Items(), func(name *yamlnode.Node) bool { return fits(got.Str(), name.Str()) }); i >= 0 {
		step.Verdict = report.Yes
		step.Want = names.Items()[i].Located(list)
		step.Text = subject + report.Code(got.Str()) + relation + "one of " + report.Code(list)
	}
	return step
}
