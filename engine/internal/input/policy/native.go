package policy

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
)

// The kinds of Kubernetes' own admission policy. A binding is read as a Policy that gets no result.
const (
	NativeKind  = "ValidatingAdmissionPolicy"
	BindingKind = "ValidatingAdmissionPolicyBinding"
)

// The kinds of Kubernetes' own mutating policy. Only Kyverno's CLI runs it.
const (
	NativeMutatingKind  = "MutatingAdmissionPolicy"
	MutatingBindingKind = "MutatingAdmissionPolicyBinding"
)

// IsNative reports whether a kind is one of those four.
func IsNative(kind string) bool {
	return kind == NativeKind || kind == BindingKind || IsOnlyInCLI(kind)
}

// IsOnlyInCLI reports whether a kind is one of the last two.
func IsOnlyInCLI(kind string) bool { return kind == NativeMutatingKind || kind == MutatingBindingKind }

// IsBinding reports whether the document only binds a native policy.
func (p *Policy) IsBinding() bool { return p.Kind == BindingKind || p.Kind == MutatingBindingKind }

// NewNative writes a document of one of them.
func NewNative(kind, name string, spec *yamlnode.Node) *yamlnode.Node {
	return yamlnode.Object("apiVersion", "admissionregistration.k8s.io/v1", "kind", kind, "metadata", yamlnode.Object("name", name), "spec", spec)
}

// NewBinding writes a binding that takes every request that its policy selects. Its paramRef can be nil.
func NewBinding(policyName string, actions, paramRef *yamlnode.Node) *yamlnode.Node {
	return NewNative(BindingKind, policyName+"-binding", yamlnode.Object("policyName", policyName, "validationActions", actions, "paramRef", paramRef))
}

// Obstacle is a part of a ClusterPolicy or of an exception that Kyverno cannot put in a native policy.
// Kyverno: CanGenerateVAP in pkg/admissionpolicy/kyvernopolicy_checker.go.
type Obstacle struct {
	At *yamlnode.Node
	// What completes "it has …".
	What string
}

// NativeObstacle returns the first obstacle in a policy with a validate.cel rule, or nil.
func (p *Policy) NativeObstacle() *Obstacle {
	if len(p.Rules) > 1 {
		return &Obstacle{p.Rules[1].NameNode, "more than one rule"}
	}
	rule := p.Rules[0]
	for _, overrides := range []*yamlnode.Node{p.Spec.Get("validationFailureActionOverrides"), rule.Node.Get("validate", "failureActionOverrides")} {
		if overrides.Len() > 1 || overrides.Child(0).Get("namespaces").Len() > 0 {
			return &Obstacle{overrides, "several overrides of its action, or one with `namespaces`"}
		}
	}
	if i := slices.IndexFunc(rule.Match.Any, hasSelector); i >= 0 && len(rule.Match.Any) > 1 {
		return &Obstacle{rule.Match.Any[i].Node, "a selector in one of several entries"}
	}
	if found := rule.Match.nativeObstacle(); found != nil {
		return found
	}
	return rule.Exclude.NativeExclusionObstacle()
}

// NativeExclusionObstacle returns the first obstacle in an exclude block or in an exception's match, or nil.
func (s *Selection) NativeExclusionObstacle() *Obstacle {
	for _, f := range s.Filters() {
		switch {
		case len(f.Kinds) > 0 && f.Namespaces != nil:
			return &Obstacle{f.Namespaces, "an exclusion with both `kinds` and `namespaces`"}
		case f != s.Direct && hasSelector(f):
			return &Obstacle{f.Node, "an exclusion with a selector"}
		}
	}
	return s.nativeObstacle()
}

func (s *Selection) nativeObstacle() *Obstacle {
	if len(s.All) > 1 {
		return &Obstacle{s.Node.Get("all"), "more than one entry under `all`"}
	}
	for _, f := range s.Filters() {
		names := slices.Concat(f.Names.Items(), f.Namespaces.Items(), []*yamlnode.Node{f.Name})
		switch wild := slices.IndexFunc(names, func(name *yamlnode.Node) bool { return kube.HasWildcard(name.Str()) }); {
		case f.HasIdentity():
			return &Obstacle{f.Node, "an entry with subjects or roles"}
		case f.Annotations != nil:
			return &Obstacle{f.Annotations, "an entry with `annotations`"}
		case wild >= 0:
			return &Obstacle{names[wild], "a wildcard in a name or a namespace"}
		}
	}
	return nil
}

func hasSelector(f *Filter) bool { return f.Selector != nil || f.NamespaceSelector != nil }
