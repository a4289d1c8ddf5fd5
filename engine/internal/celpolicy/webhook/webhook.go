// Package webhook works out the webhooks that Kyverno registers for CEL policies.
// Kyverno: buildWebhookRules in pkg/controllers/webhook/validating.go.
package webhook

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/rule/delivery"
)

// Hook is a webhook. Its conditions are kept apart from the rest, with their places and guards.
type Hook struct {
	delivery.Hook
	Conditions []Condition
}

// Set is the webhooks of the installed CEL policies.
type Set struct {
	all []*Hook
	// serving lists the webhooks whose path names a policy. The path has no namespace.
	serving map[name][]*Hook
}

type name struct{ kind, name string }

// group is the policies of one kind that have the same selectors and need no webhook to themselves.
type group struct {
	names        []name
	fail, ignore *Hook
}

// Install registers the webhooks for some accepted policies.
func Install(policies []*definition.Policy, settings *cluster.Settings) *Set {
	s := &Set{serving: map[name][]*Hook{}}
	groupsOfKind := map[string]map[string]*group{}
	for _, p := range lastOfEachName(policies) {
		if !p.Switch("admission").BoolOr(true) {
			continue
		}
		own := name{p.Kind, p.Name}
		hook := newHook(p, settings)
		if hasOwnWebhook(p) {
			hook.Name += "-finegrained-" + strings.TrimPrefix(p.Namespace+"-"+p.Name, "-")
			hook.Rules = rulesOf(p, rulesSent(p))
			hook.Conditions = conditionsOf(p)
			s.all = append(s.all, hook)
			s.serving[own] = append(s.serving[own], hook)
			hook.IsExact = p.Constraints.Get("matchPolicy").Str() == "Exact"
			continue
		}
		if groupsOfKind[p.Kind] == nil {
			groupsOfKind[p.Kind] = map[string]*group{}
		}
		groups := groupsOfKind[p.Kind]
		digest := digestOf(hook)
		if groups[digest] == nil {
			groups[digest] = &group{}
		}
		s.share(groups[digest], p, hook)
	}
	for _, groups := range groupsOfKind {
		tellApart(groups)
	}
	return s
}

// share adds a policy to its group. A call of either of the group's webhooks runs all its policies.
func (s *Set) share(g *group, p *definition.Policy, fresh *Hook) {
	hook := &g.fail
	other := g.ignore
	if fresh.FailurePolicy == "Ignore" {
		hook = &g.ignore
		other = g.fail
	}
	if *hook == nil {
		*hook = fresh
		s.all = append(s.all, fresh)
		for _, earlier := range g.names {
			s.serving[earlier] = append(s.serving[earlier], fresh)
		}
	}
	(*hook).Rules = append((*hook).Rules, rulesOf(p, p.Rules)...)
	own := name{p.Kind, p.Name}
	g.names = append(g.names, own)
	s.serving[own] = append(s.serving[own], *hook)
	if other != nil {
		s.serving[own] = append(s.serving[own], other)
	}
}

// lastOfEachName leaves out a policy that a later document replaces.
func lastOfEachName(policies []*definition.Policy) []*definition.Policy {
	last := map[[3]string]*definition.Policy{}
	for _, p := range policies {
		last[[3]string{p.Kind, p.Namespace, p.Name}] = p
	}
	return slices.DeleteFunc(slices.Clone(policies), func(p *definition.Policy) bool { return last[[3]string{p.Kind, p.Namespace, p.Name}] != p })
}

// For returns the webhooks that run a policy.
func (s *Set) For(p *definition.Policy) []*Hook { return s.serving[name{p.Kind, p.Name}] }

// Hooks lists the webhooks as the API server holds them.
func (s *Set) Hooks() (hooks []*delivery.Hook) {
	for _, hook := range s.all {
		described := hook.Hook
		conditions := make([]*yamlnode.Node, len(hook.Conditions))
		for i, condition := range hook.Conditions {
			conditions[i] = condition.describe()
		}
		described.MatchConditions = yamlnode.From(conditions)
		hooks = append(hooks, &described)
	}
	return hooks
}

