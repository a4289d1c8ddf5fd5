// Package definition reads the CEL policy kinds and their PolicyException, and says what Kyverno
// makes of them when they are installed: what it refuses, and what autogen adds.
package definition

import (
	"strings"

	"github.com/google/cel-go/cel"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

var hosts = map[string]expression.Host{
	"ValidatingPolicy":      expression.Validating,
	"MutatingPolicy":        expression.Mutating,
	"GeneratingPolicy":      expression.Generating,
	"ImageValidatingPolicy": expression.ImageValidating,
}

// Policy is a document of one of the CEL policy kinds.
type Policy struct {
	*policy.Policy
	Host expression.Host
	// Constraints is spec.matchConstraints.
	Constraints *yamlnode.Node
	// Rules are the policy as written, then the generated rules.
	Rules []*Rule
	// Scope has the policy's variables.
	Scope     *expression.Scope
	Variables []*expression.Expression
}

// Written is the policy as it is written.
func (p *Policy) Written() *Rule { return p.Rules[0] }

// Type says what the policy's body does.
func (p *Policy) Type() policy.RuleType {
	switch {
	case p.Host == expression.Generating:
		return policy.Generate
	case p.Host == expression.ImageValidating:
		return policy.VerifyImages
	case p.Targets() != nil:
		return policy.MutateExisting
	case p.Host == expression.Mutating:
		return policy.Mutate
	}
	return policy.Validate
}

// Condition is an entry of matchConditions or of celPreconditions.
type Condition struct {
	*expression.Expression
	Entry *yamlnode.Node
}

// Name returns the condition's name.
func (c Condition) Name() string { return c.Entry.Get("name").Str() }

// Conditions compiles a list of conditions as it is written.
func Conditions(list *yamlnode.Node, scope *expression.Scope) []Condition {
	return rewrittenConditions(list, scope, expression.Written)
}

func rewrittenConditions(list *yamlnode.Node, scope *expression.Scope, source func(*yamlnode.Node) expression.Source) []Condition {
	conditions := make([]Condition, len(list.Items()))
	for i, entry := range list.Items() {
		conditions[i] = Condition{scope.Compile(source(entry.Get("expression")), cel.BoolType), entry}
	}
	return conditions
}

// Define adds a list of variables to a scope, and returns their expressions.
func Define(list *yamlnode.Node, scope *expression.Scope) []*expression.Expression {
	return defineRewritten(list, scope, expression.Written)
}

func defineRewritten(list *yamlnode.Node, scope *expression.Scope, source func(*yamlnode.Node) expression.Source) (variables []*expression.Expression) {
	for _, variable := range list.Items() {
		variables = append(variables, scope.Define(variable.Get("name").Str(), source(variable.Get("expression"))))
	}
	return variables
}

// Read compiles a policy. The problems are why Kyverno would refuse it, if its schema did not.
func Read(written *policy.Policy) (*Policy, []report.Problem) {
	p := &Policy{Policy: written, Host: hosts[strings.TrimPrefix(written.Kind, "Namespaced")], Constraints: written.Spec.Get("matchConstraints")}
	p.Scope = &expression.Scope{Dialect: p.dialect()}
	p.Variables = Define(p.Spec.Get("variables"), p.Scope)
	p.Rules = p.withGenerated()
	return p, p.refusals()
}

func (p *Policy) dialect() expression.Dialect {
	return expression.Dialect{Host: p.Host, Namespaced: p.Namespace != "", JSON: p.Host == expression.ImageValidating && p.ForJSON()}
}

// SeesVariables reports whether matchConditions can read the policy's variables. Only a
// MutatingPolicy compiles them in that order.
func (p *Policy) SeesVariables() bool { return p.Host == expression.Mutating }

// ForJSON reports whether the policy is for JSON payloads instead of Kubernetes objects.
func (p *Policy) ForJSON() bool { return p.Spec.Get("evaluation", "mode").Str() == "JSON" }

// Switch returns the node of evaluation.NAME.enabled.
func (p *Policy) Switch(name string) *yamlnode.Node { return p.Spec.Get("evaluation", name, "enabled") }

// IgnoresFailures reports whether failurePolicy is Ignore. A GeneratingPolicy's webhook always has that.
func (p *Policy) IgnoresFailures() bool {
	return p.Host == expression.Generating || p.Spec.Get("failurePolicy").Str() == "Ignore"
}

// Targets returns a MutatingPolicy's targetMatchConstraints if they name anything.
func (p *Policy) Targets() *yamlnode.Node {
	if targets := p.Spec.Get("targetMatchConstraints"); targets.Get("resourceRules").Len() > 0 || targets.Get("expression").Str() != "" {
		return targets
	}
	return nil
}
