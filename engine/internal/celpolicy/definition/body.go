package definition

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/validation"
)

// Body is the validations of a policy or a rule, with what they read.
type Body struct {
	*validation.List
	Variables []*expression.Expression
	// Extractors and References are an ImageValidatingPolicy's `images` and `matchImageReferences`.
	Extractors []Extractor
	References []Reference
}

// Extractor lists some images of an object.
type Extractor struct {
	*expression.Expression
	Name string
}

// Reference chooses images. It has an expression unless it has a glob.
type Reference struct {
	*expression.Expression
	Glob *yamlnode.Node
}

// body compiles what autogen makes of the policy's. It rewrites every string, the messages too.
// Kyverno: generateRuleForControllers in pkg/cel/policies/vpol/autogen/autogen.go.
func (p *Policy) body(source func(*yamlnode.Node) expression.Source) *Body {
	b := &Body{}
	scope := &expression.Scope{Dialect: p.dialect()}
	for _, entry := range p.Spec.Get("images").Items() {
		b.Extractors = append(b.Extractors, Extractor{scope.Compile(source(entry.Get("expression")), extractors.wanted...), entry.Get("name").Str()})
	}
	for _, entry := range p.Spec.Get("matchImageReferences").Items() {
		reference := Reference{Glob: entry.Get("glob").UnlessEmpty()}
		if reference.Glob == nil {
			reference.Expression = referenceScope().Compile(source(entry.Get("expression")), references.wanted...)
		}
		b.References = append(b.References, reference)
	}
	b.Variables = defineRewritten(p.Spec.Get("variables"), scope, source)
	b.List = validation.Compile(p.Spec.Get("validations"), p.Spec.Get("auditAnnotations"), scope, source)
	return b
}

func referenceScope() *expression.Scope {
	return &expression.Scope{Dialect: expression.Dialect{Host: expression.ImageReference}}
}
