package accept

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

var subjectKinds = []string{"User", "Group", "ServiceAccount"}

// listed returns the entries under a block's `any` and `all`.
func listed(block *yamlnode.Node) []*yamlnode.Node {
	return slices.Concat(block.Get("any").Items(), block.Get("all").Items())
}

// filters returns every filter that is written in a block, even one that is never evaluated.
func filters(block *yamlnode.Node) []*yamlnode.Node { return append(listed(block), block) }

// selectionFilters returns the filters of a rule's match, then those of its exclude.
func selectionFilters(rule *yamlnode.Node) []*yamlnode.Node {
	return append(filters(rule.Get("match")), filters(rule.Get("exclude"))...)
}

// kindsOf returns a block's kinds in the order in which Kyverno gathers them.
func kindsOf(block *yamlnode.Node) []*yamlnode.Node {
	return collect.FlatMap(slices.Insert(listed(block), 0, block), func(filter *yamlnode.Node) []*yamlnode.Node { return filter.Get("resources", "kinds").Items() })
}

// filter checks what is asked of a filter in a policy and in an exception alike.
func (f *findings) filter(filter *yamlnode.Node) {
	for _, subject := range filter.Get("subjects").Items() {
		f.require(subject, "this subject", "kind", "name")
		switch kind := subject.Get("kind"); {
		case kind.Str() == "ServiceAccount":
			f.require(subject, "this ServiceAccount", "namespace")
		case kind != nil && !slices.Contains(subjectKinds, kind.Str()):
			f.add(schema.NotOneOf(kind, "a subject's `kind`", subjectKinds))
		}
	}
	for _, role := range filter.Get("roles").Items() {
		if strings.Count(role.Str(), ":") != 1 {
			f.refuse(schema.CodeInvalidValue, role.Range(),
				"the role "+report.Code(role.Str())+" is not of the form `namespace:name`",
				"Write it so, or list a ClusterRole under `clusterRoles`.")
		}
	}
	f.selector(filter.Get("resources", "selector"))
}

// namespacedFilter checks a filter of a Policy, which sees only its own namespace.
func (c *checker) namespacedFilter(filter *yamlnode.Node) {
	if namespaces := filter.Get("resources", "namespaces"); namespaces.Len() > 0 {
		c.refuse(codeWrongScope, namespaces.HeadRange(), "a Policy sees only its own namespace, so it cannot have `namespaces`",
			"Remove the list, or make this a ClusterPolicy.")
	}
	for _, kind := range filter.Get("resources", "kinds").Items() {
		if c.isClusterScoped(kind.Str()) {
			c.refuse(codeWrongScope, kind.Range(), report.Code(kind.Str())+" is cluster-scoped, and a Policy sees only its own namespace", "Make this a ClusterPolicy.")
		}
	}
}

// mixedForms checks a block that has filters both in a list and directly.
func (c *checker) mixedForms(block *yamlnode.Node) {
	if len(listed(block)) == 0 {
		return
	}
	list := "any"
	if block.Get(list).Len() == 0 {
		list = "all"
	}
	// With one entry, the author most likely lost a level of indentation.
	intoOnlyEntry := func(problem report.Problem, field *yamlnode.Node) report.Problem {
		if entries := listed(block); len(entries) == 1 && !entries[0].Has(field.Key().Str()) {
			return problem.WithFix("Move", report.Code(field.Key().Str())+" into the entry", edit.Move(field, entries[0])...)
		}
		return problem
	}
	if resources := block.Get("resources"); resources != nil {
		c.add(intoOnlyEntry(schema.Refusal(schema.CodeConflict, resources.HeadRange(), "`resources` cannot stand beside `"+list+"`", "Move it into an entry of that list."), resources))
	}
	for _, identity := range policy.Identities(block) {
		c.add(intoOnlyEntry(warning(codeIgnoredField, identity.HeadRange(),
			"Kyverno ignores %s beside `%s`, so it makes no difference who asks. Move it into an entry of that list.", report.Code(identity.Key().Str()), list), identity))
	}
}

