package accept

import (
	"slices"
	"strings"

	"whymatch/engine/internal/autogen"
	"whymatch/engine/internal/doc"
	"whymatch/engine/internal/policy"
	"whymatch/engine/internal/variable"
	"whymatch/engine/report"
)

// install sets the written rules that Kyverno keeps, and the autogen rules that it adds.
func (c *checker) install(p *policy.Policy) {
	decoded := make(map[*policy.Rule]*doc.Node, len(p.Rules))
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
func (c *checker) inTwins(check func(rule *doc.Node)) {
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
func changesInTwins(rule *doc.Node) (found bool) {
	eachText(rule, func(text *doc.Node) { found = found || strings.Contains(text.Str(), "$(") })
	return found || rule.Has("mutate")
}

// reshaped returns a rule with its body as autogen leaves it, one level further into a controller.
// That can break a reference, and it drops targets and nested loops with the variables that they
// define. The key leads to the Pod template, and shift is what Kyverno adds to a message's references.
// Kyverno: generateRule in pkg/autogen/v1/rule.go.
func reshaped(rule *doc.Node, key, shift string) *doc.Node {
	wrap := func(pattern *doc.Node) *doc.Node { return doc.Object("spec", doc.Object(key, pattern)) }
	mutate, validate := rule.Get("mutate"), rule.Get("validate")
	shifted := func(pivot string) *doc.Node {
		return validate.With("message", validate.Get("message").Rewrite(func(message string) string { return shiftReferences(message, pivot, shift) }))
	}
	switch {
	case mutate.Has("patchStrategicMerge"):
		return rule.With("mutate", doc.Object("patchStrategicMerge", wrap(mutate.Get("patchStrategicMerge"))))
	case mutate.Get("foreach").Len() > 0:
		return rule.With("mutate", doc.Object("foreach", mapItems(mutate.Get("foreach"), func(loop *doc.Node) *doc.Node {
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

func mapItems(list *doc.Node, change func(*doc.Node) *doc.Node) []*doc.Node {
	items := make([]*doc.Node, len(list.Items()))
	for i, item := range list.Items() {
		items[i] = change(item)
	}
	return items
}
