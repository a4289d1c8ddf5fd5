package delivery

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
)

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
	operations := map[target][]string{}
	resources := map[target][]string{}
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
