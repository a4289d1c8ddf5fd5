package main

import (
	"context"
	"slices"
	"strings"
	"sync"
	_ "unsafe" // for go:linkname

	registrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission/plugin/policy/generic"
	"k8s.io/apiserver/pkg/admission/plugin/policy/matching"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	"k8s.io/apiserver/pkg/warning"
)

// compileNative is the plugin's own compiler. The plugin reaches it only through informers, which take a second to follow.
//
//go:linkname compileNative k8s.io/apiserver/pkg/admission/plugin/policy/validating.compilePolicy
func compileNative(*validating.Policy) validating.Validator

// nativePolicy is a ValidatingAdmissionPolicy that the API server has taken.
type nativePolicy struct {
	*validating.Policy
	// whole runs the policy, and bare only its matchConditions.
	whole, bare func() validating.Validator
}

func newNativePolicy(p *validating.Policy) *nativePolicy {
	bare := p.DeepCopy()
	bare.Spec.Validations = []registrationv1.Validation{{Expression: "true"}}
	bare.Spec.AuditAnnotations = nil
	return &nativePolicy{
		Policy: p,
		whole:  sync.OnceValue(func() validating.Validator { return compileNative(p) }),
		bare:   sync.OnceValue(func() validating.Validator { return compileNative(bare) }),
	}
}

func (c *cluster) bindingsOf(p *nativePolicy) []*validating.PolicyBinding {
	return slices.DeleteFunc(slices.Clone(c.bindings), func(b *validating.PolicyBinding) bool { return b.Spec.PolicyName != p.Name })
}

// isExemptFromNative is true of the admission policies themselves, and of the reviews of who may do what.
func isExemptFromNative(req *request) bool {
	switch req.Resource.Group {
	case registrationv1.GroupName:
		return strings.Contains(req.Resource.Resource, "admissionpolic")
	case "authentication.k8s.io", "authorization.k8s.io":
		return true
	}
	return false
}

func (c *cluster) nativeMatcher() generic.PolicyMatcher {
	return generic.NewPolicyMatcher(matching.NewMatcher(c.kube.Core().V1().Namespaces().Lister(), c.client.GetKubeClient()))
}

// dispatch runs one binding of a policy through the plugin's dispatcher. The error is the denial.
func (c *cluster) dispatch(p *validating.Policy, run validating.Validator, b *validating.PolicyBinding, req *request, warnings warningSet) error {
	hook := validating.PolicyHook{Policy: p, Bindings: []*validating.PolicyBinding{b}, Evaluator: run}
	if kind := p.Spec.ParamKind; kind != nil {
		hook.ParamInformer, hook.ParamScope, hook.ConfigurationError = c.paramsOf(schema.FromAPIVersionAndKind(kind.APIVersion, kind.Kind))
	}
	ctx := warning.WithWarningRecorder(context.Background(), warnings)
	return validating.NewDispatcher(noAuthorizer, c.nativeMatcher()).Dispatch(ctx, req.typedAttributes(), noConversions, []validating.PolicyHook{hook})
}
