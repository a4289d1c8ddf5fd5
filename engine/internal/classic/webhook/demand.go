package webhook

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/autogen"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule/delivery"
)

var targetOperations = []string{kube.Create, kube.Update, kube.Delete}

// DefaultOperations are those that a rule gets where an entry lists none.
func DefaultOperations(rule *policy.Rule) []string {
	if rule.IsMutating() {
		return delivery.MutatingOperations
	}
	return kube.Operations
}

// Demand is what one policy adds to the webhooks.
type Demand struct {
	Policy *policy.Policy

	rules                []*policy.Rule
	mutating, validating []delivery.Rule
}

// NewDemand works out the webhook rules for a policy's written and generated rules.
// Kyverno: mergeWebhook in pkg/controllers/webhook/controller.go.
func NewDemand(p *policy.Policy, rules []*policy.Rule, discovery *kube.Discovery) *Demand {
	d := &Demand{Policy: p, rules: rules}
	if !p.Admission() {
		return d
	}
	mutates := slices.ContainsFunc(p.Rules, (*policy.Rule).IsMutating)
	validates := slices.ContainsFunc(p.Rules, needsValidating)
	for _, rule := range rules {
		generates := rule.Type() == policy.Generate
		if mutates && generates {
			d.mutating = d.resolve(d.mutating, wantedBy(rule, kube.Operations), discovery)
		} else if mutates && (rule.IsMutating() || rule.Node.Get("validate", "manifests").Len() > 0) {
			d.mutating = d.resolve(d.mutating, wantedBy(rule, delivery.MutatingOperations), discovery)
		}
		if validates && needsValidating(rule) {
			d.validating = d.resolve(d.validating, wantedBy(rule, kube.Operations), discovery)
		}
	}
	return d
}

func needsValidating(rule *policy.Rule) bool {
	return !rule.IsMutating() || slices.ContainsFunc(rule.Node.Get("verifyImages").Items(), func(check *yamlnode.Node) bool {
		return check.Get("verifyDigest").BoolOr(true) || check.Get("required").BoolOr(true)
	})
}

// want is one kind, as written, with the operations that a rule needs for it.
type want struct {
	kind       *yamlnode.Node
	operations []string
}

// wantedBy reads a rule's kinds. Only a plain entry of exclude.any takes operations away again.
// Kyverno: collectResourceDescriptions in pkg/controllers/webhook/utils.go.
func wantedBy(rule *policy.Rule, defaults []string) (wants []want) {
	unwanted := map[[2]string]bool{}
	for _, f := range rule.Exclude.Any {
		if f.HasIdentity() || f.Name != nil || f.Names != nil || f.Namespaces != nil || f.Annotations != nil || f.Selector != nil || f.NamespaceSelector != nil {
			continue
		}
		for _, operation := range operationsOf(f, kube.Operations) {
			for _, kind := range f.Kinds {
				unwanted[[2]string{kind.Node.Str(), operation}] = true
			}
			unwanted[[2]string{"", operation}] = unwanted[[2]string{"", operation}] || len(f.Kinds) == 0
		}
	}
	for _, f := range rule.Match.Filters() {
		for _, kind := range f.Kinds {
			wants = append(wants, want{kind.Node, slices.DeleteFunc(operationsOf(f, defaults), func(operation string) bool {
				return unwanted[[2]string{kind.Node.Str(), operation}] || unwanted[[2]string{"", operation}]
			})})
		}
	}
	if rule.Type() == policy.Generate {
		wants = append(wants, generatedKinds(rule.Node.Get("generate"))...)
	}
	return wants
}

func operationsOf(f *policy.Filter, defaults []string) []string {
	if f.Operations == nil {
		return slices.Clone(defaults)
	}
	written := f.Operations.Strings()
	return slices.DeleteFunc(slices.Clone(kube.Operations), func(operation string) bool { return !slices.Contains(written, operation) })
}

