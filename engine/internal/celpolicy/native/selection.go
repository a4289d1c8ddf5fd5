package native

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/rules"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

// selection is what a policy and its bindings say to a request before any expression runs.
type selection struct {
	match report.Step
	// exclude is nil if nothing is written that could.
	exclude *report.Step
	// taking are the bindings that select the request, or may.
	taking []binding
}

// A request must get past the policy's constraints, and past those of one binding.
func (p *installed) selection(s *rule.State, bindings []binding) (chosen selection) {
	own := constraints{State: s, node: Constraints(p.Policy), isOfPolicy: true}
	if s.AsCLI && len(bindings) > 0 && !s.Cluster.HasClusterResources() { // the CLI then asks only the bindings
		own.node = nil
	}
	chosen.match = own.match("everything in `matchConstraints` must hold")
	chosen.exclude = own.exclude()

	var matches, exclusions []report.Step
	for _, b := range bindings {
		c := constraints{State: s, node: Constraints(b.Policy)}
		match, exclude := c.match(""), c.exclude()
		matches = append(matches, b.owning(match, " must select it"))
		if match.Verdict == report.No {
			continue
		}
		if exclude == nil || !exclude.Holds() {
			chosen.taking = append(chosen.taking, b)
		}
		if exclude != nil {
			exclusions = append(exclusions, b.owning(*exclude, " can exclude it"))
		}
	}
	if slices.ContainsFunc(bindings, narrows) {
		chosen.match = withBindings(chosen.match, matches)
	}
	// What one binding excludes is of no account while another takes the request.
	if exclusions != nil && (len(chosen.taking) == 0 || len(exclusions) == len(bindings)) {
		chosen.exclude = either(chosen.exclude, all(report.StepAll, "every binding that selects it must exclude it", exclusions))
	}
	return chosen
}

func narrows(b binding) bool {
	c := Constraints(b.Policy)
	return c.Get("resourceRules").Len() > 0 || selector.HasTerms(c.Get("namespaceSelector")) || selector.HasTerms(c.Get("objectSelector"))
}

func withBindings(own report.Step, bindings []report.Step) report.Step {
	some := bindings[0]
	if len(bindings) > 1 {
		some = report.Any(report.StepAny, "one binding must select it", report.Range{}, bindings...)
	}
	step := report.All(report.StepMatch, "the policy and a binding must select it", report.Range{}, own, some)
	if own.Verdict == report.No { // then no binding is asked
		step.Children[1].Decisive = false
	}
	return step
}

func all(kind report.StepKind, text string, steps []report.Step) report.Step {
	if len(steps) == 1 {
		return steps[0]
	}
	return report.All(kind, text, report.Range{}, steps...)
}

func either(own *report.Step, ofBindings report.Step) *report.Step {
	if own == nil {
		return &ofBindings
	}
	return new(report.Any(report.StepAny, "the policy or its bindings must exclude it", report.Range{}, *own, ofBindings))
}

// owning names the binding above a check of its own, and in that check's reason.
func (b binding) owning(check report.Step, predicate string) report.Step {
	at := b.Node.Nearest("metadata", "name").Range()
	if check.Group && len(check.Children) == 0 {
		return report.Step{Kind: report.StepBinding, Verdict: report.Yes, Want: report.Value{At: at}, Text: b.title() + " takes all that the policy selects"}
	}
	lead(&check, "for "+b.title())
	if check.Kind == report.StepMatch {
		return report.All(report.StepBinding, b.title()+predicate, at, check.Children...)
	}
	return report.All(report.StepBinding, b.title()+predicate, at, check)
}

// lead puts a phrase in front of a step's first reason. A summary quotes that of the resource only if it has no other.
func lead(step *report.Step, phrase string) {
	reasons := step.Reasons()
	reason := reasons[max(0, slices.IndexFunc(reasons, func(r *report.Step) bool { return r.Kind != report.StepKinds }))]
	reason.Text = phrase + ", " + reason.Text
	reason.Premise = ""
}

// constraints is a policy's matchConstraints or a binding's matchResources, held against one request.
// Kubernetes: Matches in pkg/admission/plugin/policy/matching/matching.go of k8s.io/apiserver.
type constraints struct {
	*rule.State
	node       *yamlnode.Node
	isOfPolicy bool
}

