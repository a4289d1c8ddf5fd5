package coverage

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/classic/match"
	"whymatch/engine/internal/classic/webhook"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// sentence says in English what a rule selects.
func sentence(e *rule.Rule) string {
	var selects, except, when string
	if rule := e.Definition; !e.Policy.IsCEL() {
		selects = block(rule.Match, webhook.DefaultOperations(rule))
		when = conditions(rule)
		if !rule.Exclude.IsEmpty() {
			except = block(rule.Exclude, nil)
		}
	} else {
		constraints := e.Policy.Spec.Get("matchConstraints")
		selects = resourceRules(constraints.Get("resourceRules")) +
			selector(" labelled ", constraints.Get("objectSelector")) + selector(" in a namespace labelled ", constraints.Get("namespaceSelector"))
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

func codes(values []string, conjunction string) string {
	const most = 6
	quoted := collect.Map(values[:min(len(values), most)], report.Code)
	if len(values) > most {
		quoted = append(quoted, "others")
	}
	return report.Join(quoted, conjunction)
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
	if len(f.Kinds) > 0 {
		text = "any " + codes(f.Resources.Get("kinds").Strings(), "or")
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
	return lead + codes(values, conjunction)
}

func on(operations []string) string {
	switch {
	case len(operations) == 0:
		return ""
	case len(operations) > 3 || slices.Contains(operations, "*"):
		return " on every operation"
	}
	return " on " + codes(operations, "or")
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

func resourceRules(rules *yamlnode.Node) string {
	if rules.Len() == 0 {
		return "anything"
	}
	entries := make([]string, len(rules.Items()))
	for i, rule := range rules.Items() {
		entries[i] = codes(rule.Get("resources").Strings(), "or") + phrase(" named ", rule.Get("resourceNames").Strings(), "or") + on(rule.Get("operations").Strings())
	}
	return strings.Join(entries, ", or ")
}

func expressions(list *yamlnode.Node) []string {
	return collect.Map(list.Items(), func(item *yamlnode.Node) string { return report.Code(strings.TrimSpace(item.Get("expression").Str())) })
}

func conditions(rule *policy.Rule) string {
	written := rule.Node.Get("preconditions")
	var parts []string
	if either := comparisons(written.Get("any").Items()); len(either) > 1 {
		parts = append(parts, "either "+strings.Join(either, " or "))
	} else {
		parts = either
	}
	parts = slices.Concat(parts, comparisons(written.Get("all").Items()), comparisons(written.Items()), expressions(rule.Node.Get("celPreconditions")))
	return strings.Join(parts, " and ")
}

var verbs = map[string]string{
	"Equals": "equals", "NotEquals": "does not equal", "In": "is in", "NotIn": "is not in",
	"AnyIn": "has a value in", "AllIn": "has all its values in", "AnyNotIn": "has a value that is not in", "AllNotIn": "has no value in",
	"GreaterThan": "is greater than", "GreaterThanOrEquals": "is at least", "LessThan": "is less than", "LessThanOrEquals": "is at most",
}

func comparisons(list []*yamlnode.Node) (clauses []string) {
	side := func(n *yamlnode.Node) string {
		if n.Kind() != yamlnode.String {
			return report.Code(yamlnode.Inline(n.Value()))
		}
		if inner := strings.TrimSuffix(strings.TrimPrefix(n.Str(), "{{"), "}}"); len(inner) == len(n.Str())-len("{{}}") && !strings.Contains(inner, "{{") {
			return report.Code(strings.TrimSpace(inner))
		}
		return report.Code(n.Str())
	}
	for _, c := range list {
		verb, known := verbs[c.Get("operator").Str()]
		if !known {
			verb = "passes " + report.Code(c.Get("operator").Str()) + " against"
		}
		clauses = append(clauses, side(c.Get("key"))+" "+verb+" "+side(c.Get("value")))
	}
	return clauses
}

// unexplored names what a rule also depends on, which the map keeps the same in every cell.
func unexplored(e *rule.Rule) []string {
	var fields []string
	note := func(field string, isWritten bool) {
		if isWritten && !slices.Contains(fields, field) {
			fields = append(fields, field)
		}
	}
	for _, f := range append(e.Definition.Match.Filters(), e.Definition.Exclude.Filters()...) {
		note("names", f.Name != nil || f.Names != nil)
		note("selector", f.Selector != nil)
		note("annotations", f.Annotations != nil)
	}
	note("preconditions", len(condition.List(e.Definition.Node.Get("preconditions"))) > 0)
	note("celPreconditions", e.Definition.Node.Has("celPreconditions"))
	note("objectSelector", e.Policy.Spec.Has("matchConstraints", "objectSelector"))
	note("matchConditions", e.Policy.Spec.Has("matchConditions"))
	if len(fields) == 0 {
		return nil
	}
	return []string{"Any object that its " + codes(fields, "or") + " would leave out. The map uses one object for each kind, so it does not show those."}
}
