package judge

import (
	"slices"
	"strconv"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/rules"
	"whymatch/engine/internal/classic/match"
	"whymatch/engine/report"
)

func (j *judgement) subject() rules.Subject {
	r := j.request
	switch {
	case j.policy.Host == expression.Generating && r.Object == nil: // it takes the namespace from the new object
		return rules.Subject{Request: r}
	case r.Background:
		return rules.Subject{Request: r, Namespace: r.ObjectNamespace()}
	}
	return rules.Subject{Request: r, Namespace: r.Namespace}
}

// match checks all of matchConstraints but excludeResourceRules, and picks the variant to go on with.
// Kyverno: Match in pkg/cel/matching/matcher.go.
func (j *judgement) match() *report.Step {
	p := j.policy
	if p.ForJSON() && p.Host == expression.Validating {
		mode := p.Spec.Get("evaluation", "mode")
		return &report.Step{
			Kind: "mode", Verdict: report.No, Want: mode.Located(mode.Str()), Text: "with `mode: JSON` the policy is for JSON payloads, and selects no Kubernetes object",
		}
	}
	var checks []report.Step
	if p.Namespace != "" {
		checks = append(checks, j.ownNamespace())
	}
	resources := j.resourceRules()
	checks = append(checks, resources)
	if selector := p.Constraints.Get("namespaceSelector"); isSelective(selector) {
		checks = append(checks, j.namespaceSelector(selector))
	}
	if selector := p.Constraints.Get("objectSelector"); isSelective(selector) {
		checks = append(checks, j.objectSelector(selector))
	}
	if len(checks) == 1 {
		return &resources
	}
	step := report.All("match", "everything in `matchConstraints` must hold", p.Constraints.HeadRange(), checks...)
	// For another kind of object, what else fails is beside the point.
	for i := range step.Children {
		if child := &step.Children[i]; child.Kind != resources.Kind && !j.namesResource {
			child.Decisive = false
		}
	}
	return &step
}

func (j *judgement) ownNamespace() report.Step {
	step := match.OwnNamespace(j.policy.Policy, j.request)
	if j.request.IsNamespace() && !j.request.Background && j.request.Name.Str() == j.policy.Namespace {
		step.Verdict, step.Text = report.Yes, "the object is the policy's own namespace "+report.Code(j.policy.Namespace)
	}
	return step
}

func (j *judgement) resourceRules() report.Step {
	p, resource := j.policy, j.request.Resource
	covers := func(rule *yamlnode.Node) bool { return rules.Covers(rule, resource) }
	j.variant = p.Variants[0]
	if j.variant.Rules.Len() == 0 {
		j.namesResource = true
		return report.Step{Kind: match.StepEntry, Verdict: report.Yes, Text: "with no `resourceRules`, every resource is selected", Want: report.Value{At: p.Spec.HeadRange()}}
	}
	for _, variant := range p.Variants {
		i := slices.IndexFunc(variant.Rules.Items(), covers)
		if i < 0 {
			continue
		}
		if j.variant, j.namesResource = variant, true; variant.Controllers == nil {
			break
		}
		step := rules.Check(variant.Rules.Items()[i], j.subject(), "the rule that autogen makes must hold")
		step.Children[0].Text = "autogen extends the rule for `pods` to " + report.Code(resource.Name)
		return step
	}
	return j.anyRule(j.variant.Rules)
}

func (j *judgement) anyRule(list *yamlnode.Node) report.Step {
	if len(list.Items()) == 1 {
		return rules.Check(list.Items()[0], j.subject(), "all of the rule's fields must hold")
	}
	entries := make([]report.Step, len(list.Items()))
	for i, rule := range list.Items() {
		entries[i] = rules.Check(rule, j.subject(), "rule "+strconv.Itoa(i+1)+": all of its fields must hold")
	}
	return report.Any("any", "one rule under `"+list.Key().Str()+"` must hold", list.HeadRange(), entries...)
}

func (j *judgement) exclude() *report.Step {
	if list := j.policy.Constraints.Get("excludeResourceRules"); list.Len() > 0 {
		return new(j.anyRule(list))
	}
	return nil
}

func isSelective(selector *yamlnode.Node) bool {
	return selector.Get("matchLabels").Len()+selector.Get("matchExpressions").Len() > 0
}

func brokenSelector(kind string, selector *yamlnode.Node, why string) report.Step {
	return report.Step{Kind: kind, Verdict: report.Failed, Want: report.Value{At: selector.HeadRange()}, Text: "Kyverno cannot apply the `" + selector.Key().Str() + "`: " + why}
}

