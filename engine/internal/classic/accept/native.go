package accept

import (
	"slices"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// nativeKinds checks a policy that could become a ValidatingAdmissionPolicy. Kyverno builds that one
// whether or not it is asked to, and there each kind must be exactly one resource.
// Kyverno: constructValidatingAdmissionPolicyRules in pkg/admissionpolicy/builder.go.
func (c *checker) nativeKinds(p *policy.Policy) {
	if !couldBeNative(p) {
		return
	}
	for _, kind := range slices.Concat(p.Rules[0].Match.Kinds(), p.Rules[0].Exclude.Kinds()) {
		if served := c.discovery.Find(kind.KindSelector); len(served) > 1 && kind.Node.Str() != "*" {
			full := served[0].APIVersion() + "/" + served[0].Title()
			problem := schema.Refusal(codeUnresolvedKind, kind.Node.Range(),
				report.Code(kind.Node.Str())+" names several resources, and Kyverno refuses that in a policy whose only rule has `validate.cel`",
				"Name each in full, as in "+report.Code(full)+".")
			if !kube.HasWildcard(kind.Node.Str()) {
				problem = problem.WithFix("Write", report.Code(full), edit.Replace(kind.Node, full)...)
			}
			c.add(problem)
		}
	}
}

// Kyverno: CanGenerateVAP in pkg/admissionpolicy/kyvernopolicy_checker.go.
func couldBeNative(p *policy.Policy) bool {
	if len(p.Rules) != 1 || p.Rules[0].Node.Get("validate", "cel").Len() == 0 {
		return false
	}
	rule := p.Rules[0]
	for _, overrides := range []*yamlnode.Node{p.Spec.Get("validationFailureActionOverrides"), rule.Node.Get("validate", "failureActionOverrides")} {
		if items := overrides.Items(); len(items) > 1 || len(items) == 1 && items[0].Get("namespaces").Len() > 0 {
			return false
		}
	}
	inNamespaces := func(f *policy.Filter) bool { return len(f.Kinds) > 0 && f.Namespaces != nil }
	return isNativeSelection(rule.Match) && isNativeSelection(rule.Exclude) &&
		(len(rule.Match.Any) < 2 || !slices.ContainsFunc(rule.Match.Any, hasSelector)) &&
		!slices.ContainsFunc(slices.Concat(rule.Exclude.Any, rule.Exclude.All), hasSelector) &&
		!slices.ContainsFunc(rule.Exclude.Filters(), inNamespaces)
}

func isNativeSelection(s *policy.Selection) bool {
	return len(s.All) < 2 && !slices.ContainsFunc(s.Filters(), func(f *policy.Filter) bool {
		patterns := slices.Concat(f.Names.Strings(), f.Namespaces.Strings(), []string{f.Name.Str()})
		return f.HasIdentity() || f.Annotations != nil || slices.ContainsFunc(patterns, kube.HasWildcard)
	})
}

func hasSelector(f *policy.Filter) bool { return f.Selector != nil || f.NamespaceSelector != nil }
