package accept

import (
	"slices"

	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// The Pod Security controls, by what an exclusion from them must say.
var (
	restrictedControls = []string{"Volume Types", "Privilege Escalation", "Running as Non-root", "Running as Non-root user"}
	podControls        = []string{"Host Namespaces", "HostPath Volumes", "Sysctls", "Volume Types"}
	containerControls  = []string{"Capabilities", "Privileged Containers", "Host Ports", "/proc Mount Type", "Privilege Escalation"}
)

// validate checks the body of a validate rule. Kyverno: pkg/policy/validate/validate.go.
func (c *checker) validate(body *yamlnode.Node) {
	checks := body
	if body.Get("manifests", "attestors").Len() == 0 {
		checks = body.Without("manifests")
	}
	c.exactlyOne(checks, "`validate`", "pattern", "anyPattern", "deny", "foreach", "cel", "podSecurity", "manifests")
	c.pattern(body.Get("pattern"))
	c.pattern(body.Get("anyPattern"))
	if patterns := body.Get("anyPattern"); patterns != nil && patterns.Kind() != yamlnode.List {
		c.add(schema.WrongType(patterns, &schema.Shape{Type: schema.Array, Items: &schema.Shape{}}))
	}
	c.conditions(body.Get("deny", "conditions"))
	for _, loop := range body.Get("foreach").Items() {
		c.require(loop, "this loop", "list")
		c.exactlyOne(withoutEmpty(loop, "foreach"), "this loop", "pattern", "anyPattern", "deny", "foreach")
	}
	c.loopOperators(body)
	c.validateCEL(body.Get("cel"))
}

func (c *checker) loopOperators(owner *yamlnode.Node) {
	for _, loop := range owner.Get("foreach").Items() {
		c.operators(loop.Get("preconditions"))
		c.operators(loop.Get("deny", "conditions"))
		c.loopOperators(loop)
	}
}

func (c *checker) validateCEL(cel *yamlnode.Node) {
	for _, expression := range cel.Get("expressions").Items() {
		c.require(expression, "this entry", "expression")
	}
	for _, annotation := range cel.Get("auditAnnotations").Items() {
		c.require(annotation, "this annotation", "key", "valueExpression")
	}
	if cel.Has("paramKind") || cel.Has("paramRef") {
		c.require(cel, "`cel` takes a parameter but", "paramKind", "paramRef")
	}
	if kind := cel.Get("paramKind"); kind != nil {
		c.require(kind, "`paramKind`", "apiVersion", "kind")
	}
	if reference := cel.Get("paramRef"); reference != nil {
		c.exactlyOne(reference, "`paramRef`", "name", "selector")
		c.require(reference, "`paramRef`", "parameterNotFoundAction")
	}
}

func (f *findings) podSecurity(podSecurity *yamlnode.Node) {
	for _, exclusion := range podSecurity.Get("exclude").Items() {
		f.podSecurityExclusion(exclusion)
		if control := exclusion.Get("controlName"); podSecurity.Get("level").Str() == "baseline" && slices.Contains(restrictedControls, control.Str()) {
			f.refuse(schema.CodeConflict, control.Range(), report.Code(control.Str())+" belongs to the level `restricted`, so `baseline` has nothing to exclude", "Remove the entry, or raise the level.")
		}
	}
}

func (f *findings) podSecurityExclusion(exclusion *yamlnode.Node) {
	control, images := exclusion.Get("controlName"), exclusion.Get("images")
	switch {
	case images.Len() == 0 && slices.Contains(containerControls, control.Str()):
		f.refuse(schema.CodeMissingField, control.Range(), report.Code(control.Str())+" is checked for each container, so excluding it needs `images`", "Add them, or `[\"*\"]` for all.")
	case images.Len() > 0 && slices.Contains(podControls, control.Str()):
		f.refuse(schema.CodeConflict, images.HeadRange(), report.Code(control.Str())+" is checked for the whole Pod, so excluding it takes no `images`", "Remove them.")
	}
	exclusion = withoutEmpty(exclusion, "values")
	if exclusion.Has("restrictedField") || exclusion.Has("values") {
		f.require(exclusion, "this exclusion", "restrictedField", "values")
	}
}
