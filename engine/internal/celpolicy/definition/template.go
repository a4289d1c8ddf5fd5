package definition

import (
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/report"
)

// Template is the YAML of an entry of `generate`. Kyverno: pkg/cel/policies/gpol/template.
type Template struct {
	// Text is the string that holds it. The places of the documents count from there, so they lead nowhere.
	Text      *yamlnode.Node
	Documents []*yamlnode.Node
	// Interpolates is set if (( and )) enclose CEL.
	Interpolates bool
}

// TemplateOf reads the template of an entry.
func TemplateOf(entry *yamlnode.Node) Template {
	text := entry.Get("template", "value")
	return Template{text, yamlnode.Read(report.SourcePolicy, text.Str()).Objects, entry.Get("template", "interpolate").Str() == "cel"}
}

// Segment is a stretch of a string in a template.
type Segment struct {
	Text          string
	IsPlaceholder bool
}

// Segments cuts a string at its (( placeholders )). A backslash before (( makes it plain text.
func (t Template) Segments(text string) (segments []Segment, isClosed bool) {
	for t.Interpolates {
		before, rest, isOpened := strings.Cut(text, "((")
		if !isOpened {
			break
		}
		if plain, isEscaped := strings.CutSuffix(before, `\`); isEscaped {
			segments = append(segments, Segment{Text: plain + "(("})
			text = rest
			continue
		}
		end := expression.FirstUnopened(rest)
		if end < 0 || !strings.HasPrefix(rest[end:], "))") {
			return segments, false
		}
		if before != "" {
			segments = append(segments, Segment{Text: before})
		}
		segments = append(segments, Segment{strings.TrimSpace(rest[:end]), true})
		text = rest[end+len("))"):]
	}
	if text != "" {
		segments = append(segments, Segment{Text: text})
	}
	return segments, true
}

// Placeholder compiles a segment of a template.
func (p *Policy) Placeholder(t Template, segment Segment) *expression.Expression {
	return p.Scope.Compile(expression.Within(t.Text, segment.Text))
}

// template checks an entry of `generate`, and returns the placeholders of its template.
func (p *Policy) template(entry *yamlnode.Node) (compiled []*expression.Expression, problems []report.Problem) {
	refuse := func(clause string) {
		problems = append(problems, refusal(codeBadTemplate, entry.Nearest("template", "value").HeadRange(), "Kyverno refuses the policy: "+clause, ""))
	}
	if entry.Has("template") == (entry.Get("expression").Str() != "") {
		refuse("an entry of `generate` needs either an `expression` or a `template`")
	}
	if !entry.Has("template") {
		return nil, problems
	}
	t := TemplateOf(entry)
	if len(t.Documents) == 0 {
		refuse("the template is empty or is not YAML")
	}
	for _, root := range t.Documents {
		if segments, _ := t.Segments(root.Str()); root.Kind() != yamlnode.Map && (len(segments) != 1 || !segments[0].IsPlaceholder) {
			refuse("each document of the template must be a map")
		}
		root.Walk(func(n *yamlnode.Node) {
			if inKey, isClosed := t.Segments(n.Key().Str()); placeholders(inKey) != nil || !isClosed {
				refuse("a key of the template cannot have a placeholder, as " + report.Code(n.Key().Str()) + " does")
			}
			segments, isClosed := t.Segments(n.Str())
			if !isClosed {
				refuse("a placeholder in " + report.Code(n.Str()) + " is not closed by `))`")
			}
			for _, placeholder := range placeholders(segments) {
				compiled = append(compiled, p.Placeholder(t, placeholder))
			}
		})
	}
	return compiled, problems
}

func placeholders(segments []Segment) (found []Segment) {
	for _, segment := range segments {
		if segment.IsPlaceholder {
			found = append(found, segment)
		}
	}
	return found
}
