package coverage

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/advice/partition"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/match"
	"whymatch/engine/internal/classic/webhook"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// sentence says in English what a rule selects.
func sentence(e *rule.Rule) string {
	var selects, except, when string
	if written := e.Definition; !e.Policy.IsCEL() {
		selects = block(written.Match, webhook.DefaultOperations(written))
		when = conditions(written)
		if !written.Exclude.IsEmpty() {
			except = block(written.Exclude, nil)
		}
	} else {
		constraints := e.Policy.Spec.Get("matchConstraints")
		selects = resourceRules(constraints.Get("resourceRules")) + selectors(constraints)
		if excluded := constraints.Get("excludeResourceRules"); excluded.Len() > 0 {
			except = resourceRules(excluded)
		}
		when = strings.Join(expressions(e.Policy.Spec.Get("matchConditions")), " and ")
	}
	text := "It selects " + selects
	if e.Policy.Namespace != "" {
		text = "In the namespace " + report.Code(e.Policy.Namespace) + " alone, it selects " + selects
	}
	if except != "" {
		text += ", except " + except
	}
	if when != "" {
		text += ", and then runs only if " + when
	}
	return text + "."
}

func block(s *policy.Selection, defaultOperations []string) string {
	form, filters := s.Active()
	entries := collect.Map(filters, func(filter *policy.Filter) string { return entry(filter, defaultOperations) })
	if form == policy.FormAll && len(entries) > 1 {
		return "what is at once " + strings.Join(entries, ", and ")
	}
	return strings.Join(entries, ", or ")
}

func entry(f *policy.Filter, operations []string) string {
	if f.Operations != nil {
		operations = f.Operations.Strings()
	}
	text := "anything"
	if kinds := f.Resources.Get("kinds").Strings(); len(kinds) > 0 && !slices.Equal(kinds, []string{"*"}) {
		text = "any " + partition.Codes(kinds, "or")
	}
	names := f.Names.Strings()
	if f.Name != nil {
		names = append(names, f.Name.Str())
	}
	subjects := collect.Map(f.Subjects.Items(), match.SubjectTitle)
	return text + phrase(" named ", names, "or") + selector(" labelled ", f.Selector) + phrase(" annotated ", pairs(f.Annotations), "and") +
		phrase(" in ", f.Namespaces.Strings(), "or") + selector(" in a namespace labelled ", f.NamespaceSelector) + on(operations) +
		phrase(" from ", subjects, "or") + phrase(" from a holder of the Role ", f.Roles.Strings(), "or") +
		phrase(" from a holder of the ClusterRole ", f.ClusterRoles.Strings(), "or")
}

func phrase(lead string, values []string, conjunction string) string {
	if len(values) == 0 {
		return ""
	}
	return lead + partition.Codes(values, conjunction)
}

func on(operations []string) string {
	switch {
	case len(operations) == 0:
		return ""
	case len(operations) > 3 || slices.Contains(operations, "*"):
		return " on every operation"
	}
	return " on " + partition.Codes(operations, "or")
}

func selector(lead string, n *yamlnode.Node) string {
	wanted := pairs(n.Get("matchLabels"))
	for _, expression := range n.Get("matchExpressions").Items() {
		text := expression.Get("key").Str() + " " + expression.Get("operator").Str()
		if values := expression.Get("values").Strings(); len(values) > 0 {
			text += " " + report.List(values)
		}
		wanted = append(wanted, text)
	}
	return phrase(lead, wanted, "and")
}

// selectors hold for all of the resourceRules, and not only for the last.
func selectors(constraints *yamlnode.Node) string {
	text := selector(" labelled ", constraints.Get("objectSelector")) + selector(" in a namespace labelled ", constraints.Get("namespaceSelector"))
	if text != "" && constraints.Get("resourceRules").Len() > 1 {
		return ", in each case" + text
	}
	return text
}

func resourceRules(rules *yamlnode.Node) string {
	if rules.Len() == 0 {
		return "anything"
	}
	return strings.Join(collect.Map(rules.Items(), resourceRule), ", or ")
}

func resourceRule(n *yamlnode.Node) string {
	resources := n.Get("resources").Strings()
	text := partition.Codes(resources, "or")
	if slices.ContainsFunc(resources, func(path string) bool { return strings.HasPrefix(path, "*") }) {
		text += boundsOfWildcard(n)
	}
	return text + phrase(" named ", n.Get("resourceNames").Strings(), "or") + on(n.Get("operations").Strings())
}

// boundsOfWildcard keeps a `*` from reading as every resource.
func boundsOfWildcard(n *yamlnode.Node) (text string) {
	if groups := n.Get("apiGroups").Strings(); !slices.Contains(groups, "*") {
		text += phrase(" of the API group ", collect.Map(groups, func(group string) string { return cmp.Or(group, `""`) }), "or")
	}
	if versions := n.Get("apiVersions").Strings(); !slices.Contains(versions, "*") {
		text += phrase(" in the version ", versions, "or")
	}
	if scope := n.Get("scope").Str(); scope != "" && scope != "*" {
		text += " with the scope " + report.Code(scope)
	}
	return text
}

func pairs(n *yamlnode.Node) []string {
	return collect.Map(n.Fields(), func(field yamlnode.Field) string { return field.Name + ": " + field.Value.Str() })
}

func expressions(list *yamlnode.Node) []string {
	return collect.Map(list.Items(), partition.Expression)
}

// conditions puts `any` last, where no "and" can seem to belong to its last item.
func conditions(r *policy.Rule) string {
	written := r.Node.Get("preconditions")
	all := collect.Map(slices.Concat(written.Get("all").Items(), written.Items()), partition.Comparison)
	parts := slices.Concat(all, expressions(r.Node.Get("celPreconditions")))
	if either := written.Get("any"); either.Len() > 0 {
		parts = append(parts, partition.Either(either))
	}
	return strings.Join(parts, " and ")
}
