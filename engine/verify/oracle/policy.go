package main

import (
	"slices"

	policiesv1beta1 "github.com/kyverno/api/api/policies.kyverno.io/v1beta1"
	kyvernov1 "github.com/kyverno/kyverno/api/kyverno/v1"
	mpolengine "github.com/kyverno/kyverno/pkg/cel/policies/mpol/engine"
	engineapi "github.com/kyverno/kyverno/pkg/engine/api"
	"k8s.io/apimachinery/pkg/runtime"
)

type policy struct {
	key          string
	writtenRules []string
	accepted     engineapi.GenericPolicy // nil if the policy is refused
	rules        []kyvernov1.Rule        // with the autogen rules; none for a CEL policy
	cel          map[string]*celPolicy   // by controller
	// native is set for a ValidatingAdmissionPolicy, which has no accepted, and for a policy that has become one.
	native *nativePolicy
}

func (p *policy) isHandedOver() bool { return p.accepted != nil && p.native != nil }

func (p *policy) copy() runtime.Object {
	return p.accepted.AsObject().(runtime.Object).DeepCopyObject()
}

// legacy is nil unless the policy is an accepted ClusterPolicy or Policy.
func (p *policy) legacy() kyvernov1.PolicyInterface {
	if p.accepted == nil {
		return nil
	}
	return p.accepted.AsKyvernoPolicy()
}

// isCEL reports whether the policy is accepted, and of one of Kyverno's CEL kinds.
func (p *policy) isCEL() bool {
	return p.accepted != nil && celWebhookPaths[p.accepted.GetKind()] != ""
}

// as returns an accepted policy of a kind, or nil.
func as[Kind any](p *policy) (typed Kind) {
	if p.accepted != nil {
		typed, _ = p.accepted.AsObject().(Kind)
	}
	return typed
}

func (p *policy) mutating() policiesv1beta1.MutatingPolicyLike {
	return as[policiesv1beta1.MutatingPolicyLike](p)
}

func (p *policy) generating() policiesv1beta1.GeneratingPolicyLike {
	return as[policiesv1beta1.GeneratingPolicyLike](p)
}

func (p *policy) hasTargets() bool {
	return p.mutating() != nil && !mpolengine.NoTargetMatchConstraintPolicy()(p.mutating())
}

// isTriggered reports whether only the background controller runs a CEL policy's body.
func (p *policy) isTriggered() bool { return p.generating() != nil || p.hasTargets() }

func (p *policy) isScannable() bool {
	scanned := as[interface{ BackgroundEnabled() bool }](p)
	return p.generating() == nil && scanned != nil && scanned.BackgroundEnabled()
}

func (p *policy) skipsBackgroundRequests() bool {
	return p.mutating() != nil && p.mutating().GetSpec().SkipBackgroundRequestsEnabled() ||
		p.generating() != nil && p.generating().GetSpec().SkipBackgroundRequestsEnabled()
}

// hasUnlistedRule finds a written rule that autogen takes for one of its own, by its name. It has no
// result, although Kyverno runs it on a Pod.
func (p *policy) hasUnlistedRule() bool {
	return p.legacy() != nil && slices.ContainsFunc(p.writtenRules, func(name string) bool {
		return !slices.ContainsFunc(p.rules, func(rule kyvernov1.Rule) bool { return rule.Name == name })
	})
}
