package expression

import (
	"maps"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Input is what expressions can read.
type Input struct {
	// Values holds object, oldObject, request and the like. A nil node is null.
	Values map[string]*yamlnode.Node
	// Variables is set where the policy's variables have been bound.
	Variables bool
	// NoAuthorizer is set where Kubernetes leaves `authorizer` without a value.
	NoAuthorizer bool
	// Why gives the reason, as a clause, for each variable that is null, empty or not bound.
	Why map[string]string
	// Outside is what the functions can read beyond the request.
	Outside library.Outside
	// Lacks tells an expression that may read what the request does not hold. It can be nil.
	Lacks func(text string) bool
	// Report takes the problem for each limit of Kubernetes that is passed.
	Report func(report.Problem)

	// floats is set in Kyverno's CLI, which makes a float of every number in a resource.
	floats floatObjects
}

// floatObjects has each object that has been read, with its floats.
type floatObjects map[*yamlnode.Node]any

// valueOf returns a variable's value as expressions get it.
func (in *Input) valueOf(name string, node *yamlnode.Node) any {
	if in.floats == nil || name != "object" && name != "oldObject" {
		return node.Value()
	}
	if _, isKnown := in.floats[node]; !isKnown {
		in.floats[node] = yamlnode.Floats(node).Value()
	}
	return in.floats[node]
}

// On returns the input with the clock and the cluster of a state.
func (in Input) On(s *rule.State) Input {
	in.Outside = library.Beyond(s)
	in.Report = s.ReportLimit
	if s.AsCLI {
		in.floats = rule.Cached(&s.Evaluation.Cache, func() floatObjects { return floatObjects{} })
	}
	if namespace := in.Values["namespaceObject"]; namespace != nil && !s.AsWritten && !namespace.Has("status", "phase") {
		return in.With("namespaceObject", asStored(namespace), "")
	}
	return in
}

// asStored adds what the API server gives every Namespace.
func asStored(namespace *yamlnode.Node) *yamlnode.Node {
	if !namespace.Has("spec", "finalizers") {
		namespace = namespace.WithPath([]string{"spec", "finalizers"}, []string{"kubernetes"})
	}
	return namespace.WithPath([]string{"status", "phase"}, "Active")
}

// With returns the input with one more value. Why is the reason for a nil one, or "".
func (in Input) With(name string, value *yamlnode.Node, why string) Input {
	values, reasons := map[string]*yamlnode.Node{}, map[string]string{}
	maps.Copy(values, in.Values)
	maps.Copy(reasons, in.Why)
	values[name] = value
	reasons[name] = why
	in.Values, in.Why = values, reasons
	return in
}
