package accept

import (
	"fmt"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/autogen"
	"whymatch/engine/report"
)

const (
	longestName    = 63
	longestTimeout = 30
)

// settings checks all of a policy but its rules. Kyverno: Spec.Validate in api/kyverno/v1/spec_types.go.
func (c *checker) settings() {
	if name := c.root.Get("metadata", "name"); len(name.Str()) > longestName {
		c.refuse(schema.CodeInvalidName, name.Range(), fmt.Sprintf("the name has %d characters, and Kyverno uses it as a label", len(name.Str())), fmt.Sprintf("Shorten it to %d.", longestName))
	}
	if controllers := c.root.Get("metadata", "annotations", autogen.Annotation); controllers.Str() == "all" {
		c.add(schema.Refusal(schema.CodeInvalidValue, controllers.Range(), "autogen no longer takes `all`", "Remove the annotation: every controller is the default.").
			WithFix("Remove", "the annotation", edit.Prune(controllers, c.root)...))
	}
	if old := c.spec.Get("generateExistingOnPolicyUpdate"); old != nil {
		c.refuse(schema.CodeUnknownField, old.HeadRange(), "Kyverno no longer accepts `generateExistingOnPolicyUpdate`", "Set `generate.generateExisting` in each rule.")
	}
	c.webhookSettings()
	c.admission()
	overrides := c.spec.Get("validationFailureActionOverrides")
	if c.namespace != "" && overrides.Len() > 0 {
		c.refuse(codeWrongScope, overrides.HeadRange(), "a Policy has one namespace, so it cannot have overrides by namespace", "Remove them, or make this a ClusterPolicy.")
	}
	c.overrides(overrides)
	c.actionCase(c.spec.Get("validationFailureAction"))
}

func (c *checker) webhookSettings() {
	for _, names := range [][2]string{{"failurePolicy", "failurePolicy"}, {"webhookTimeoutSeconds", "timeoutSeconds"}} {
		if old := c.spec.Get(names[0]); old != nil && c.spec.Has("webhookConfiguration", names[1]) {
			c.add(schema.Refusal(schema.CodeConflict, old.HeadRange(), "this is the older spelling of `webhookConfiguration."+names[1]+"`, which is set too", "Remove it.").
				WithFix("Remove", "`spec."+names[0]+"`", edit.Remove(old)...))
		}
	}
	for _, timeout := range []*yamlnode.Node{c.spec.Get("webhookTimeoutSeconds"), c.spec.Get("webhookConfiguration", "timeoutSeconds")} {
		if seconds, set := timeout.Value().(int64); set && (seconds < 1 || seconds > longestTimeout) {
			c.refuse(schema.CodeInvalidValue, timeout.Range(), fmt.Sprintf("a webhook cannot wait %d seconds", seconds), fmt.Sprintf("Choose 1 to %d.", longestTimeout))
		}
	}
}

func (c *checker) admission() {
	admission := c.spec.Get("admission")
	if admission.BoolOr(true) {
		return
	}
	if !c.background {
		c.refuse(schema.CodeConflict, admission.FieldRange(), "with `admission` and `background` both off, the policy would never run", "Turn one on.")
	}
	for _, rule := range c.written {
		for _, body := range bodiesOf(rule) {
			if body != "validate" {
				c.refuse(schema.CodeConflict, admission.FieldRange(), "only validate rules can run without admission, and "+report.Code(rule.Get("name").Str())+" is a "+body+" rule",
					"Remove this line, or move the rule to another policy.")
			}
		}
	}
}

func enforces(action string) bool { return action == "Enforce" || action == "enforce" }

func (c *checker) actionCase(action *yamlnode.Node) {
	if text := action.Str(); text == "enforce" || text == "audit" {
		current := strings.ToUpper(text[:1]) + text[1:]
		c.add(warning(codeDeprecatedValue, action.Range(), "`%s` in lower case is deprecated. Write `%s`.", text, current).WithFix("Write", "`"+current+"`", edit.Replace(action, current)...))
	}
}

// overrides refuses a namespace that is given both actions. Kyverno: validateNamespaces in pkg/validation/policy/validate.go.
func (c *checker) overrides(overrides *yamlnode.Node) {
	earlier := map[bool][]string{}
	comparisons := 0
	for _, override := range overrides.Items() {
		c.actionCase(override.Get("action"))
		if c.namespace != "" {
			continue
		}
		c.require(override, "this override", "action")
		enforced := enforces(override.Get("action").Str())
		for _, namespace := range override.Get("namespaces").Items() {
			comparisons += len(earlier[!enforced])
			if comparisons > mostComparisons {
				return
			}
			for _, other := range earlier[!enforced] {
				if kube.Wildcard(other, namespace.Str()) || kube.Wildcard(namespace.Str(), other) {
					c.refuse(schema.CodeConflict, namespace.Range(), report.Code(namespace.Str())+" overlaps "+report.Code(other)+", which has the other action", "Give each namespace one action.")
				}
			}
			earlier[enforced] = append(earlier[enforced], namespace.Str())
		}
	}
}
