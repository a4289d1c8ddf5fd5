package match

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

func (c *Checker) appendResourceChecks(checks []report.Step, f *policy.Filter, u use) []report.Step {
	if f.Operations != nil {
		checks = append(checks, c.operations(f.Operations, u))
	}
	if f.Name != nil {
		checks = append(checks, c.budget.Settle(c.names(f.Name.Derive([]*yamlnode.Node{f.Name}))))
	}
	if f.Names != nil {
		checks = append(checks, c.budget.Settle(c.names(f.Names)))
	}
	if f.Namespaces != nil {
		checks = append(checks, c.budget.Settle(c.namespaces(f.Namespaces)))
	}
	if f.Annotations != nil {
		checks = append(checks, c.budget.Settle(c.annotations(f.Annotations)))
	}
	if f.Selector != nil {
		checks = append(checks, c.selector(f.Selector))
	}
	if f.NamespaceSelector != nil {
		checks = append(checks, c.budget.Settle(c.namespaceSelector(f.NamespaceSelector, u)))
	}
	return checks
}

// inList checks a value against a list of wildcard patterns. The subject names the value, as in
// "the namespace". A step that holds points at the pattern, and one that does not at the list.
func (c *Checker) inList(kind report.StepKind, subject string, list, value *yamlnode.Node) report.Step {
	found := slices.IndexFunc(list.Items(), func(pattern *yamlnode.Node) bool { return c.budget.Matches(pattern.Str(), value.Str()) })
	return listStep(kind, subject+" "+report.Code(value.Str()), list, found, value)
}

func listStep(kind report.StepKind, subject string, list *yamlnode.Node, found int, value *yamlnode.Node) report.Step {
	values := list.Strings()
	written := report.List(values)
	step := report.Step{Kind: kind, Verdict: report.Is(found >= 0), Want: list.Located(written), Got: value.Located(value.Str())}
	step.Operands = &report.Operands{Wanted: values, Found: value.Str()}
	if found < 0 {
		step.Text = subject + " is not in " + report.Code(written)
		return step
	}
	item := list.Items()[found]
	step.Want.At = item.Range()
	step.Text = subject + " is in " + report.Code(written)
	if item.Str() != value.Str() {
		step.Text = subject + " matches " + report.Code(item.Str())
	}
	return step
}

func (c *Checker) kinds(f *policy.Filter) report.Step {
	resource := c.request.Resource
	step := report.Step{Kind: report.StepKinds, Verdict: report.No, Got: c.kind, Want: report.Value{Text: f.KindsText}}
	subject := "the kind "
	if resource.SubResource != "" {
		subject = "the subresource "
	}
	for _, kind := range f.Kinds {
		if kind.Selects(resource.GVK, resource.SubResource) {
			step.Verdict = report.Yes
			step.Want.At = kind.Node.Range()
			step.Text = subject + report.Code(c.kind.Text) + selectedBy(kind, resource, f.KindsText)
			return step
		}
		if kind.Kind == resource.Kind && !kind.MatchesKind(resource.GVK) {
			step.Got.Text = resource.APIVersion() + "/" + resource.Title() // the names agree, so show what does not
		}
	}
	step.Want.At = f.Resources.Get("kinds").Range()
	step.Text = subject + report.Code(step.Got.Text) + " is not in " + report.Code(f.KindsText)
	if !c.brief && resource.SubResource != "" && slices.ContainsFunc(f.Kinds, func(kind policy.Kind) bool { return kind.Matches(resource.GVK, "") }) {
		step.Notes = []report.Note{{Code: "subresource", At: step.Want.At,
			Text: "A kind does not cover its subresources. To select this request, list " + report.Code(resource.Title()) + " too."}}
	}
	return step
}

func selectedBy(kind policy.Kind, resource *kube.Resource, list string) string {
	switch {
	case !kind.Matches(resource.GVK, resource.SubResource):
		return " comes with " + report.Code(kind.Node.Str())
	case kube.HasWildcard(kind.Node.Str()):
		return " matches " + report.Code(kind.Node.Str())
	}
	return " is in " + report.Code(list)
}

func (c *Checker) operations(list *yamlnode.Node, u use) report.Step {
	operation := c.request.Operation
	subject := "the operation " + report.Code(operation.Str())
	if c.request.Background {
		subject = "a scan counts as `CREATE`, which"
	}
	step := listStep(report.StepOperations, subject, list, slices.Index(list.Strings(), operation.Str()), operation)
	step.Reads = report.FactOperation
	if u == forException {
		step.Verdict = report.NotRun
		step.Text = "Kyverno ignores `operations` in an exception"
	}
	return step
}

