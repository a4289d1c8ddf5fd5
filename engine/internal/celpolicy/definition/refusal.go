package definition

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gobwas/glob"
	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/report"
)

// PolicyRefused is the consequence of an expression that does not compile in a policy.
const PolicyRefused = "Kyverno refuses the policy"

// The codes of what Kyverno refuses in a CEL policy alone.
const (
	codeVariablesTooEarly = "cel-variables-in-condition"
	codeNotInNamespaced   = "cel-not-in-namespaced-policy"
	codeBadTemplate       = "cel-invalid-template"
)

func refusal(code string, at report.Range, finding, remedy string) report.Problem {
	problem := report.Refusal(code, at, finding, remedy)
	problem.Help = expression.Help(code)
	return problem
}

// slot is a place in a spec where an expression stands. A list on the way is stepped through.
type slot struct {
	path     string
	wanted   []*cel.Type
	optional bool // an empty text is no expression
}

var (
	boolean     = []*cel.Type{cel.BoolType}
	annotations = slot{path: "auditAnnotations.valueExpression", wanted: []*cel.Type{cel.StringType, cel.NullType}}
	validations = slot{path: "validations.expression", wanted: boolean}
	messages    = slot{path: "validations.messageExpression", wanted: []*cel.Type{cel.StringType}, optional: true}
	extractors  = slot{path: "images.expression", wanted: []*cel.Type{cel.ListType(cel.StringType), cel.ListType(cel.DynType), cel.DynType}}
	references  = slot{path: "matchImageReferences.expression", wanted: boolean, optional: true}
)

// A policy whose body does not compile is not installed.
var bodies = map[expression.Host][]slot{
	expression.Validating: {validations, messages, annotations},
	expression.Mutating: {
		annotations,
		{path: "targetMatchConditions.expression", wanted: boolean},
		{path: "targetMatchConstraints.expression", wanted: []*cel.Type{cel.MapType(cel.StringType, cel.AnyType)}, optional: true},
		{path: "mutations.jsonPatch.expression", wanted: []*cel.Type{cel.ListType(expression.PatchType)}},
		{path: "mutations.applyConfiguration.expression", wanted: []*cel.Type{expression.ObjectType}},
	},
	expression.Generating: {annotations, {path: "generate.expression", wanted: boolean, optional: true}},
	expression.ImageValidating: {
		validations, messages, annotations,
		{path: "attestors.cosign.key.expression", optional: true},
		{path: "attestors.cosign.certificate.cert.expression", optional: true},
		{path: "attestors.cosign.certificate.certChain.expression", optional: true},
		{path: "attestors.cosign.trustedRoot.expression", optional: true},
		{path: "attestors.notary.certs.expression", optional: true},
		{path: "attestors.notary.tsaCerts.expression", optional: true},
	},
}

func (s slot) compile(spec *yamlnode.Node, scope *expression.Scope) (compiled []*expression.Expression) {
	path := strings.Split(s.path, ".")
	for _, holder := range nodesAt(spec, path[:len(path)-1]) {
		n := cmp.Or(holder.Get(path[len(path)-1]), holder.Derive(""))
		if isUsed(holder) && (!s.optional || n.Str() != "") {
			compiled = append(compiled, scope.Compile(expression.Written(n), s.wanted...))
		}
	}
	return compiled
}

func nodesAt(n *yamlnode.Node, path []string) []*yamlnode.Node {
	switch {
	case n.IsNull():
		return nil
	case n.Kind() != yamlnode.List && len(path) == 0:
		return []*yamlnode.Node{n}
	case n.Kind() != yamlnode.List:
		return nodesAt(n.Get(path[0]), path[1:])
	}
	return collect.FlatMap(n.Items(), func(item *yamlnode.Node) []*yamlnode.Node { return nodesAt(item, path) })
}

// isUsed is false for a map whose expression another field overrides.
func isUsed(holder *yamlnode.Node) bool {
	patchType := holder.Parent().Get("patchType")
	return holder.Get("glob").Str() == "" && (patchType == nil || strings.EqualFold(patchType.Str(), holder.Key().Str()))
}

// refusals follows the Validate function of each kind, in pkg/cel/policies/*/validate.go.
func (p *Policy) refusals() []report.Problem {
	problems := p.structureRefusals()
	compiled := slices.Clone(p.Variables)
	for _, condition := range p.Written().Conditions() {
		if early := p.readsVariablesEarly(condition); early != nil {
			problems = append(problems, *early)
		} else {
			compiled = append(compiled, condition.Expression)
		}
	}
	for _, s := range bodies[p.Host] {
		compiled = append(compiled, s.compile(p.Spec, p.Scope)...)
	}
	compiled = slices.Concat(compiled,
		extractors.compile(p.Spec, &expression.Scope{Dialect: p.dialect()}),
		references.compile(p.Spec, referenceScope()))
	for _, entry := range p.Spec.Get("generate").Items() {
		placeholders, faults := p.template(entry)
		compiled = append(compiled, placeholders...)
		problems = append(problems, faults...)
	}
	for _, e := range compiled {
		problems = slices.Concat(problems, e.Problems(PolicyRefused), p.namespacedRefusals(e))
	}
	if p.forAuthorizationServer() { // it has other libraries, and a cluster may run it without Kyverno's webhook
		problems = collect.Map(problems, func(problem report.Problem) report.Problem { return problem.OnClusterIf(true) })
	}
	return problems[:min(len(problems), schema.MaxProblems)]
}

