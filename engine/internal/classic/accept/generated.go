package accept

import (
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/autogen"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// install sets the written rules that Kyverno keeps, and the autogen rules that it adds.
func (c *checker) install(p *policy.Policy) {
	rules := autogen.Generate(policy.New(p.Node.With("spec", c.spec))).Rules
	for _, rule := range p.Rules {
		if strings.HasPrefix(rule.Name, "autogen-") && rules[len(rules)-1].Origin != nil {
			c.add(warning(codeIgnoredField, rule.Node.Get("name").Range(), "Kyverno takes a rule whose name starts with `autogen-` for one of its own, and leaves it out of the policy's rules, though a validate rule may still run. Rename it, or remove it if it is a copy."))
		}
	}
	for _, rule := range rules {
		if rule.Origin == nil {
			c.installed = append(c.installed, rule.Node)
		} else {
			c.generated = append(c.generated, rule.Node)
		}
	}
}

// inGenerated runs a check on the autogen rules, unless the written ones have shown a mistake that they would repeat.
func (c *checker) inGenerated(check func(rule *yamlnode.Node)) {
	if report.HasError(c.problems) {
		return
	}
	before := len(c.problems)
	for _, generatedRule := range c.generated {
		check(generatedRule)
	}
	for i := before; i < len(c.problems); i++ {
		c.problems[i].Message += " This is so only in the rules that autogen makes of this one, which the annotation `" + autogen.Annotation + ": none` turns off."
	}
}

// changesInAutogen reports whether a rule has anything that reshaping could break.
func changesInAutogen(rule *yamlnode.Node) (found bool) {
	eachText(rule, func(text *yamlnode.Node) { found = found || strings.Contains(text.Str(), "$(") })
	return found || rule.Has("mutate")
}
