package accept

import (
	"fmt"
	"slices"
	"strings"

	"whymatch/engine/internal/base/images"

	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/variable"
	"whymatch/engine/report"
)

// context checks a rule's own entries. Kyverno does not check those of a foreach or a target.
// Kyverno: validateRuleContext in pkg/validation/policy/validate.go.
func (c *checker) context(rule *yamlnode.Node) {
	context := rule.Get("context")
	if context.Len() > 0 && rule.Get("validate", "cel").Len() > 0 {
		c.refuse(schema.CodeConflict, context.HeadRange(), "a rule with `validate.cel` cannot have `context`", "Use `validate.cel.variables` or a parameter resource.")
	}
	for _, entry := range context.Items() {
		c.require(entry, "this context entry", "name")
		if first, _, _ := strings.Cut(entry.Get("name").Str(), "."); slices.Contains(builtInNames, first) {
			c.refuse(schema.CodeInvalidName, entry.Get("name").Range(), report.Code(first)+" is a built-in variable", "Give the entry another name.")
		}
		for _, source := range entry.Fields() {
			c.source(source.Name, source.Value)
		}
	}
}

func (c *checker) source(kind string, source *yamlnode.Node) {
	switch kind {
	case "configMap":
		c.require(source, "`configMap`", "name", "namespace")
	case "apiCall":
		c.atMostOne(source, "`apiCall`", "urlPath", "service")
	case "globalReference":
		c.require(source, "`globalReference`", "name")
		if c.namespace != "" {
			c.refuse(codeWrongScope, source.HeadRange(), "a Policy cannot use `globalReference`, whose data belongs to the whole cluster", "Make this a ClusterPolicy.")
		}
	case "imageRegistry":
		c.require(source, "`imageRegistry`", "reference")
		image := source.Get("reference")
		if _, err := images.Split(image.Str()); err != nil && image != nil && !variable.Has(image.Str()) {
			c.refuse(schema.CodeInvalidValue, image.Range(), report.Code(image.Str())+" is not an image reference",
				"Write it like `ghcr.io/team/app:1.0`, with the name in lower case.")
		}
	case "variable":
		if source.Has("default") && !source.Has("jmesPath") {
			c.refuse(schema.CodeMissingField, source.Get("default").HeadRange(), "`default` stands in for the result of `jmesPath`, and there is none", "Add a `jmesPath`, or use `value` alone.")
		} else if !source.Has("value") && !source.Has("jmesPath") {
			c.refuse(schema.CodeMissingField, source.HeadRange(), "this variable has neither a `value` nor a `jmesPath`", "Add one.")
		}
	}
	if query := source.Get("jmesPath"); query != nil && !variable.Has(query.Str()) {
		if err := c.syntaxErrorAt(query, query.Str()); err != nil {
			c.refuse(codeInvalidVariable, query.Range(), fmt.Sprintf("Kyverno cannot read this `jmesPath`: %v", err), "")
		}
	}
}