// matchHasKinds refuses a filter of match that names no kind.
func (c *checker) matchHasKinds(match *yamlnode.Node) {
	entries := listed(match)
	if len(entries) == 0 && match != nil {
		entries = []*yamlnode.Node{match}
	}
	for i, entry := range entries {
		if entry.Get("resources", "kinds").Len() > 0 || c.saturated() {
			continue
		}
		problem := schema.Refusal(codeMissingKinds, entry.Nearest("resources", "kinds").HeadRange(),
			"this names no kinds, and every entry of `match` must", "Add `resources.kinds`, as in `kinds: [Pod]`.")
		if who := policy.Identities(entry); len(who) > 0 && !entry.Has("resources") {
			problem = schema.Refusal(codeMissingKinds, problem.Range,
				"this entry says who asks but not for what, and every entry of `match` needs `resources.kinds`", "Add them, or put it in one entry with them.")
			if i > 0 && entry.Len() == 1 && entries[i-1].Has("resources", "kinds") && !entries[i-1].Has(who[0].Key().Str()) {
				problem = problem.WithFix("Join", "it to the entry above, so that both must hold", edit.JoinToPrevious(entry)...)
			}
		}
		c.add(problem)
	}
}

// selectionVariables refuses `{{ }}` in match and exclude. Here a backslash does not escape it.
func (f *findings) selectionVariables(rule *yamlnode.Node) {
	for _, block := range []string{"match", "exclude"} {
		eachText(rule.Get(block), func(text *yamlnode.Node) {
			if !strings.Contains(text.Str(), "{{") {
				return
			}
			if at := anyVariable().FindStringIndex(text.Str() + bracesAfter(text)); at != nil && !f.saturated() {
				at[1] = min(at[1], len(text.Str()))
				f.add(schema.Refusal(codeVariableInSelection, text.Span(at[0], at[1]),
					"`"+block+"` is read before any variable has a value, so Kyverno refuses "+report.Code(text.Str()[at[0]:at[1]])+" there", "Move this test to a precondition.").
					WithFix("Move", "the test to a precondition", toPrecondition(rule, block, text)...))
			}
		})
	}
}

// bracesAfter returns the braces that close an unfinished variable, since Kyverno searches the JSON
// of the whole block: those of `resources` and its entry, unless a map comes in between.
func bracesAfter(text *yamlnode.Node) string {
	resources := text.Parent()
	if resources.Kind() == yamlnode.List {
		resources = resources.Parent()
	}
	if resources.Key().Str() != "resources" || resources.Get("annotations").Len() > 0 || resources.Has("selector") || resources.Has("namespaceSelector") {
		return ""
	}
	return `"}}`
}

// testedBy is the variable that holds what a list of a filter is compared with.
var testedBy = map[string]string{"namespaces": "{{ request.namespace }}", "names": "{{ request.name }}"}

// toPrecondition turns a list of names or namespaces into a condition, where that means the same:
// the list belongs to the only entry of match, or is all there is in an entry of exclude.
func toPrecondition(rule *yamlnode.Node, block string, text *yamlnode.Node) []report.Edit {
	list := text.Parent()
	key := testedBy[list.Key().Str()]
	resources := list.Parent()
	condition := yamlnode.Object("key", key, "operator", "AnyIn", "value", list)
	removal := edit.Lift(list)
	switch exclude := rule.Get("exclude"); {
	case key == "" || list.Kind() != yamlnode.List || resources.Key().Str() != "resources":
		return nil
	case block == "exclude" && resources.Len() == 1 && resources.Parent().Len() == 1 && exclude.Get("all").Len() < 2:
		condition = condition.With("operator", "AllNotIn")
		removal = edit.Prune(list, exclude.Parent())
	case block == "exclude" || len(listed(rule.Get("match"))) > 1:
		return nil
	}
	written := rule.Get("match").Parent()
	switch preconditions := written.Get("preconditions"); {
	case preconditions.Kind() == yamlnode.List:
		return append(removal, edit.Append(preconditions, condition)...)
	case preconditions.Has("all"):
		return append(removal, edit.Append(preconditions.Get("all"), condition)...)
	case preconditions != nil:
		return append(removal, edit.Set(preconditions, []string{"all"}, []any{condition})...)
	}
	body := written.Get(bodyFields[max(0, slices.IndexFunc(bodyFields, func(name string) bool { return written.Has(name) }))])
	if addition := edit.AddBefore(body, "preconditions", yamlnode.Object("all", []any{condition})); addition != nil {
		return append(removal, addition...)
	}
	return nil
}
