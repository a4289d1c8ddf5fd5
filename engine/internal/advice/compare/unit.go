package compare

import (
	"slices"
	"strings"

	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// origin finds a written rule again after another loading.
type origin struct {
	*rule.Document
	node *yamlnode.Node
}

// unit is a written rule with its autogen rules, or a policy of a CEL kind.
type unit struct {
	origin
	info  report.RuleInfo
	rules []*rule.Rule
	pair  *pair
	// attached are the exceptions and the bindings that name its policy.
	attached []*rule.Document
	// resources are some of those that it names.
	resources []string
	// print is equal for two units that do the same in the same cluster, whatever their names and messages.
	print string
}

func (u *unit) is(ruleType policy.RuleType) bool { return u.info.Type == string(ruleType) }

// writes is true of a rule that counts by the objects that come of it, and not by its status.
func (u *unit) writes() bool { return !u.is(policy.Validate) && !u.is(policy.VerifyImages) }

// language is the same for two units whose fields mean the same.
func (u *unit) language() string {
	switch {
	case u.Policy.IsCEL():
		return "a CEL kind"
	case u.node.Has("validate", "cel"):
		return "a CEL rule"
	}
	return "JMESPath"
}

// id is the same for a rule before and after an edit.
func (u *unit) id() string { return u.info.PolicyKind + " " + u.info.Type + " " + u.info.Title() }

// The fields of a rule, a policy's spec, an exception or a binding that are no part of the body.
var (
	// selectingFields are those that package partition explores in full.
	selectingFields = []string{"match", "exclude", "matchConstraints", "matchResources", "autogen", "exceptions", "policyRefs", "policyName"}
	conditionFields = []string{"preconditions", "celPreconditions", "matchConditions"}
	actionFields    = []string{"failureAction", "failureActionOverrides", "validationFailureAction", "validationFailureActionOverrides", "validationActions"}
	framingFields   = slices.Concat(selectingFields, actionFields, []string{"name", "evaluation", "failurePolicy", "webhookConfiguration", "skipBackgroundRequests", "reportProperties"})
	messageFields   = []string{"message", "messageExpression"}
	// Under any other field, as in a pattern, a `message` is a field of the object.
	messageHolders = []string{"validate", "cel", "expressions", "validations", "foreach", "deny", "conditions", "any", "all"}
)

// body is what judges or writes an object.
func (u *unit) body() *yamlnode.Node {
	body := without(withoutMessages(u.node), slices.Concat(conditionFields, framingFields))
	if validate := body.Get("validate"); validate != nil {
		return body.With("validate", without(validate, actionFields))
	}
	return body
}

// validations are the expressions of a body in CEL.
func (u *unit) validations() []*yamlnode.Node {
	return slices.Concat(u.node.Get("validations").Items(), u.node.Get("validate", "cel", "expressions").Items())
}

// conditions are the expressions that a request must get past before the body.
func (u *unit) conditions() (conditions []*yamlnode.Node) {
	for _, name := range conditionFields {
		conditions = append(conditions, u.node.Get(name))
	}
	conditions = append(conditions, u.Policy.MatchConditions())
	for _, d := range u.attached {
		spec := d.Root.Get("spec")
		conditions = append(conditions, without(spec, slices.Concat(selectingFields, actionFields)))
	}
	return slices.DeleteFunc(conditions, func(n *yamlnode.Node) bool { return n.Len() == 0 })
}

func without(n *yamlnode.Node, names []string) *yamlnode.Node {
	for _, name := range names {
		if n.Get(name) != nil {
			n = n.Without(name)
		}
	}
	return n
}

func withoutMessages(n *yamlnode.Node) *yamlnode.Node {
	if n.Kind() == yamlnode.List {
		return n.MapItems(withoutMessages)
	}
	n = without(n, messageFields)
	for _, name := range messageHolders {
		if inner := n.Get(name); inner.Len() > 0 {
			n = n.With(name, withoutMessages(inner))
		}
	}
	return n
}

// describeUnits gives each unit its attachments, its resources and its print.
func (s *side) describeUnits() {
	attached := map[string][]*rule.Document{}
	for _, d := range s.Documents {
		for _, name := range policiesNamedBy(d) {
			attached[name] = append(attached[name], d)
		}
	}
	var last *unit
	for _, u := range s.units {
		u.attached = attached[u.Policy.Name]
		u.resources = collect.Map(sample.Targets(u.Policy, u.rules[0].Definition, s.Loaded.Cluster.Discovery), (*kube.Resource).Path)
		u.print = u.ownPrint()
		isInOrder := u.is(policy.Mutate) || u.Policy.Spec.Get("applyRules").Str() == "One"
		if last != nil && last.Document == u.Document && isInOrder {
			u.print += last.print
		}
		if isInOrder {
			last = u
		}
	}
}

func (u *unit) ownPrint() string {
	root := u.Policy.Node
	parts := []any{root.Get("apiVersion").Str(), u.info.PolicyKind, u.Policy.Namespace, u.Refused, reportLabels(root)}
	if u.is(policy.Mutate) { // policies mutate in the order of their names
		parts = append(parts, u.Policy.Name)
	}
	if !u.Policy.IsCEL() {
		parts = append(parts, without(u.Policy.Spec, []string{"rules"}).Value())
	}
	for _, r := range u.rules {
		parts = append(parts, without(withoutMessages(r.Definition.Node), []string{"name"}).Value())
	}
	for _, d := range u.attached {
		// An exception goes by names, so they count where there is one.
		parts = append(parts, u.info.Title(), d.Refused, d.Root.Get("metadata", "namespace").Str(), reportLabels(d.Root), d.Root.Get("spec").Value())
	}
	return yamlnode.JSON(yamlnode.From(parts))
}

// reportLabels decide whether scans run a policy.
func reportLabels(root *yamlnode.Node) (labels string) {
	for _, label := range root.Get("metadata", "labels").Fields() {
		if strings.HasPrefix(label.Name, "reports.kyverno.io/") {
			labels += label.Name + label.Value.Str()
		}
	}
	return labels
}

// policiesNamedBy lists the policies of an exception or a binding, without their namespaces.
func policiesNamedBy(d *rule.Document) (names []string) {
	spec := d.Root.Get("spec")
	add := func(name *yamlnode.Node) {
		bare := name.Str()[strings.IndexByte(name.Str(), '/')+1:]
		if bare != "" && !slices.Contains(names, bare) {
			names = append(names, bare)
		}
	}
	add(spec.Get("policyName"))
	for _, entry := range spec.Get("exceptions").Items() {
		add(entry.Get("policyName"))
	}
	for _, reference := range spec.Get("policyRefs").Items() {
		add(reference.Get("name"))
	}
	return names
}
