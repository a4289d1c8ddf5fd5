package main

import (
	"context"
	"slices"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	"k8s.io/apiserver/pkg/authorization/authorizer"
)

// judgeNative has no outcome where the bindings, parameters or validations disagree: how whymatch
// makes one result of those is its own design, and the decision checks them all.
func (c *cluster) judgeNative(p *policy, req *request) result {
	r := result{Policy: p.key, Delivery: delivered}
	if req.background { // Kyverno's scanner runs it in another way
		return result{Policy: p.key}
	}
	bindings := c.bindingsOf(p.native)
	if len(bindings) == 0 || isExemptFromNative(req) {
		r.Delivery = notSent
	}
	switch {
	case !c.nativeSelects(p.native, bindings, req, false):
		r.Outcome = notMatched
	case !c.nativeSelects(p.native, bindings, req, true):
		r.Outcome = excluded
	case r.Delivery == notSent:
		r.Outcome = notSent
	default:
		t := &trials{nativePolicy: p.native}
		if orUnknown(func() verdict { return c.try(t, bindings, req) }).value == unknown {
			return result{Policy: p.key}
		}
		r.Outcome, r.Status, r.Message = t.agreed(len(bindings))
	}
	return r
}

func (c *cluster) nativeSelects(p *nativePolicy, bindings []*validating.PolicyBinding, req *request, heedsExclusions bool) bool {
	selects := func(constraints *registrationv1.MatchResources) bool {
		asked := &validating.PolicyBinding{}
		asked.Spec.MatchResources = constraints.DeepCopy()
		if constraints != nil && !heedsExclusions {
			asked.Spec.MatchResources.ExcludeResourceRules = nil
		}
		holds, _ := c.nativeMatcher().BindingMatches(req.typedAttributes(), noConversions, validating.NewValidatingAdmissionPolicyBindingAccessor(asked))
		return holds
	}
	return selects(p.Spec.MatchConstraints) &&
		(len(bindings) == 0 || slices.ContainsFunc(bindings, func(b *validating.PolicyBinding) bool { return selects(b.Spec.MatchResources) }))
}

// trials hears what a policy makes of a request, for each binding and parameter.
type trials struct {
	*nativePolicy
	// findings have the status "fail" or "error".
	findings                                []verdict
	hasRun, isSkipped, hasFailedInCondition bool
}

func (c *cluster) try(t *trials, bindings []*validating.PolicyBinding, req *request) verdict {
	// Under Fail and Audit, the dispatcher denies only for the errors that the validator does not see.
	strict := t.DeepCopy()
	strict.Spec.FailurePolicy = new(registrationv1.Fail)
	for _, b := range bindings {
		audited := b.DeepCopy()
		audited.Spec.ValidationActions = []registrationv1.ValidationAction{registrationv1.Audit}
		if err := c.dispatch(strict, t, audited, req, warningSet{}); err != nil {
			t.findings = append(t.findings, verdict{value: failed})
		}
	}
	return verdict{value: applies}
}

func (*trials) CompileError() error { return nil }

func (t *trials) Validate(ctx context.Context, resource schema.GroupVersionResource, attr *admission.VersionedAttributes, params runtime.Object,
	namespace *corev1.Namespace, budget int64, authz authorizer.Authorizer,
) validating.ValidateResult {
	if len(t.Spec.MatchConditions) > 0 {
		switch decisions := t.bare().Validate(ctx, resource, attr, params, namespace, budget, authz).Decisions; {
		case len(decisions) == 0:
			t.isSkipped = true
			return validating.ValidateResult{}
		case decisions[0].Evaluation == validating.EvalError:
			t.hasFailedInCondition = true
			return validating.ValidateResult{}
		}
	}
	t.hasRun = true
	out := t.whole().Validate(ctx, resource, attr, params, namespace, budget, authz)
	for _, decision := range out.Decisions {
		if decision.Evaluation == validating.EvalError {
			t.findings = append(t.findings, verdict{value: failed})
		} else if decision.Action == validating.ActionDeny {
			t.findings = append(t.findings, verdict{violated, decision.Message})
		}
	}
	if slices.ContainsFunc(out.AuditAnnotations, func(a validating.PolicyAuditAnnotation) bool { return a.Error != "" }) {
		t.findings = append(t.findings, verdict{value: failed})
	}
	return out
}

func (t *trials) agreed(bindings int) (outcome, status, message string) {
	switch {
	case t.hasFailedInCondition && len(t.findings) > 0:
		return "", "", ""
	case t.hasFailedInCondition:
		return failed, "", ""
	case len(t.findings) == 0 && t.hasRun:
		return applies, passed, ""
	case len(t.findings) == 0 && t.isSkipped:
		return skipped, "", ""
	case len(t.findings) == 0:
		return applies, "skip", ""
	case slices.ContainsFunc(t.findings, func(v verdict) bool { return v.value != t.findings[0].value }):
		return applies, "", ""
	case bindings > 1:
		return applies, t.findings[0].value, ""
	}
	return applies, t.findings[0].value, t.findings[0].reason
}
