package definition

import (
	"strings"

	"github.com/google/cel-go/cel"

	"whymatch/engine/internal/celpolicy/expression"
)

// Mutation is an entry of `mutations`.
type Mutation struct {
	*expression.Expression
	IsJSONPatch bool
}

// Mutations compiles the entries that Kyverno runs for one of the policy's rules. Autogen leaves a
// JSON patch as it is. Kyverno: generateRuleForControllers in pkg/cel/policies/mpol/autogen/autogen.go.
func (p *Policy) Mutations(r *Rule) (mutations []Mutation) {
	for _, entry := range p.Spec.Get("mutations").Items() {
		patch, configuration := entry.Get("jsonPatch", "expression"), entry.Get("applyConfiguration", "expression")
		switch patchType := entry.Get("patchType").Str(); {
		case patchType == "JSONPatch" && patch != nil:
			mutations = append(mutations, Mutation{p.Scope.Compile(expression.Written(patch), cel.ListType(expression.PatchType)), true})
		case patchType == "ApplyConfiguration" && configuration != nil:
			source := inTemplate(p.Rewrite(expression.Written(configuration), r.Template), r.Template)
			mutations = append(mutations, Mutation{p.Scope.Compile(source, expression.ObjectType), false})
		}
	}
	return mutations
}

// inTemplate moves the fields of an Object{…} to a Pod template, if the expression starts with one.
// Like Kyverno it counts braces, and takes no notice of strings and comments.
func inTemplate(source expression.Source, template string) expression.Source {
	rest, isObject := strings.CutPrefix(strings.TrimLeft(source.Text, " \t\r\n"), "Object")
	rest, isOpened := strings.CutPrefix(strings.TrimLeft(rest, " \t\r\n"), "{")
	length := unmatchedBrace(rest)
	if template == "" || !isObject || !isOpened || length <= 0 {
		return source
	}
	var opening, closing strings.Builder
	path := strings.Split(strings.TrimSuffix(template, "."), ".")
	for i, field := range path {
		opening.WriteString(field + ": Object." + strings.Join(path[:i+1], ".") + "{")
		closing.WriteString("}")
	}
	start := len(source.Text) - len(rest)
	return source.InsertAt(start+length, closing.String()).InsertAt(start, opening.String())
}

// unmatchedBrace returns the offset of the first "}" that closes nothing, or -1.
func unmatchedBrace(text string) int {
	open := 0
	for i, character := range text {
		switch {
		case character == '{':
			open++
		case character == '}' && open == 0:
			return i
		case character == '}':
			open--
		}
	}
	return -1
}
