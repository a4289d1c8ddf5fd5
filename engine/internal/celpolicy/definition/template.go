package definition

import (
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/report"
)

// template checks an entry of `generate`, and returns the (( placeholders )) of its YAML template.
// Kyverno: Compile in pkg/cel/policies/gpol/template/template.go.
func (p *Policy) template(entry *yamlnode.Node) (compiled []*expression.Expression, problems []report.Problem) {
	value := entry.Get("template", "value")
	refuse := func(clause string) {
		problems = append(problems, refusal(codeBadTemplate, entry.Nearest("template", "value").HeadRange(), "Kyverno refuses the policy: "+clause, ""))
	}
	if entry.Has("template") == (entry.Get("expression").Str() != "") {
		refuse("an entry of `generate` needs either an `expression` or a `template`")
	}
	if !entry.Has("template") {
		return nil, problems
	}
	interpolates := entry.Get("template", "interpolate").Str() == "cel"
	text := yamlnode.Read(report.SourcePolicy, value.Str())
	if len(text.Objects) == 0 {
		refuse("the template is empty or is not YAML")
	}
	for _, root := range text.Objects {
		if root.Kind() != yamlnode.Map && (!interpolates || !strings.HasPrefix(root.Str(), "((")) {
			refuse("each document of the template must be a map")
		}
		root.Walk(func(n *yamlnode.Node) {
			if !interpolates {
				return
			}
			if found, closed := placeholders(n.Key().Str()); found != nil || !closed {
				refuse("a key of the template cannot have a placeholder, as " + report.Code(n.Key().Str()) + " does")
			}
			found, closed := placeholders(n.Str())
			if !closed {
				refuse("a placeholder in " + report.Code(n.Str()) + " is not closed by `))`")
			}
			for _, placeholder := range found {
				compiled = append(compiled, p.Scope.Compile(expression.Within(value, placeholder)))
			}
		})
	}
	return compiled, problems
}

// placeholders returns the expressions between (( and )). A backslash before (( makes it plain text.
func placeholders(text string) (found []string, closed bool) {
	for {
		before, rest, opened := strings.Cut(text, "((")
		text = rest
		if !opened {
			return found, true
		}
		if strings.HasSuffix(before, `\`) {
			continue
		}
		end := expression.FirstUnopened(rest)
		if end < 0 || !strings.HasPrefix(rest[end:], "))") {
			return found, false
		}
		found = append(found, strings.TrimSpace(rest[:end]))
		text = rest[end+len("))"):]
	}
}
