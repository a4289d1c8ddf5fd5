package accept

import (
	"fmt"
	"slices"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/report"
)

func eachAnchor(root *yamlnode.Node, visit func(anchor pattern.Anchor, field yamlnode.Field)) {
	root.Walk(func(n *yamlnode.Node) {
		for _, field := range n.Fields() {
			if anchor := pattern.AnchorOf(field.Name); anchor != pattern.Plain {
				visit(anchor, field)
			}
		}
	})
}

// pattern checks the anchors of a validate pattern.
func (c *checker) pattern(root *yamlnode.Node) {
	eachAnchor(root, func(anchor pattern.Anchor, field yamlnode.Field) {
		switch {
		case anchor == pattern.AddIfAbsent:
			c.refuse(codeInvalidPattern, field.Key.Range(), report.Code(field.Name)+" adds a field, which only a mutate rule can do",
				"Use `=( )` for a field that is checked only if present.")
		case anchor == pattern.Existence && len(field.Value.Items()) == 0:
			c.refuse(codeInvalidPattern, field.Key.Range(), report.Code(field.Name)+" asks that some item of a list fits", "Give it a list with a pattern for that item.")
		}
	})
}

// metadataStrings refuses a label or an annotation in a pattern or a patch that is not a string.
// Kyverno looks at `metadata` or at `spec.template.metadata`, and by chance where a pattern has both.
// Kyverno: isLabelAndAnnotationsString in pkg/validation/policy/validate.go.
func (c *checker) metadataStrings(rule *yamlnode.Node) {
	for _, pattern := range checkedPatterns(rule) {
		own, template := nonStrings(pattern.Get("metadata")), nonStrings(pattern.Get("spec", "template", "metadata"))
		byChance := pattern.Get("metadata").Kind() == yamlnode.Map && pattern.Get("spec") != nil && (len(own) == 0 || len(template) == 0)
		for _, value := range append(own, template...) {
			advice := "Put it in quotes."
			if value.Kind() == yamlnode.Null {
				advice = "To remove one, use a JSON patch. To forbid one, write `X(key): \"null\"`."
			}
			problem := schema.Refusal(schema.CodeWrongType, value.HeadRange(), fmt.Sprintf("a label or an annotation is a string, and this is %s", value.Kind()), advice)
			if byChance {
				problem.Severity = report.SeverityWarning
				problem.Message += " As it is, Kyverno refuses the policy on some tries and not on others."
			}
			if value.Kind() == yamlnode.Bool || value.Kind() == yamlnode.Number {
				problem = problem.WithFix("Put", "it in quotes", edit.Replace(value, value.Written())...)
			}
			c.add(problem)
		}
	}
}

func checkedPatterns(rule *yamlnode.Node) []*yamlnode.Node {
	body := rule.Get("validate")
	name := "pattern"
	if body == nil {
		body = rule.Get("mutate")
		name = "patchStrategicMerge"
	}
	owners := []*yamlnode.Node{body}
	if body.Has("foreach") {
		owners = body.Get("foreach").Items()
	}
	for _, owner := range owners {
		if owner.Get(name).Kind() == yamlnode.Map {
			return []*yamlnode.Node{owner.Get(name)}
		}
	}
	return body.Get("anyPattern").Items()
}

func nonStrings(metadata *yamlnode.Node) []*yamlnode.Node {
	var values []*yamlnode.Node
	for _, field := range slices.Concat(metadata.Get("labels").Fields(), metadata.Get("annotations").Fields()) {
		if field.Value.Kind() != yamlnode.String {
			values = append(values, field.Value)
		}
	}
	return values
}
