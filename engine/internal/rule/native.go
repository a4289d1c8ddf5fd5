package rule

import (
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// Bound is the logic of a rule that the API server may run as a native policy.
type Bound interface {
	// Native returns that policy and its bindings, or nil if Kyverno runs the rule.
	Native(Options) (native *policy.Policy, bindings []*policy.Policy)
}

// Translator makes a ValidatingAdmissionPolicy of a ClusterPolicy that asks for one, as Kyverno does.
type Translator interface {
	// Translate is given an accepted policy, and the whole text for its exceptions.
	Translate(p *policy.Policy, all []*Document, discovery *kube.Discovery, settings *cluster.Settings) Translation
}

// Translation is what comes of a policy's wish for a native one.
type Translation struct {
	// Replace returns the logic that takes the place of a rule's own. It is nil if none is generated.
	Replace func(*Rule) Logic
	// Problems say why none is generated, or how the generated one differs from what is written.
	Problems []report.Problem
}

// IsMade reports whether Kyverno generates one, and so takes the policy out of its webhooks.
func (t Translation) IsMade() bool { return t.Replace != nil }

// Apply returns one of the policy's rules as the cluster runs it.
func (t Translation) Apply(r *Rule) *Rule {
	if t.IsMade() {
		r.Logic = t.Replace(r)
	}
	return r
}