func (c *Checker) names(list *yamlnode.Node) report.Step {
	metadata := c.request.Subject().Get("metadata")
	if name := metadata.Get("name"); name.Str() != "" {
		return c.inList(report.StepNames, "the name", list, name)
	}
	if prefix := metadata.Get("generateName"); prefix.Str() != "" {
		return c.inList(report.StepNames, "the object has no name yet, and its generateName", list, prefix)
	}
	step := c.inList(report.StepNames, "", list, nil)
	step.Got.At = c.request.Subject().Nearest("metadata").HeadRange()
	step.Text = "the " + report.Code(c.request.Kind.Kind) + " has no name" + emptyAgainst(step)
	return step
}

func emptyAgainst(step report.Step) string {
	if step.Holds() {
		return ", which `*` matches all the same"
	}
	return ", so it is not in " + report.Code(step.Want.Text)
}

// A Namespace is compared by its own name. Kyverno: checkNameSpace.
func (c *Checker) namespaces(list *yamlnode.Node) report.Step {
	r := c.request
	if r.IsNamespace() {
		return c.inList(report.StepNamespaces, "the Namespace's own name", list, r.Subject().Get("metadata", "name"))
	}
	step := c.inList(report.StepNamespaces, "the namespace", list, r.Namespace)
	step.Reads = report.FactNamespace | report.FactScope
	if r.Namespace == nil {
		step.Got.At = c.kind.At
		step.Text = "a " + report.Code(r.Resource.Kind) + " has no namespace" + emptyAgainst(step)
	}
	return step
}

func (c *Checker) annotations(wanted *yamlnode.Node) report.Step {
	if c.request.LacksObject {
		return c.request.UnknownLabels(report.StepAnnotations, wanted)
	}
	object := c.request.Subject()
	have := kube.StringMap(object.Get("metadata", "annotations"))
	checks := make([]report.Step, len(wanted.Fields()))
	for i, want := range wanted.Fields() {
		checks[i] = selector.Pair(report.StepAnnotation, want, have, "the object", c.budget)
		checks[i].Got.Origin = have.OriginOf(cmp.Or(checks[i].Operands.Found, want.Name))
		checks[i].Got.At = checks[i].Got.At.Or(object.Nearest("metadata", "annotations").HeadRange())
	}
	return report.All(report.StepAnnotations, "every annotation must be there", wanted.HeadRange(), checks...)
}

func (c *Checker) selector(wanted *yamlnode.Node) report.Step {
	r := c.request
	if r.LacksObject {
		return r.UnknownLabels(report.StepSelector, wanted)
	}
	labels := selector.ObjectLabels("the object", r.Subject())
	labels.Wildcards = c.budget
	if !r.Subject().Has("metadata") {
		labels.Of = "the " + report.Code(r.Kind.Kind)
	}
	step := c.budget.Settle(selector.Check(report.StepSelector, wanted, labels))
	if c.brief || step.PastLimit || !r.Is(kube.Update) {
		return step
	}
	labels.Set = kube.StringMap(r.OldObject.Get("metadata", "labels"))
	labels.Wildcards = &c.explaining
	old := c.explaining.Settle(selector.Check(report.StepSelector, wanted, labels))
	if old.Verdict != step.Verdict && !old.PastLimit {
		step.Notes = []report.Note{{Code: "selector-reads-new-object", At: step.Want.At,
			Text: "The old object's labels give the opposite answer. A selector reads only the new object, so changing a label moves an object in or out of the rule."}}
	}
	return step
}

func (c *Checker) namespaceSelector(wanted *yamlnode.Node, u use) report.Step {
	r := c.request
	if r.IsNamespace() {
		step := report.Step{Kind: report.StepNamespaceSelector, Verdict: report.No, Want: report.Value{At: wanted.HeadRange()}, Got: c.kind,
			Text: "a `namespaceSelector` never holds for a Namespace itself, whose own labels take a `selector`"}
		if u == forException {
			step.Verdict = report.NotRun
			step.Text = "an exception ignores `namespaceSelector` for a Namespace"
		}
		return step
	}
	labels := selector.NamespaceLabels(r)
	labels.Wildcards = c.budget
	return selector.Check(report.StepNamespaceSelector, wanted, labels)
}
