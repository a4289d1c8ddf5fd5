package autogen

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
)

const longestRuleName = 63

// target is one of the two rules that autogen makes from a Pod rule.
type target struct {
	prefix string
	// template is the path from the controller's spec to the Pod.
	template string
	levels   []nesting
	// everyEntry is set if entries that do not list Pod get the new kinds too.
	everyEntry bool
}

var (
	inTemplate    = nesting{"template", "spec/template"}
	inJobTemplate = nesting{"jobTemplate", "spec/jobTemplate/spec/template"}

	forControllers = target{prefix: "autogen-", template: "spec.template.", levels: []nesting{inTemplate}}
	forCronJob     = target{prefix: "autogen-cronjob-", template: "spec.jobTemplate.spec.template.", levels: []nesting{inTemplate, inJobTemplate}, everyEntry: true}
)

// rewrite keeps every part's place, so that marks lead back to the written rule.
func (v target) rewrite(rule *policy.Rule, kinds []string) *policy.Rule {
	name := v.prefix + rule.Name
	node := rule.Node.Without("imageExtractors").With("match", v.withKinds(rule.Match, kinds, true))
	if rule.Exclude.Node != nil {
		node = node.With("exclude", v.withKinds(rule.Exclude, kinds, false))
	}
	for _, level := range v.levels {
		node = level.moveBody(node)
	}
	node = withoutEmptyAny(node, 0)
	root := "request."
	if node.Has("validate", "cel") {
		root = ""
	}
	node = node.With("name", rule.Node.Get("name").Derive(name[:min(len(name), longestRuleName)])).
		Rewrite(func(text string) string { return v.movePaths(text, root) })
	generated := policy.NewRule(node)
	generated.Origin = rule
	return generated
}

// movePaths is a plain replacement of text, as Kyverno's is.
func (v target) movePaths(text, root string) string {
	if !strings.Contains(text, "bject.") {
		return text
	}
	for _, field := range []string{"spec", "metadata"} {
		for _, object := range []string{"object.", "oldObject."} {
			text = strings.ReplaceAll(text, root+object+field, root+object+v.template+field)
		}
	}
	return text
}

func (v target) withKinds(s *policy.Selection, kinds []string, isMatch bool) *yamlnode.Node {
	form, filters := s.Active()
	if form == policy.FormDirect {
		if !isMatch && len(s.Direct.Kinds) == 0 {
			return s.Node
		}
		return replaceKinds(s.Direct, kinds)
	}
	entries := make([]*yamlnode.Node, len(filters))
	for i, filter := range filters {
		entries[i] = filter.Node
		if v.everyEntry || slices.ContainsFunc(filter.Kinds, namesPod) {
			entries[i] = replaceKinds(filter, kinds)
		}
	}
	return s.Node.With(string(form), s.Node.Get(string(form)).Derive(entries))
}

func replaceKinds(f *policy.Filter, kinds []string) *yamlnode.Node {
	list := f.Node.Nearest("resources", "kinds")
	origin := list
	if len(f.Kinds) > 0 {
		origin = f.Kinds[0].Node
	}
	items := make([]*yamlnode.Node, len(kinds))
	for i, kind := range kinds {
		items[i] = origin.Derive(kind)
	}
	return f.Node.With("resources", f.Resources.With("kinds", list.Derive(items)))
}