func (j *judgement) namespaceSelector(selector *yamlnode.Node) report.Step {
	r, isNamespace := j.request, j.request.Resource.Name == "namespaces"
	if j.subject().Namespace == nil && !isNamespace {
		step := report.Step{
			Kind: match.StepNamespaceSelector, Verdict: report.Yes, Want: report.Value{At: selector.HeadRange()}, Reads: report.FactScope,
			Text: "the `namespaceSelector` does not narrow a " + report.Code(r.Resource.Kind) + ", which is in no namespace",
		}
		if r.Namespace != nil {
			step.Text = "on a DELETE, a GeneratingPolicy leaves its `namespaceSelector` to the webhook"
		}
		return step
	}
	if fault := match.SelectorFault(selector); fault != "" {
		return brokenSelector(match.StepNamespaceSelector, selector, fault)
	}
	labels := match.NamespaceLabels(r)
	switch {
	case isNamespace && r.Resource.SubResource == "" && r.Object != nil:
		labels.Set, labels.Near = r.Labels(), r.Object.Nearest("metadata", "labels")
	case isNamespace && j.policy.Host == expression.Generating:
		return brokenSelector(match.StepNamespaceSelector, selector, "a GeneratingPolicy looks for the Namespace under an empty name here")
	}
	return match.Selector(match.StepNamespaceSelector, selector, labels)
}

// objectSelector takes a request if either object has the labels. Inside Kyverno an absent object
// counts as one with none, so a selector that only rules labels out is met by every CREATE.
func (j *judgement) objectSelector(selector *yamlnode.Node) report.Step {
	if fault := match.SelectorFault(selector); fault != "" {
		return brokenSelector(match.StepSelector, selector, fault)
	}
	if j.request.LacksObject {
		return j.request.UnknownLabels(match.StepSelector, selector)
	}
	check := func(of string, object *yamlnode.Node) report.Step {
		labels := match.Labels{Of: of, Set: kube.StringMap(object.Get("metadata", "labels")), Near: object.Nearest("metadata", "labels")}
		step := match.Selector("objectSelector", selector, labels)
		step.Kind = match.StepSelector
		return step
	}
	r := j.request
	step := check("the object", r.Subject())
	if step.Holds() {
		return step
	}
	if r.LacksOldObject() {
		return r.UnknownLabels(match.StepSelector, selector)
	}
	other := check("Kyverno also tries the absent other object, and that", nil)
	if r.Object != nil && r.OldObject != nil {
		other, step.Reads = check("the old object", r.OldObject), report.FactOldObject
	}
	if other.Holds() {
		return other
	}
	return step
}

// noteAutogen says why a policy for Pods does not reach a controller, or what autogen made of it.
func (j *judgement) noteAutogen() {
	p, resource := j.policy, j.request.Resource
	if j.variant.Template != "" && p.Spec.Get("matchConditions").Len() > 0 {
		j.trail.Trace.Generated = generated(j.variant)
	}
	controller, _ := definition.ControllerNamed(resource.Path())
	coversPods := func(rule *yamlnode.Node) bool { return slices.Contains(rule.Get("resources").Strings(), "pods") }
	if j.namesResource || controller.Kind != resource.Kind || !slices.ContainsFunc(p.Variants[0].Rules.Items(), coversPods) {
		return
	}
	switch at, obstacle := p.AutogenObstacle(); {
	case p.Host == expression.Generating:
		j.trail.Note("autogen-off", p.Node.Get("kind").Range(), "A GeneratingPolicy has no autogen, so its rule for Pods does not extend to a "+resource.Kind+".")
	case obstacle != "":
		j.trail.Note("autogen-off", at.HeadRange(), "Autogen is off because the policy has "+obstacle+", so the rule for Pods does not extend to a "+resource.Kind+".")
	default:
		j.trail.Note("autogen-off", p.ListedControllers().HeadRange(), "Autogen covers only the listed `controllers`, and "+report.Code(resource.Name)+" is not among them.")
	}
}

func generated(variant *definition.Variant) string {
	var conditions []*yamlnode.Node
	for _, condition := range variant.Conditions() {
		conditions = append(conditions, yamlnode.Object("name", condition.Name(), "expression", condition.Text))
	}
	return yamlnode.YAML(yamlnode.Object("matchConditions", conditions))
}
