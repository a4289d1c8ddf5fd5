package match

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
	// wildcards is set where Kyverno's own engine reads the selector: it takes them in matchLabels.
	wildcards *budget
	// Reads is what is read by a check of any label, and Assumed is added for all but the name label.
	Reads, Assumed report.Facts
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
		labels.Of, labels.Near = "a "+report.Code(r.Resource.Kind)+" is in no namespace, so it", r.KindNode()
	}
	return labels
}

// Selector checks a label selector. It has a child for each label, then for each expression.
// One that Kubernetes cannot parse selects nothing.
func Selector(kind string, selector *yamlnode.Node, labels Labels) report.Step {
	var checks []report.Step
	add := func(key string, step report.Step) {
		step.Reads, step.Got.At = labels.Reads, step.Got.At.Or(labels.Near.HeadRange())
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
		return report.Step{Kind: kind, Verdict: report.Yes, Text: "an empty `" + kind + "` selects everything", Want: report.Value{At: selector.HeadRange()}}
	}
	return report.All(kind, "everything in the `"+kind+"` must hold", selector.HeadRange(), checks...)
}

func label(want yamlnode.Field, labels Labels) report.Step {
	step := pair(StepLabel, want, labels.Set, labels.Of, labels.wildcards)
	key, value, shown := want.Name, want.Value.Str(), step.Want.Text
	if labels.wildcards != nil && kube.HasWildcard(key+value) {
		key, value = withoutWildcards(key, value, labels)
		if step.Holds() {
			shown = step.Got.Text
		}
	}
	if !kube.IsLabelKey(key) || !kube.IsLabelValue(value) {
		step.Verdict, step.Text = report.No, report.Code(shown)+" is not a valid label, so the selector selects nothing"
	}
	return step
}

// SelectorFaults visits each part of a selector that Kubernetes cannot parse, with the reason.
func SelectorFaults(selector *yamlnode.Node, visit func(at report.Range, fault string)) {
	for _, want := range selector.Get("matchLabels").Fields() {
		if !kube.IsLabelKey(want.Name) || !kube.IsLabelValue(want.Value.Str()) {
			visit(want.Value.FieldRange(), report.Code(want.Name+": "+want.Value.Str())+" is not a valid label")
		}
	}
	for _, want := range selector.Get("matchExpressions").Items() {
		if fault := expressionFault(want.Get("key").Str(), want.Get("operator").Str(), want.Get("values").Strings()); fault != "" {
			visit(want.Range(), fault)
		}
	}
}

// withoutWildcards is what Kubernetes gets to parse: the label that fits, or else a made-up one.
// Kyverno: expandWildcards in pkg/engine/wildcards/wildcards.go.
func withoutWildcards(key, value string, labels Labels) (string, string) {
	for _, label := range labels.Set.Fields() {
		if labels.wildcards.matches(key, label.Name) && labels.wildcards.matches(value, label.Value.Str()) {
			return label.Name, label.Value.Str()
		}
	}
	return kube.Instance(key, "0"), kube.Instance(value, "0")
}

// pair looks for one label or annotation.
func pair(noun string, want yamlnode.Field, have *yamlnode.Node, owner string, wildcards *budget) report.Step {
	wanted := want.Name + ": " + want.Value.Str()
	step := report.Step{Kind: noun, Verdict: report.No, Want: report.Value{Text: report.Shorten(wanted), At: want.Value.FieldRange()}}
	candidates := have.Fields()
	if wildcards == nil || !kube.HasWildcard(want.Name) {
		if candidates = nil; have.Get(want.Name) != nil {
			candidates = []yamlnode.Field{{Name: want.Name, Value: have.Get(want.Name)}}
		}
	}
	step.Text = owner + " has no " + noun + " " + report.Code(want.Name)
	for _, got := range candidates {
		if !wildcards.matches(want.Name, got.Name) {
			continue
		}
		found := got.Name + ": " + got.Value.Str()
		step.Got = report.Value{Text: report.Shorten(found), At: got.Value.FieldRange()}
		step.Text = owner + " has the " + noun + " " + report.Code(found)
		if !wildcards.matches(want.Value.Str(), got.Value.Str()) {
			step.Text += ", not " + report.Code(want.Value.Str())
			continue
		}
		if step.Verdict = report.Yes; found != wanted {
			step.Text += ", which matches " + report.Code(wanted)
		}
		break
	}
	return step
}

func expression(want *yamlnode.Node, labels Labels) report.Step {
	key, operator, values := want.Get("key").Str(), want.Get("operator").Str(), want.Get("values").Strings()
	got, asked := labels.Set.Get(key), operator
	if len(values) > 0 {
		asked += " " + report.List(values)
	}
	step := report.Step{Kind: StepLabel, Want: want.Located(key + " " + asked), Got: report.Value{At: got.FieldRange()}}
	if fault := expressionFault(key, operator, values); fault != "" {
		step.Verdict, step.Text = report.No, fault+", so the selector selects nothing"
		return step
	}
	isThere := got != nil && (len(values) == 0 || slices.Contains(values, got.Str()))
	step.Verdict = report.Is(isThere == (operator == kube.In || operator == kube.Exists))
	switch {
	case got == nil:
		step.Text = labels.Of + " has no label " + report.Code(key)
	case key == kube.NameLabel && labels.Assumed != 0 && step.Holds() && operator == kube.NotIn:
		step.Got.Text, step.Text = got.Str(), "the namespace "+report.Code(got.Str())+" is not in "+report.Code(report.List(values))
		return step
	case key == kube.NameLabel && labels.Assumed != 0 && operator == kube.NotIn:
		step.Got.Text, step.Text = got.Str(), "the namespace "+report.Code(got.Str())+" is ruled out by "+report.Code(asked)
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

func expressionFault(key, operator string, values []string) string {
	invalid := slices.IndexFunc(values, func(value string) bool { return !kube.IsLabelValue(value) })
	switch takesValues := operator == kube.In || operator == kube.NotIn; {
	case !takesValues && operator != kube.Exists && operator != kube.DoesNotExist:
		return report.Code(operator) + " is not an operator of a selector"
	case takesValues && len(values) == 0:
		return "`" + operator + "` needs values"
	case !takesValues && len(values) > 0:
		return "`" + operator + "` takes no values"
	case !kube.IsLabelKey(key):
		return report.Code(key) + " is not a valid label key"
	case invalid >= 0:
		return report.Code(cmp.Or(values[invalid], key)) + " is not a valid label value (expressions take no wildcards)"
	}
	return ""
}