func (c constraints) match(title string) report.Step {
	var checks []report.Step
	list := c.node.Get("resourceRules")
	if list.Len() > 0 {
		checks = append(checks, c.anyRule("resourceRules", c.isOfPolicy))
	}
	if wanted := c.node.Get("namespaceSelector"); selector.HasTerms(wanted) {
		checks = append(checks, c.namespaceSelector(wanted))
	}
	if wanted := c.node.Get("objectSelector"); selector.HasTerms(wanted) {
		checks = append(checks, c.objectSelector(wanted))
	}
	if len(checks) == 1 {
		return checks[0]
	}
	step := report.All(report.StepMatch, title, c.node.HeadRange(), checks...)
	// For another kind of object, what else fails is beside the point.
	namesResource := slices.ContainsFunc(list.Items(), func(entry *yamlnode.Node) bool { return rules.Covers(entry, c.Request.Resource) })
	for i := 1; list.Len() > 0 && !namesResource && checks[0].Verdict == report.No && i < len(checks); i++ {
		step.Children[i].Decisive = false
	}
	return step
}

func (c constraints) exclude() *report.Step {
	if c.node.Get("excludeResourceRules").Len() == 0 {
		return nil
	}
	return new(c.anyRule("excludeResourceRules", false))
}

// rulesOut is true if the request is left out whatever a mutation does to its object.
func (c constraints) rulesOut() bool {
	if c.node.Get("resourceRules").Len() > 0 && c.anyRule("resourceRules", c.isOfPolicy).Verdict == report.No {
		return true
	}
	if exclude := c.exclude(); exclude != nil && exclude.Holds() {
		return true
	}
	wanted := c.node.Get("namespaceSelector")
	return selector.HasTerms(wanted) && c.Request.Resource.GVK != kube.Namespace && c.namespaceSelector(wanted).Verdict == report.No
}

func subject(r *request.Request) rules.Subject {
	if r.Background {
		return rules.Subject{Request: r, Namespace: r.ObjectNamespace(), AtAPIServer: true}
	}
	return rules.Subject{Request: r, Namespace: r.Namespace, AtAPIServer: true}
}

// anyRule also tries the resource's other versions. If the rule that takes one converts the object,
// what the expressions would see is not known.
func (c constraints) anyRule(field string, converts bool) report.Step {
	list := c.node.Get(field)
	step := rules.CheckAny(list, field, subject(c.Request))
	if step.Holds() || c.node.Get("matchPolicy").Str() == "Exact" || c.AsWritten || c.Request.Background {
		return step
	}
	for _, other := range c.equivalents(list) {
		converted := c.Request.SentTo(other)
		switch again := rules.CheckAny(list, field, subject(converted)); {
		case again.Holds() && converts:
			return *c.Route.UnknownConversionFor("policy", converted, again.Reasons()[0].Want)
		case again.Holds():
			lead(&again, "as "+report.Code(other.APIVersion())+", which serves the same objects")
			return again
		}
	}
	return step
}

func (c constraints) equivalents(list *yamlnode.Node) (others []*kube.Resource) {
	for _, entry := range list.Items() {
		for _, group := range []string{c.Request.Resource.Group, "", "events.k8s.io"} {
			for _, version := range entry.Get("apiVersions").Strings() {
				if other := c.Route.Equivalent(group, version); other != nil && !slices.Contains(others, other) {
					others = append(others, other)
				}
			}
		}
	}
	return others
}

func (c constraints) namespaceSelector(wanted *yamlnode.Node) report.Step {
	r := c.Request
	if subject(r).Namespace == nil && r.Resource.Name != "namespaces" {
		return report.Step{
			Kind: report.StepNamespaceSelector, Verdict: report.Yes, Want: report.Value{At: wanted.HeadRange()}, Reads: report.FactScope,
			Text: "the `namespaceSelector` does not narrow a " + report.Code(r.Resource.Kind) + ", which is in no namespace",
		}
	}
	labels, _ := delivery.NamespaceLabels(r)
	return selector.Check(report.StepNamespaceSelector, wanted, labels)
}

// objectSelector takes a request if either of its objects has the labels.
func (c constraints) objectSelector(wanted *yamlnode.Node) report.Step {
	r := c.Request
	switch {
	case r.Is(kube.Connect):
		return report.Step{
			Kind: report.StepObjectSelector, Verdict: report.No, Want: report.Value{At: wanted.HeadRange()}, Reads: report.FactOperation,
			Text: "a " + report.Code(r.Kind.Kind) + " cannot have labels, so it meets no `objectSelector`",
		}
	case r.LacksObject:
		return r.UnknownLabels(report.StepObjectSelector, wanted)
	}
	step := selector.Check(report.StepObjectSelector, wanted, selector.ObjectLabels("the object", r.Subject()))
	switch {
	case step.Holds():
	case r.LacksOldObject():
		return r.UnknownLabels(report.StepObjectSelector, wanted)
	case r.Object != nil && r.OldObject != nil:
		step.Reads |= report.FactOldObject
		if old := selector.Check(report.StepObjectSelector, wanted, selector.ObjectLabels("the old object", r.OldObject)); old.Holds() {
			return old
		}
	}
	return step
}
