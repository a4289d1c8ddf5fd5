package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// WebhookConditions returns the findings for the matchConditions of a ClusterPolicy or a Policy.
func WebhookConditions(list []definition.Condition, p *policy.Policy) []report.Problem {
	conditions := reachedBy(list, p.Rules...)
	conditions.NeverNull = true // when the engine checks them again
	return (&pass{Conditions: conditions}).run(conditionChecks)
}

// Embedded returns the findings for the celPreconditions and the body of a validate.cel rule.
func Embedded(e *definition.Embedded, p *policy.Policy) []report.Problem {
	found := &pass{Conditions: reachedBy(e.Preconditions, e.Rule)}
	if narrowsOperations(e.Rule) {
		found.Operations = nil
	}
	found.WithoutDelete = withoutDelete(e.Rule)
	found.OnlyAudits = !policy.MayEnforce(p.Spec, e.Node)
	found.run(conditionChecks)
	found.Conditions = found.ofBody(&e.Body)
	return found.run(conditionChecks)
}

func withoutDelete(rule *policy.Rule) (edits []report.Edit) {
	_, filters := rule.Match.Active()
	for _, filter := range filters {
		switch {
		case slices.Contains(filter.Operations.Strings(), kube.Delete), slices.ContainsFunc(filter.Kinds, isSubresource):
			return nil
		case filter.Operations == nil:
			edits = append(edits, edit.AddLine(filter.Resources, "operations: [CREATE, UPDATE]")...)
		}
	}
	return edits
}

func isSubresource(kind policy.Kind) bool { return kind.SubResource != "" }

// narrowsOperations reports whether more than `match` has a say in which operations reach a rule's CEL.
func narrowsOperations(rule *policy.Rule) bool {
	excludesSome := slices.ContainsFunc(rule.Exclude.Filters(), func(f *policy.Filter) bool { return f.Operations.Len() > 0 })
	return excludesSome || strings.Contains(yamlnode.JSON(rule.Node.Get("preconditions")), "request.operation")
}

func reachedBy(list []definition.Condition, reaching ...*policy.Rule) Conditions {
	conditions := Conditions{List: list, SubResources: true}
	for _, rule := range reaching {
		_, filters := rule.Match.Active()
		for _, filter := range filters {
			operations := filter.Operations.Strings()
			if operations == nil {
				operations = []string{kube.Create, kube.Update}
			}
			if filter.Operations == nil && rule.Type() == policy.Validate {
				operations = append(operations, kube.Delete)
			}
			conditions.Operations = append(conditions.Operations, operations...)
			conditions.Certain = append(conditions.Certain, requiredLabels(filter.Selector, "object", "oldObject")...)
			conditions.SubResources = conditions.SubResources && !slices.ContainsFunc(filter.Kinds, func(k policy.Kind) bool { return !isSubresource(k) })
		}
	}
	slices.Sort(conditions.Operations)
	conditions.Operations = slices.Compact(conditions.Operations)
	return conditions
}
