package accept

import (
	"slices"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// nativeKinds checks a policy that could become a ValidatingAdmissionPolicy. Kyverno builds that one
// whether or not it is asked to, and there each kind must be exactly one resource.
// Kyverno: constructValidatingAdmissionPolicyRules in pkg/admissionpolicy/builder.go.
func (c *checker) nativeKinds(p *policy.Policy) {
	if len(p.Rules) == 0 || p.Rules[0].Node.Get("validate", "cel").Len() == 0 || p.NativeObstacle() != nil {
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
			isCustom := func(r *kube.Resource) bool { return !kubetype.Of(r.GVK).IsKnown() }
			c.add(problem.OnClusterIf(slices.ContainsFunc(served, isCustom)))
		}
	}
}
