package judge

import (
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/rules"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

func (s *selection) subject() rules.Subject {
	r := s.Request
	switch {
	case s.policy.Host == expression.Generating && r.Object == nil: // it takes the namespace from the new object
		return rules.Subject{Request: r}
	case r.Background:
		return rules.Subject{Request: r, Namespace: r.ObjectNamespace()}
	}
	return rules.Subject{Request: r, Namespace: r.Namespace}
}

// match checks all of matchConstraints but excludeResourceRules, and picks the written or generated rule to go on with.
// Kyverno: Match in pkg/cel/matching/matcher.go.
func (s *selection) match() *report.Step {
	p := s.policy
	if p.ForJSON() && p.Host == expression.Validating {
		mode := p.Spec.Get("evaluation", "mode")
		return &report.Step{
			Kind: report.StepMode, Verdict: report.No, Want: mode.Located(mode.Str()), Text: "with `mode: JSON` the policy is for JSON payloads, which whymatch does not judge, and selects no Kubernetes object",
		}
	}
	var checks []report.Step
	if p.Namespace != "" && !s.AsCLI { // the CLI leaves that to a webhook, which it lacks
		checks = append(checks, s.ownNamespace())
	}
	resources := s.resourceRules()
	checks = append(checks, resources)
	if wanted := p.Constraints.Get("namespaceSelector"); selector.HasTerms(wanted) {
		checks = append(checks, s.namespaceSelector(wanted))
	}
	if wanted := p.Constraints.Get("objectSelector"); selector.HasTerms(wanted) {
		checks = append(checks, s.objectSelector(wanted))
	}
	if len(checks) == 1 {
		return &resources
	}
	step := report.All(report.StepMatch, "everything in `matchConstraints` must hold", p.Constraints.HeadRange(), checks...)
	// For another kind of object, what else fails is beside the point.
	for i := range step.Children {
		if child := &step.Children[i]; child.Kind != resources.Kind && !s.namesResource {
			child.Decisive = false
		}
	}
	return &step
}

func (s *selection) ownNamespace() report.Step {
	step := selector.OwnNamespace(s.policy.Policy, s.Request)
	if s.Request.IsNamespace() && !s.Request.Background && s.Request.Name.Str() == s.policy.Namespace {
		step.Verdict = report.Yes
		step.Text = "the object is the policy's own namespace " + report.Code(s.policy.Namespace)
	}
	return step
}

func (s *selection) resourceRules() report.Step {
	p, resource := s.policy, s.Request.Resource
	covers := func(rule *yamlnode.Node) bool { return rules.Covers(rule, resource) }
	s.chosen = p.Written()
	if s.chosen.Resources.Len() == 0 {
		s.namesResource = true
		return report.Step{Kind: report.StepEntry, Verdict: report.Yes, Text: "with no `resourceRules`, every resource is selected", Want: report.Value{At: p.Spec.HeadRange()}}
	}
	for _, candidate := range p.Rules {
		i := slices.IndexFunc(candidate.Resources.Items(), covers)
		if i < 0 {
			continue
		}
		s.chosen = candidate
		s.namesResource = true
		if candidate.Controllers == nil {
			break
		}
		step := rules.Check(candidate.Resources.Items()[i], s.subject(), "the rule that autogen makes must hold")
		step.Children[0].Text = "autogen extends the rule for `pods` to " + report.Code(resource.Name)
		return step
	}
	return rules.CheckAny(s.chosen.Resources, "resourceRules", s.subject())
}

func (s *selection) exclude() *report.Step {
	if list := s.policy.Constraints.Get("excludeResourceRules"); list.Len() > 0 {
		return new(rules.CheckAny(list, "excludeResourceRules", s.subject()))
	}
	return nil
}

func brokenSelector(kind report.StepKind, wanted *yamlnode.Node, why string) report.Step {
	return report.Step{Kind: kind, Verdict: report.Failed, Want: report.Value{At: wanted.HeadRange()}, Text: "Kyverno cannot apply the `" + wanted.Key().Str() + "`: " + why}
}

func (s *selection) namespaceSelector(wanted *yamlnode.Node) report.Step {
	r := s.Request
	isNamespace := s.Request.Resource.Name == "namespaces"
	if s.subject().Namespace == nil && !isNamespace {
		step := report.Step{
			Kind: report.StepNamespaceSelector, Verdict: report.Yes, Want: report.Value{At: wanted.HeadRange()}, Reads: report.FactScope,
			Text: "the `namespaceSelector` does not narrow a " + report.Code(r.Resource.Kind) + ", which is in no namespace",
		}
		if r.Namespace != nil {
			step.Text = "on a DELETE, a GeneratingPolicy leaves its `namespaceSelector` to the webhook"
		}
		return step
	}
	if fault := selector.Fault(wanted); fault != "" {
		return brokenSelector(report.StepNamespaceSelector, wanted, fault)
	}
	labels := selector.NamespaceLabels(r)
	switch {
	case isNamespace && r.Resource.SubResource == "" && r.Object != nil:
		labels.Set = r.Labels()
		labels.Near = r.Object.Nearest("metadata", "labels")
	case isNamespace && s.policy.Host == expression.Generating:
		return brokenSelector(report.StepNamespaceSelector, wanted, "a GeneratingPolicy looks for the Namespace under an empty name here")
	}
	return selector.Check(report.StepNamespaceSelector, wanted, labels)
}

// objectSelector takes a request if either object has the labels. Inside Kyverno an absent object
// counts as one with none, so a selector that only rules labels out is met by every CREATE.
func (s *selection) objectSelector(wanted *yamlnode.Node) report.Step {
	if fault := selector.Fault(wanted); fault != "" {
		return brokenSelector(report.StepObjectSelector, wanted, fault)
	}
	if s.Request.LacksObject {
		return s.Request.UnknownLabels(report.StepObjectSelector, wanted)
	}
	check := func(of string, object *yamlnode.Node) report.Step {
		return selector.Check(report.StepObjectSelector, wanted, selector.ObjectLabels(of, object))
	}
	r := s.Request
	step := check("the object", r.Subject())
	if step.Holds() {
		return step
	}
	if r.LacksOldObject() {
		return r.UnknownLabels(report.StepObjectSelector, wanted)
	}
	other := check("Kyverno also tries the absent other object, and that", nil)
	if r.Object != nil && r.OldObject != nil {
		other = check("the old object", r.OldObject)
		step.Reads = report.FactOldObject
	}
	if other.Holds() {
		return other
	}
	return step
}

// noteAutogen says why a policy for Pods does not reach a controller, or what autogen made of it.
func (s *selection) noteAutogen() {
	p, resource := s.policy, s.Request.Resource
	if s.chosen.Template != "" {
		s.stages.Trace.Generated = s.generated()
	}
	controller, _ := definition.ControllerNamed(resource.Path())
	coversPods := func(rule *yamlnode.Node) bool { return slices.Contains(rule.Get("resources").Strings(), "pods") }
	if s.namesResource || controller.Kind != resource.Kind || !slices.ContainsFunc(p.Written().Resources.Items(), coversPods) {
		return
	}
	switch at, obstacle := p.AutogenObstacle(); {
	case p.Host == expression.Generating:
		s.stages.Note("autogen-off", p.Node.Get("kind").Range(), "A GeneratingPolicy has no autogen, so its rule for Pods does not extend to a "+resource.Kind+".")
	case obstacle != "":
		s.stages.Note("autogen-off", at.HeadRange(), "Autogen is off because the policy has "+obstacle+", so the rule for Pods does not extend to a "+resource.Kind+".")
	default:
		s.stages.Note("autogen-off", p.ListedControllers().HeadRange(), "Autogen covers only the listed `controllers`, and "+report.Code(resource.Name)+" is not among them.")
	}
}

// generated is the YAML of the lists whose expressions autogen has rewritten, or "".
func (s *selection) generated() string {
	lists := []string{"matchConditions"}
	if s.validates() {
		lists = append(lists, "variables", "images", "validations")
	}
	rewrite := func(text string) string {
		return s.policy.Rewrite(expression.Source{Text: text}, s.chosen.Template).Text
	}
	spec := yamlnode.Object()
	for _, name := range lists {
		if list := s.policy.Spec.Get(name); list.Len() > 0 {
			spec = spec.With(name, list.Rewrite(rewrite))
		}
	}
	if spec.Len() == 0 {
		return ""
	}
	return yamlnode.YAML(spec)
}
