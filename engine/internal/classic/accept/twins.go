package accept

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/autogen"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// install sets the written rules that Kyverno keeps, and the autogen rules that it adds.
func (c *checker) install(p *policy.Policy) {
	decoded := make(map[*policy.Rule]*yamlnode.Node, len(p.Rules))
	for i, rule := range p.Rules {
		decoded[rule] = c.written[i]
	}
	rules := autogen.Rules(p)
	for _, rule := range p.Rules {
		if strings.HasPrefix(rule.Name, "autogen-") && rules[len(rules)-1].Origin != nil {
			c.add(warning(codeIgnoredField, rule.Node.Get("name").Range(), "Kyverno takes a rule whose name starts with `autogen-` for one of its own, and drops it. Rename it, or remove it if it is a copy."))
		}
	}
	for _, rule := range rules {
		if rule.Origin == nil {
			c.installed = append(c.installed, decoded[rule])
			continue
		}
		twin := decoded[rule.Origin]
		if twin.Has("mutate") || twin.Has("validate", "pattern") || twin.Has("validate", "anyPattern") || strings.Contains(twin.Get("validate", "message").Str(), "$(") {
			twin = reshaped(twin, "template", "spec/template")
			if !strings.HasPrefix("autogen-"+rule.Origin.Name, rule.Name) {
				twin = reshaped(twin, "jobTemplate", "spec/jobTemplate/spec/template")
			}
		}
		c.twins = append(c.twins, twin.With("match", rule.Match.Node).With("exclude", rule.Exclude.Node))
	}
}

// inTwins runs a check on the autogen rules, unless the written ones have shown a mistake that they would repeat.
func (c *checker) inTwins(check func(rule *yamlnode.Node)) {
	if report.HasError(c.problems) {
		return
	}
	before := len(c.problems)
	for _, twin := range c.twins {
		check(twin)
	}
	for i := before; i < len(c.problems); i++ {
		c.problems[i].Message += " This is so only in the rules that autogen makes of this one, which the annotation `" + autogen.Annotation + ": none` turns off."
	}
}

// changesInTwins reports whether a rule has anything that reshaping could break.
func changesInTwins(rule *yamlnode.Node) (found bool) {
	eachText(rule, func(text *yamlnode.Node) { found = found || strings.Contains(text.Str(), "$(") })
	return found || rule.Has("mutate")
}

// reshaped returns a rule with its body as autogen leaves it, one level further into a controller.
// That can break a reference, and it drops targets and nested loops with the variables that they
// define. The key leads to the Pod template, and shift is what Kyverno adds to a message's references.
// Kyverno: generateRule in pkg/autogen/v1/rule.go.
func reshaped(rule *yamlnode.Node, key, shift string) *yamlnode.Node {
	wrap := func(pattern *yamlnode.Node) *yamlnode.Node {
		return yamlnode.Object("spec", yamlnode.Object(key, pattern))
	}
	mutate, validate := rule.Get("mutate"), rule.Get("validate")
	shifted := func(pivot string) *yamlnode.Node {
		return validate.With("message", validate.Get("message").Rewrite(func(message string) string { return shiftReferences(message, pivot, shift) }))
	}
	switch {
	case mutate.Has("patchStrategicMerge"):
		return rule.With("mutate", yamlnode.Object("patchStrategicMerge", wrap(mutate.Get("patchStrategicMerge"))))
	case mutate.Get("foreach").Len() > 0:
		return rule.With("mutate", yamlnode.Object("foreach", mapItems(mutate.Get("foreach"), func(loop *yamlnode.Node) *yamlnode.Node {
			return loop.Without("foreach").With("patchStrategicMerge", wrap(loop.Get("patchStrategicMerge")))
		})))
	case validate.Has("pattern"):
		return rule.With("validate", shifted("pattern").With("pattern", wrap(validate.Get("pattern"))))
	case validate.Has("deny"):
		return rule.With("validate", shifted("deny"))
	case validate.Has("podSecurity"):
		return rule.With("validate", shifted("podSecurity"))
	case validate.Has("anyPattern"):
		return rule.With("validate", shifted("anyPattern").With("anyPattern", mapItems(validate.Get("anyPattern"), wrap)))
	case validate.Has("foreach"):
		return rule.With("validate", shifted("pattern"))
	}
	return rule
}

// Kyverno: FindAndShiftReferences in pkg/engine/variables/vars.go.
func shiftReferences(message, pivot, shift string) string {
	for _, found := range slices.Backward(variable.FindReferences(message)) {
		reference, after := message[found.Start:found.End], pivot
		if _, rest, named := strings.Cut(reference, "anyPattern/"); pivot == "anyPattern" && named {
			index, _, _ := strings.Cut(rest, "/")
			after += "/" + index
		}
		message = message[:found.Start] + strings.ReplaceAll(reference, after, after+"/"+shift) + message[found.End:]
	}
	return message
}

func mapItems(list *yamlnode.Node, change func(*yamlnode.Node) *yamlnode.Node) []*yamlnode.Node {
	items := make([]*yamlnode.Node, len(list.Items()))
	for i, item := range list.Items() {
		items[i] = change(item)
	}
	return items
}
