package policy

import (
	"slices"

	"whymatch/engine/internal/base/yamlnode"
)

// RuleType says what a rule's body does, which decides how requests reach it.
type RuleType string

// The types of rule.
const (
	Validate       RuleType = "validate"
	Mutate         RuleType = "mutate"
	MutateExisting RuleType = "mutate-existing"
	Generate       RuleType = "generate"
	VerifyImages   RuleType = "verifyImages"
)

// Rule is one rule of a ClusterPolicy or a Policy, written or generated.
type Rule struct {
	Node *yamlnode.Node
	Name string
	// NameNode is the place that stands for the rule.
	NameNode *yamlnode.Node
	// Types has one item in a rule that Kyverno accepts.
	Types []RuleType
	// Match and Exclude are never nil.
	Match, Exclude *Selection
	// Origin is the written rule that autogen made this one from, or nil.
	Origin *Rule
}

// NewRule reads one item of spec.rules.
func NewRule(node *yamlnode.Node) *Rule {
	r := &Rule{Node: node, Name: node.Get("name").Str(), NameNode: node.Nearest("name"), Match: NewSelection(node.Get("match")), Exclude: NewSelection(node.Get("exclude"))}
	// The schema's defaults fill an empty validate, or an empty item of verifyImages.
	if node.Has("validate") {
		r.Types = append(r.Types, Validate)
	}
	if node.Has("mutate", "targets") {
		r.Types = append(r.Types, MutateExisting)
	} else if isSet(node.Get("mutate")) {
		r.Types = append(r.Types, Mutate)
	}
	if isSet(node.Get("generate")) {
		r.Types = append(r.Types, Generate)
	}
	if node.Get("verifyImages").Len() > 0 {
		r.Types = append(r.Types, VerifyImages)
	}
	return r
}

// AsRule describes a policy of a CEL kind as the one rule that it amounts to.
func (p *Policy) AsRule(ruleType RuleType) *Rule {
	return &Rule{Node: p.Spec, NameNode: p.Node.Nearest("metadata", "name"), Types: []RuleType{ruleType}, Match: NewSelection(nil), Exclude: NewSelection(nil)}
}

// isSet reports whether a body has a field that is not Go's zero value once decoded.
func isSet(body *yamlnode.Node) bool {
	return slices.ContainsFunc(body.Fields(), func(field yamlnode.Field) bool {
		return !field.Value.IsNull() && (field.Value.Kind() != yamlnode.String || field.Value.Str() != "")
	})
}

// Type is the rule's type. A rule with no body is taken for a validate rule.
func (r *Rule) Type() RuleType {
	if len(r.Types) == 0 {
		return Validate
	}
	return r.Types[0]
}

// IsTriggered reports whether admission only triggers the rule, and the background controller runs it.
func (r *Rule) IsTriggered() bool { return r.Type() == Generate || r.Type() == MutateExisting }

// IsMutating reports whether the rule runs in the mutating webhook.
func (r *Rule) IsMutating() bool { return r.Type() == Mutate || r.Type() == VerifyImages }
