package delivery

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
)

// Webhooks are the webhooks of the installed ClusterPolicies and Policies.
type Webhooks struct {
	settings *cluster.Settings
	hooks    []*Hook
	byKey    map[hookKey]*Hook
}

type hookKey struct {
	mutating      bool
	failurePolicy string
	// owner is the policy, if its matchConditions give it a webhook to itself.
	owner *policy.Policy
}

// Install merges what the policies ask for.
func Install(demands []*Demand, settings *cluster.Settings) *Webhooks {
	w := &Webhooks{settings: settings, byKey: map[hookKey]*Hook{}}
	for _, d := range demands {
		for _, mutating := range []bool{true, false} {
			hook, rules := w.hookOf(d.Policy, mutating), d.validating
			if mutating {
				rules = d.mutating
			}
			hook.Rules = append(hook.Rules, rules...)
		}
	}
	return w
}

func (w *Webhooks) hookOf(p *policy.Policy, mutating bool) *Hook {
	key := hookKey{mutating: mutating, failurePolicy: w.settings.FailurePolicy(p.FailurePolicy())}
	if p.MatchConditions().Len() > 0 {
		key.owner = p
	}
	if hook := w.byKey[key]; hook != nil {
		return hook
	}
	hook := &Hook{
		Name: "validate.kyverno.svc-", Mutating: mutating, FailurePolicy: key.failurePolicy,
		NamespaceSelector: w.settings.NamespaceSelector, ObjectSelector: w.settings.ObjectSelector, MatchConditions: w.settings.MatchConditions,
	}
	if mutating {
		hook.Name = "mutate.kyverno.svc-"
	}
	hook.Name += strings.ToLower(key.failurePolicy)
	if key.owner != nil {
		hook.Name += "-finegrained-" + strings.ReplaceAll(p.Key(), "/", "-")
		hook.MatchConditions = p.MatchConditions()
	}
	w.byKey[key], w.hooks = hook, append(w.hooks, hook)
	return hook
}

// Hooks lists the webhooks, those without rules included.
func (w *Webhooks) Hooks() []*Hook { return slices.Clip(w.hooks) }

// Describe writes webhooks as the two configurations that hold them, with the fields that decide
// what is sent.
func Describe(hooks []*Hook) string {
	var documents []string
	for _, kind := range []string{"Mutating", "Validating"} {
		var described []*yamlnode.Node
		for _, hook := range hooks {
			if len(hook.Rules) > 0 && hook.Mutating == (kind == "Mutating") {
				described = append(described, hook.describe())
			}
		}
		if len(described) > 0 {
			documents = append(documents, yamlnode.YAML(yamlnode.Object(
				"apiVersion", "admissionregistration.k8s.io/v1", "kind", kind+"WebhookConfiguration",
				"metadata", yamlnode.Object("name", "kyverno-resource-"+strings.ToLower(kind)+"-webhook-cfg"), "webhooks", described)))
		}
	}
	return strings.Join(documents, "\n---\n")
}

func (h *Hook) describe() *yamlnode.Node {
	return yamlnode.Object("name", h.Name, "failurePolicy", h.FailurePolicy, "rules", describeRules(h.Rules),
		"namespaceSelector", describeSelector(h.NamespaceSelector), "objectSelector", describeSelector(h.ObjectSelector), "matchConditions", nonEmpty(h.MatchConditions))
}

func describeSelector(selector *yamlnode.Node) *yamlnode.Node {
	return nonEmpty(yamlnode.Object("matchLabels", nonEmpty(selector.Get("matchLabels")), "matchExpressions", nonEmpty(selector.Get("matchExpressions"))))
}

func nonEmpty(n *yamlnode.Node) *yamlnode.Node {
	if n.Len() == 0 {
		return nil
	}
	return n
}

// describeRules gathers each resource's operations, then the resources that share theirs.
func describeRules(rules []Rule) []*yamlnode.Node {
	type target struct{ group, version, scope, name string }
	var targets, groups []target
	operations, resources := map[target][]string{}, map[target][]string{}
	for _, rule := range rules {
		t := target{rule.Group, rule.Version, rule.Scope, rule.path()}
		if operations[t] == nil {
			targets = append(targets, t)
		}
		known := operations[t]
		operations[t] = slices.DeleteFunc(slices.Clone(kube.Operations), func(operation string) bool {
			return !rule.Takes(operation) && !slices.Contains(known, operation)
		})
	}
	for _, t := range targets {
		group := target{t.group, t.version, t.scope, strings.Join(operations[t], " ")}
		if resources[group] == nil {
			groups = append(groups, group)
		}
		resources[group] = append(resources[group], t.name)
	}
	described := make([]*yamlnode.Node, len(groups))
	for i, group := range groups {
		slices.Sort(resources[group])
		described[i] = yamlnode.Object("apiGroups", []string{group.group}, "apiVersions", []string{group.version},
			"resources", resources[group], "operations", strings.Fields(group.name), "scope", group.scope)
	}
	return described
}
