package accept

import (
	"slices"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// mostComparisons bounds the checks that compare each pattern of a list with each of another.
const mostComparisons = 100_000

// emptyMatch refuses an exclude that Kyverno takes to remove all of match. Its test is a rough one:
// it misses most such rules, and refuses some that do select something.
// Kyverno: ValidateMatchExcludeConflict in api/kyverno/v1/rule_types.go.
func (c *checker) emptyMatch(match, exclude *yamlnode.Node) {
	switch {
	case exclude.Len() == 0 || exclude.Get("all").Len() > 0 || match.Get("all").Len() > 0:
	case match.Get("any").Len() > 0 && exclude.Get("any").Len() > 0:
		matched := setOf(match.Get("any"))
		for _, entry := range exclude.Get("any").Items() {
			if matched[yamlnode.JSON(entry)] {
				c.refuse(codeEmptyMatch, entry.HeadRange(), "this entry of `exclude` repeats an entry of `match`, so Kyverno refuses the rule as one that selects nothing", "Narrow it, or remove both.")
			}
		}
	case directFormsCancel(match, exclude):
		c.add(explainEmptyMatch(match, exclude))
	}
}

func explainEmptyMatch(match, exclude *yamlnode.Node) report.Problem {
	say := func(remedy string) report.Problem {
		return schema.Refusal(codeEmptyMatch, exclude.HeadRange(), "Kyverno takes this `exclude` to remove all that `match` selects, and refuses the rule", remedy)
	}
	switch {
	case exclude.Get("any").Len() > 0:
		problem := say("It does so whenever `exclude` has `any` and `match` does not: put the filters of `match` under `any` too.")
		if match.Has("any") || match.Has("all") {
			return problem
		}
		return problem.WithFix("Put", "`match` under `any`", edit.Enlist(match, "any")...)
	case len(policy.Identities(exclude))+exclude.Get("resources").Len() == 0:
		return say("It holds no filter: add one, or remove it.").WithFix("Remove", "`exclude`", edit.Remove(exclude)...)
	}
	return say("Narrow it. If it is narrower already, put both blocks under `any`: the test that Kyverno has for the older form overlooks operations and some names.")
}

// directFormsCancel compares only what is written directly under the two blocks.
func directFormsCancel(match, exclude *yamlnode.Node) bool {
	for _, name := range policy.IdentityFields {
		if !lists(exclude.Get(name), match.Get(name)) {
			return false
		}
	}
	matched := match.Get("resources")
	excluded := exclude.Get("resources")
	if excluded.Has("name") && !kube.Wildcard(excluded.Get("name").Str(), matched.Get("name").Str()) {
		return false
	}
	if patterns, names := excluded.Get("names").Strings(), matched.Get("names").Strings(); len(patterns) > 0 {
		return len(patterns)*len(names) <= mostComparisons && slices.ContainsFunc(names, func(name string) bool {
			return slices.ContainsFunc(patterns, func(pattern string) bool { return kube.Wildcard(pattern, name) })
		})
	}
	return lists(excluded.Get("namespaces"), matched.Get("namespaces")) && lists(excluded.Get("kinds"), matched.Get("kinds")) &&
		selectorsCancel(matched.Get("selector"), excluded.Get("selector")) &&
		selectorsCancel(matched.Get("namespaceSelector"), excluded.Get("namespaceSelector")) &&
		yamlnode.JSON(matched.Get("annotations")) == yamlnode.JSON(excluded.Get("annotations"))
}

func selectorsCancel(matched, excluded *yamlnode.Node) bool {
	if matched == nil || excluded == nil {
		return matched == excluded
	}
	labels := matched.Get("matchLabels")
	excludedLabels := excluded.Get("matchLabels")
	differs := func(label yamlnode.Field) bool { return excludedLabels.Get(label.Name).Str() != label.Value.Str() }
	return lists(withoutEmptyValues(excluded.Get("matchExpressions")), withoutEmptyValues(matched.Get("matchExpressions"))) &&
		(excludedLabels.Len() == 0 || labels.Len() > 0 && !slices.ContainsFunc(labels.Fields(), differs))
}

func withoutEmptyValues(expressions *yamlnode.Node) *yamlnode.Node {
	return yamlnode.From(expressions.MapItems(func(expression *yamlnode.Node) *yamlnode.Node { return withoutEmpty(expression, "values") }))
}

// lists reports whether the excluded list sets no limit, or names every item of a matched list that does.
func lists(excluded, matched *yamlnode.Node) bool {
	named := setOf(excluded)
	return len(named) == 0 || matched.Len() > 0 && !slices.ContainsFunc(matched.Items(), func(item *yamlnode.Node) bool { return !named[yamlnode.JSON(item)] })
}

func setOf(list *yamlnode.Node) map[string]bool {
	set := make(map[string]bool, list.Len())
	for _, item := range list.Items() {
		set[yamlnode.JSON(item)] = true
	}
	return set
}