func (p *Policy) forAuthorizationServer() bool {
	mode := p.Spec.Get("evaluation", "mode").Str()
	return mode == "Envoy" || mode == "HTTP"
}

func (p *Policy) structureRefusals() (problems []report.Problem) {
	if p.Constraints.Get("resourceRules").Len() == 0 && p.Host != expression.ImageValidating {
		problems = append(problems, schema.Refusal(schema.CodeMissingField, p.Node.Nearest("spec", "matchConstraints", "resourceRules").HeadRange(),
			"a "+p.Kind+" needs `matchConstraints` with at least one entry in `resourceRules`", "Add one that names the resources to select.").
			OnClusterIf(p.ForJSON())) // the CLI judges a payload without it
	}
	if p.Host == expression.Mutating && !p.Switch("admission").BoolOr(true) && !p.Switch("mutateExisting").BoolOr(false) {
		problems = append(problems, schema.Refusal(schema.CodeConflict, p.Switch("admission").FieldRange(),
			"with `admission` off and `mutateExisting` off, nothing would ever run this policy, so Kyverno refuses it", "Turn one of them on."))
	}
	for _, entry := range p.Spec.Get("matchImageReferences").Items() {
		pattern := entry.Get("glob").Str()
		// Kyverno's release of this package lets a brace stay open.
		if _, err := glob.Compile(strings.ReplaceAll(pattern, "{", "")); err != nil || pattern+entry.Get("expression").Str() == "" {
			problems = append(problems, schema.Refusal(schema.CodeInvalidValue, entry.Range(),
				"an entry of `matchImageReferences` needs a well-formed `glob`, such as `ghcr.io/*`, or an `expression`", ""))
		}
	}
	return problems
}

func (p *Policy) readsVariablesEarly(condition Condition) *report.Problem {
	mention := condition.Mention("variables")
	reason := "Kyverno compiles the `matchConditions` of a " + p.Kind + " before its `variables`"
	switch {
	case mention == nil:
		return nil
	case p.Spec.Get("autogen", "mutatingAdmissionPolicy", "enabled").BoolOr(false):
		reason = "the `matchConditions` of a generated MutatingAdmissionPolicy cannot read `variables`"
	case p.SeesVariables() || condition.Compiles():
		return nil
	}
	problem := refusal(codeVariablesTooEarly, condition.Range(condition.Extent(mention)),
		reason+", so the policy is refused", "Write the variable's expression into the condition.")
	return new(problem.WithFix("Write", "the variable's expression here", p.inlineVariable(condition)...))
}

// inlineVariable puts the first variable that a condition reads in its place.
func (p *Policy) inlineVariable(condition Condition) (edits []report.Edit) {
	ast.PreOrderVisit(condition.Root(), ast.NewExprVisitor(func(part ast.Expr) {
		lookup, ok := expression.AsLookup(part)
		if !ok || lookup.Safe || lookup.In.AsIdent() != "variables" || edits != nil {
			return
		}
		for _, variable := range p.Spec.Get("variables").Items() {
			text := strings.TrimSpace(variable.Get("expression").Str())
			if variable.Get("name").Str() == lookup.Key && !strings.Contains(text, "\n") && !strings.Contains(text, "// ") {
				edits = condition.Replace(condition.Extent(part), "("+text+")")
			}
		}
	}))
	return edits
}

func (p *Policy) namespacedRefusals(e *expression.Expression) (problems []report.Problem) {
	for _, name := range []string{"http", "globalContext"} {
		if mention := Detected(e, name); mention != nil && p.Namespace != "" {
			problems = append(problems, refusal(codeNotInNamespaced, e.Range(e.Extent(mention)),
				"a namespaced policy may not use "+report.Code(name)+", so Kyverno refuses it", "Use the cluster-wide kind, "+
					strings.TrimPrefix(p.Kind, "Namespaced")+"."))
		}
	}
	return problems
}

// Detected returns a use of a library's variable if Kyverno would notice it. It looks with a parser
// that gives up at `.?`. Kyverno: expressionsUseIdent in pkg/cel/compiler/http.go.
func Detected(e *expression.Expression, name string) ast.Expr {
	if mention := e.Mention(name); mention != nil && !e.HasOptionalSyntax() {
		return mention
	}
	return nil
}