func hasOwnWebhook(p *definition.Policy) bool {
	return p.Spec.Has("matchConditions") && Unportable(p.Written()) == nil ||
		p.Constraints.Get("matchPolicy").Str() == "Exact" || p.Spec.Has("webhookConfiguration", "timeoutSeconds")
}

// Kyverno forgets autogen for the own webhook of this one kind.
func rulesSent(p *definition.Policy) []*definition.Rule {
	if p.Kind == "NamespacedImageValidatingPolicy" {
		return p.Rules[:1]
	}
	return p.Rules
}

var prefixes = map[expression.Host]string{
	expression.Validating: "vpol.validate", expression.Mutating: "mpol.validate",
	expression.Generating: "gpol.validate", expression.ImageValidating: "ivpol.validate",
}

func newHook(p *definition.Policy, settings *cluster.Settings) *Hook {
	hook := &Hook{Hook: delivery.Hook{Name: prefixes[p.Host], Mutating: p.Host == expression.Mutating, FailurePolicy: "Fail", IsCalledOnce: true, WarnsWhileDenying: true}}
	namespaces := p.Constraints.Get("namespaceSelector")
	// Image policies of both scopes have one name. Kyverno: pkg/controllers/webhook/controller.go.
	if p.Namespace != "" && p.Host != expression.ImageValidating {
		hook.Name = "n" + hook.Name
	}
	if p.Namespace != "" { // its own namespaceSelector is left to Kyverno
		own := yamlnode.Object("key", kube.NameLabel, "operator", kube.In, "values", []string{p.Namespace})
		namespaces = yamlnode.Object("matchExpressions", []*yamlnode.Node{p.Node.Nearest("metadata", "namespace").Derive(own)})
	}
	if p.IgnoresFailures() || settings.ForceIgnore.IsOn() {
		hook.FailurePolicy = "Ignore"
	}
	hook.Name += ".kyverno.svc-" + strings.ToLower(hook.FailurePolicy)
	hook.NamespaceSelector = merge(namespaces, settings.NamespaceSelector)
	hook.ObjectSelector = merge(p.Constraints.Get("objectSelector"), settings.ObjectSelector)
	return hook
}

// merge joins two selectors. Where both have a label, the settings win.
func merge(own, settings *yamlnode.Node) *yamlnode.Node {
	if own.IsNull() && settings.IsNull() {
		return nil
	}
	labels := own.Get("matchLabels")
	for _, label := range settings.Get("matchLabels").Fields() {
		labels = labels.With(label.Name, label.Value)
	}
	merged := own.Derive(yamlnode.Object())
	if labels.Len() > 0 {
		merged = merged.With("matchLabels", labels)
	}
	if expressions := slices.Concat(own.Get("matchExpressions").Items(), settings.Get("matchExpressions").Items()); expressions != nil {
		merged = merged.With("matchExpressions", expressions)
	}
	return merged
}

func rulesOf(p *definition.Policy, sent []*definition.Rule) (rules []delivery.Rule) {
	for _, rule := range sent {
		for _, entry := range rule.Resources.Items() {
			operations := entry.Get("operations").Strings()
			if p.Host == expression.Generating { // it watches its triggers change and go
				operations = kube.Operations
			}
			rules = appendRules(rules, entry, operations)
		}
	}
	return rules
}

func appendRules(rules []delivery.Rule, rule *yamlnode.Node, operations []string) []delivery.Rule {
	scope := delivery.ScopeAll
	if rule.Has("scope") {
		scope = rule.Get("scope").Str()
	}
	if !slices.Contains([]string{delivery.ScopeAll, delivery.ScopeCluster, delivery.ScopeNamespaced}, scope) {
		return rules
	}
	for _, group := range rule.Get("apiGroups").Strings() {
		for _, version := range rule.Get("apiVersions").Strings() {
			for _, resource := range rule.Get("resources").Items() {
				name, subResource, _ := strings.Cut(resource.Str(), "/")
				rules = append(rules, delivery.Rule{
					Group: group, Version: version, Resource: name, SubResource: subResource, Scope: scope, Operations: operations, Source: resource,
				})
			}
		}
	}
	return rules
}
