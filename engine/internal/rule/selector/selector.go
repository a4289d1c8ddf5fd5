// Package selector has the checks that both policy languages and the API server make: label
// selectors, and a namespaced policy's own namespace.
package selector

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// Labels is what a selector is checked against.
type Labels struct {
	// Of names their owner: "the object".
	Of  string
	Set *yamlnode.Node
	// Near is the place to point at for a label that is absent.
	Near *yamlnode.Node
	// Wildcards is set where Kyverno's own engine reads the selector: it takes them in matchLabels.
	Wildcards *Budget
	// Reads is what is read by a check of any label, and Assumed is added for all but the name label.
	Reads, Assumed report.Facts
}

// originOf says who wrote a label, or took it away, alone or with all the others.
func (l Labels) originOf(key string) *report.Origin {
	if all := l.Near.OriginOf("labels"); l.Set == nil && all != nil && all.By.Kind == report.WriterMutation {
		return all
	}
	return l.Set.OriginOf(key)
}

// NamespaceLabels are the labels of a request's namespace. Outside one there are none.
func NamespaceLabels(r *request.Request) Labels {
	labels := Labels{
		Of: "the namespace " + report.Code(r.Namespace.Str()), Set: r.NamespaceLabels(), Near: r.NamespaceLabels(),
		Reads: report.FactNamespace | report.FactScope, Assumed: report.FactNamespaceLabels,
	}
	if !labels.Near.IsWritten() {
		labels.Near = r.Namespace
	}
	if r.Namespace == nil {
		labels.Of = "a " + report.Code(r.Resource.Kind) + " is in no namespace, so it"
		labels.Near = r.KindNode()
	}
	return labels
}

// The steps of selectors, and the fields that they are written in.
var fieldNames = map[report.StepKind]string{
	report.StepSelector: "selector", report.StepObjectSelector: "objectSelector", report.StepNamespaceSelector: "namespaceSelector",
	report.StepWebhookObjects: "objectSelector", report.StepWebhookNamespaces: "namespaceSelector",
}

// ObjectLabels are the labels of an object, which can be nil.
func ObjectLabels(of string, object *yamlnode.Node) Labels {
	return Labels{Of: of, Set: kube.StringMap(object.Get("metadata", "labels")), Near: object.Nearest("metadata", "labels")}
}

// Check checks a label selector. It has a child for each label, then for each expression.
// One that Kubernetes cannot parse selects nothing.
func Check(kind report.StepKind, selector *yamlnode.Node, labels Labels) report.Step {
	field := fieldNames[kind]
	var checks []report.Step
	add := func(key string, step report.Step) {
		step.Reads = labels.Reads
		step.Got.At = step.Got.At.Or(labels.Near.HeadRange())
		step.Got.Origin = labels.originOf(cmp.Or(step.Operands.Found, key))
		if key != kube.NameLabel {
			step.Reads |= labels.Assumed
		}
		checks = append(checks, step)
	}
	for _, want := range selector.Get("matchLabels").Fields() {
		add(want.Name, label(want, labels))
	}
	for _, want := range selector.Get("matchExpressions").Items() {
		add(want.Get("key").Str(), expression(want, labels))
	}
	if len(checks) == 0 {
		return report.Step{Kind: kind, Verdict: report.Yes, Text: "an empty `" + field + "` selects everything", Want: report.Value{At: selector.HeadRange()}}
	}
	return report.All(kind, "everything in the `"+field+"` must hold", selector.HeadRange(), checks...)
}

func label(want yamlnode.Field, labels Labels) report.Step {
	step := Pair(report.StepLabel, want, labels.Set, labels.Of, labels.Wildcards)
	key := want.Name
	value := want.Value.Str()
	shown := step.Want.Text
	if labels.Wildcards != nil && kube.HasWildcard(key+value) {
		key, value = withoutWildcards(key, value, labels)
		if step.Holds() {
			shown = step.Got.Text
		}
	}
	if !kube.IsLabelKey(key) || !kube.IsLabelValue(value) {
		step.Verdict = report.No
		step.Text = report.Code(shown) + " is not a valid label, so the selector selects nothing"
	}
	return step
}

