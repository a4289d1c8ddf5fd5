package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

var missingBraces = Check{Code: "missing-braces", Run: findMissingBraces}

var requestPath = lazy.Regexp(`^request\.(object|oldObject|operation|namespace|name|kind|userInfo|roles|clusterRoles|subResource|dryRun)\b`)

func findMissingBraces(p *pass) {
	for _, c := range p.preconditions {
		for _, side := range []*yamlnode.Node{c.key, c.value} {
			if strings.Contains(side.Str(), "{{") {
				continue
			}
			// People also bring `${ }` and `{ }` from other tools.
			expression := strings.Trim(side.Str(), "${} ")
			if !requestPath().MatchString(expression) && (side != c.key || len(c.uses) > 0 || !p.startsWithEntry(expression)) {
				continue
			}
			problem := p.Warn(side.Range(), "Without `{{ }}` this is the plain text %s, which is the same for every request. Put it in double braces.", report.Code(side.Str()))
			if _, err := jmespath.Parse(expression); err == nil {
				problem.Fix("Put", "it in `{{ }}`", edit.Replace(side, "{{ "+expression+" }}"))
			}
		}
	}
}

func (p *pass) startsWithEntry(expression string) bool {
	name, _, _ := strings.Cut(expression, ".")
	return name != "" && slices.ContainsFunc(p.rule.Get("context").Items(), func(entry *yamlnode.Node) bool { return entry.Get("name").Str() == name })
}
