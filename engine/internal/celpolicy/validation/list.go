// Package validation runs a list of CEL validations, as Kubernetes' validator does or as Kyverno's
// own does, and finds their parameters in the cluster text.
package validation

import (
	"cmp"
	"strconv"

	"github.com/google/cel-go/cel"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/report"
)

// List is a policy's validations and its auditAnnotations, compiled.
type List struct {
	Node        *yamlnode.Node
	Validations []Validation
	Annotations []Annotation
}

// Validation is one entry of the list.
type Validation struct {
	*expression.Expression
	// MessageExpression can be nil.
	MessageExpression *expression.Expression
	Message, Reason   string
}

// Annotation is one entry of auditAnnotations. Its value changes nothing here, but its error does.
type Annotation struct {
	*expression.Expression
	Key string
}

// Compile compiles both lists in a scope that has the policy's variables. Source is expression.Written,
// or what autogen makes of a string.
func Compile(validations, annotations *yamlnode.Node, scope *expression.Scope, source func(*yamlnode.Node) expression.Source) *List {
	list := &List{Node: validations}
	field := func(entry *yamlnode.Node, name string) expression.Source {
		return source(cmp.Or(entry.Get(name), entry.Derive("")))
	}
	for _, entry := range validations.Items() {
		v := Validation{Expression: scope.Compile(field(entry, "expression"), cel.BoolType), Message: field(entry, "message").Text, Reason: entry.Get("reason").Str()}
		if message := field(entry, "messageExpression"); message.Text != "" {
			v.MessageExpression = scope.CompileMessage(message)
		}
		list.Validations = append(list.Validations, v)
	}
	for _, entry := range annotations.Items() {
		list.Annotations = append(list.Annotations, Annotation{scope.Compile(field(entry, "valueExpression"), cel.StringType, cel.NullType), entry.Get("key").Str()})
	}
	return list
}

// Expressions returns all that the list has compiled.
func (l *List) Expressions() (all []*expression.Expression) {
	for _, v := range l.Validations {
		all = append(all, v.Expression)
		if v.MessageExpression != nil {
			all = append(all, v.MessageExpression)
		}
	}
	for _, annotation := range l.Annotations {
		all = append(all, annotation.Expression)
	}
	return all
}

func (l *List) title(i int) string {
	if len(l.Validations) == 1 {
		return "the validation"
	}
	return "validation " + strconv.Itoa(i+1)
}

func (a Annotation) title() string { return "the audit annotation " + report.Code(a.Key) }