// withoutWildcards is what Kubernetes gets to parse: the label that fits, or else a made-up one.
// Kyverno: expandWildcards in pkg/engine/wildcards/wildcards.go.
func withoutWildcards(key, value string, labels Labels) (string, string) {
	for _, label := range labels.Set.Fields() {
		if labels.Wildcards.Matches(key, label.Name) && labels.Wildcards.Matches(value, label.Value.Str()) {
			return label.Name, label.Value.Str()
		}
	}
	return kube.Instance(key, "0"), kube.Instance(value, "0")
}

// Pair looks for one label or annotation.
func Pair(kind report.StepKind, want yamlnode.Field, have *yamlnode.Node, owner string, wildcards *Budget) report.Step {
	wanted := want.Name + ": " + want.Value.Str()
	noun := string(kind)
	step := report.Step{
		Kind: kind, Verdict: report.No, Want: report.Value{Text: report.Shorten(wanted), At: want.Value.FieldRange()},
		Operands: &report.Operands{Key: want.Name, Wanted: []string{want.Value.Str()}},
	}
	candidates := have.Fields()
	if wildcards == nil || !kube.HasWildcard(want.Name) {
		candidates = nil
		if have.Get(want.Name) != nil {
			candidates = []yamlnode.Field{{Name: want.Name, Value: have.Get(want.Name)}}
		}
	}
	step.Text = owner + " has no " + noun + " " + report.Code(want.Name)
	for _, got := range candidates {
		if !wildcards.Matches(want.Name, got.Name) {
			continue
		}
		found := got.Name + ": " + got.Value.Str()
		step.Operands.Found = got.Name
		step.Got = report.Value{Text: report.Shorten(found), At: got.Value.FieldRange()}
		step.Text = owner + " has the " + noun + " " + report.Code(found)
		if !wildcards.Matches(want.Value.Str(), got.Value.Str()) {
			step.Text += ", not " + report.Code(want.Value.Str())
			continue
		}
		step.Verdict = report.Yes
		if found != wanted {
			step.Text += ", which matches " + report.Code(wanted)
		}
		break
	}
	return step
}

func expression(want *yamlnode.Node, labels Labels) report.Step {
	key, operator, values := want.Get("key").Str(), want.Get("operator").Str(), want.Get("values").Strings()
	got := labels.Set.Get(key)
	asked := operator
	if len(values) > 0 {
		asked += " " + report.List(values)
	}
	step := report.Step{Kind: report.StepLabel, Want: want.Located(key + " " + asked), Got: report.Value{At: got.FieldRange()}}
	step.Operands = &report.Operands{Key: key, Wanted: values, Negated: operator == kube.NotIn || operator == kube.DoesNotExist, Found: key}
	if fault := expressionFault(key, operator, values); fault != "" {
		step.Verdict = report.No
		step.Text = fault + ", so the selector selects nothing"
		return step
	}
	isThere := got != nil && (len(values) == 0 || slices.Contains(values, got.Str()))
	step.Verdict = report.Is(isThere == (operator == kube.In || operator == kube.Exists))
	switch {
	case got == nil:
		step.Text = labels.Of + " has no label " + report.Code(key)
	case key == kube.NameLabel && labels.Assumed != 0 && step.Holds() && operator == kube.NotIn:
		step.Got.Text = got.Str()
		step.Text = "the namespace " + report.Code(got.Str()) + " is not in " + report.Code(report.List(values))
		return step
	case key == kube.NameLabel && labels.Assumed != 0 && operator == kube.NotIn:
		step.Got.Text = got.Str()
		step.Text = "the namespace " + report.Code(got.Str()) + " is ruled out by " + report.Code(asked)
		return step
	default:
		step.Got.Text = report.Shorten(key + ": " + got.Str())
		step.Text = labels.Of + " has the label " + report.Code(step.Got.Text)
	}
	if step.Holds() {
		step.Text += ", which meets " + report.Code(asked)
	} else {
		step.Text += ", which does not meet " + report.Code(asked)
	}
	return step
}
