package definition

import (
	"cmp"
	"strings"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/validation"
	"whymatch/engine/internal/input/policy"
)

// WebhookConditions compiles a ClusterPolicy's webhookConfiguration.matchConditions as Kyverno does.
func WebhookConditions(p *policy.Policy) []Condition {
	return Conditions(p.MatchConditions(), &expression.Scope{Dialect: expression.Dialect{Host: expression.WebhookCheck}})
}

// HasParams reports whether a validate.cel rule reads a parameter resource.
func HasParams(rule *policy.Rule) bool {
	return rule.Node.Has("validate", "cel", "paramKind") && rule.Node.Has("validate", "cel", "paramRef")
}

// Embedded is the CEL of a rule with validate.cel.
type Embedded struct {
	*policy.Rule
	// CEL is validate.cel.
	CEL *yamlnode.Node
	// Preconditions are its celPreconditions, which can read the variables.
	Preconditions []Condition
	Body
}

// Embed compiles a rule as Kyverno does each time that it runs it. Nothing comes of its
// auditAnnotations, not even of their errors. Kyverno: pkg/engine/handlers/validation/validate_cel.go.
func Embed(rule *policy.Rule) *Embedded {
	e := &Embedded{Rule: rule, CEL: rule.Node.Get("validate", "cel")}
	scope := &expression.Scope{Dialect: expression.Dialect{Host: expression.Rule, Params: HasParams(rule)}}
	e.Variables = defineRewritten(e.CEL.Get("variables"), scope, e.source)
	e.Preconditions = rewrittenConditions(rule.Node.Get("celPreconditions"), scope, e.source)
	e.List = validation.Compile(e.CEL.Get("expressions"), nil, scope, e.source)
	for i, v := range e.Validations {
		e.Validations[i].Message = cmp.Or(v.Message, rule.Node.Get("validate", "message").Str())
	}
	return e
}

var classicFields = lazy.Regexp(`(?:object|oldObject)\.(spec|metadata)()`)

// source leads a string that autogen has rewritten back to what was written, so that marks fall on its parts.
func (e *Embedded) source(n *yamlnode.Node) expression.Source {
	if e.Origin != nil && strings.Contains(n.Str(), podTemplate) {
		written := expression.Written(e.Origin.Node.Around(n.Range()))
		for _, template := range []string{podTemplate, jobTemplate} {
			if moved := intoTemplate(written, classicFields(), template); moved.Text == n.Str() {
				return moved
			}
		}
	}
	return expression.Written(n)
}