// generatedKinds are watched too, so that Kyverno can keep what it generated in step.
func generatedKinds(generate *yamlnode.Node) (wants []want) {
	for _, target := range append([]*yamlnode.Node{generate}, generate.Get("foreach").Items()...) {
		kinds := target.Get("cloneList", "kinds").Items()
		if target.Get("kind").Str() != "" {
			kinds = []*yamlnode.Node{target.Get("kind")}
		}
		for _, kind := range kinds {
			wants = append(wants, want{kind, targetOperations})
		}
	}
	return wants
}

func (d *Demand) resolve(rules []delivery.Rule, wants []want, discovery *kube.Discovery) []delivery.Rule {
	for _, w := range wants {
		if len(w.operations) == 0 {
			continue
		}
		selector := kube.ParseKind(w.kind.Str())
		if selector.Kind == "*" {
			rules = appendRule(rules, delivery.Rule{
				Group: selector.Group, Version: selector.Version, Resource: "*", SubResource: selector.SubResource,
				Scope: scope(d.Policy.Namespace != ""), Operations: w.operations, Source: w.kind,
			})
			continue
		}
		for _, r := range discovery.Find(selector) {
			rules = appendRule(rules, delivery.Rule{
				Group: r.Group, Version: r.Version, Resource: r.Name, SubResource: r.SubResource,
				Scope: scope(r.Namespaced), Operations: w.operations, Source: w.kind,
			})
		}
	}
	return rules
}

func scope(namespaced bool) string {
	if namespaced {
		return delivery.ScopeNamespaced
	}
	return delivery.ScopeAll
}

func appendRule(rules []delivery.Rule, rule delivery.Rule) []delivery.Rule {
	rules = append(rules, rule)
	if rule.Names(kube.Pod, "pods") && rule.SubResource == "" {
		rule.Resource = "pods"
		rule.SubResource = kube.EphemeralContainers
		rules = append(rules, rule)
	}
	return rules
}

// IsLookedUp reports whether Kyverno's policy cache offers the policy for a request, for rules of this rule's type.
func (d *Demand) IsLookedUp(rule *policy.Rule, r *request.Request) bool {
	isInReach := d.Policy.Namespace == "" || d.Policy.Namespace == r.Namespace.Str()
	return isInReach && d.Policy.Admission() && d.indexes(rule, r.Resource)
}

// indexes reports whether Kyverno's policy cache lists the policy under a resource for rules of
// this rule's type. Unlike match, the cache reads Pod/* as the subresources alone.
func (d *Demand) indexes(rule *policy.Rule, resource *kube.Resource) bool {
	resolves := func(kind policy.Kind, subResource string) bool {
		return kind.Matches(resource.GVK, subResource) && (subResource != "" || kind.SubResource == "" || kind.Kind == "*" && kind.SubResource == "*")
	}
	withPod := resource.GVK == kube.Pod && resource.SubResource == kube.EphemeralContainers
	lists := func(other *policy.Rule) bool {
		return cacheType(other) == cacheType(rule) && slices.ContainsFunc(other.Match.Kinds(), func(kind policy.Kind) bool {
			return resolves(kind, resource.SubResource) || withPod && resolves(kind, "")
		})
	}
	return lists(rule) || slices.ContainsFunc(d.rules, lists)
}

// regenerates reports whether a generated validate rule is still there after the cache has cut the
// policy down to the validate rules with the same action.
func (d *Demand) regenerates(rule *policy.Rule, r *request.Request) bool {
	if rule.Origin == nil || rule.Type() != policy.Validate || autogen.Starts(rule.Origin) {
		return true
	}
	enforce := ActionOf(d.Policy, rule, r).Enforce
	return slices.ContainsFunc(d.Policy.Rules, func(other *policy.Rule) bool {
		return other.Type() == policy.Validate && autogen.Starts(other) && ActionOf(d.Policy, other, r).Enforce == enforce
	})
}

func cacheType(rule *policy.Rule) policy.RuleType {
	if rule.Type() == policy.MutateExisting {
		return policy.Mutate
	}
	return rule.Type()
}
