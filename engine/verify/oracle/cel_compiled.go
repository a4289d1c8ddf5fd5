package main

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"sync"

	policiesv1beta1 "github.com/kyverno/api/api/policies.kyverno.io/v1beta1"
	celcompiler "github.com/kyverno/kyverno/pkg/cel/compiler"
	celengine "github.com/kyverno/kyverno/pkg/cel/engine"
	"github.com/kyverno/kyverno/pkg/cel/libs"
	"github.com/kyverno/kyverno/pkg/cel/matching"
	gpolcompiler "github.com/kyverno/kyverno/pkg/cel/policies/gpol/compiler"
	gpolengine "github.com/kyverno/kyverno/pkg/cel/policies/gpol/engine"
	ivpolengine "github.com/kyverno/kyverno/pkg/cel/policies/ivpol/engine"
	mpolcompiler "github.com/kyverno/kyverno/pkg/cel/policies/mpol/compiler"
	mpolengine "github.com/kyverno/kyverno/pkg/cel/policies/mpol/engine"
	vpolcompiler "github.com/kyverno/kyverno/pkg/cel/policies/vpol/compiler"
	vpolengine "github.com/kyverno/kyverno/pkg/cel/policies/vpol/engine"
	engineapi "github.com/kyverno/kyverno/pkg/engine/api"
	imageverifycache "github.com/kyverno/kyverno/pkg/image/verification/cache"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
)

// celPolicy is a CEL policy as one controller holds it. Each form is compiled on first use.
type celPolicy struct {
	// whole is the policy as written, and bare is without its body.
	whole, bare func() (*compiledCEL, error)
	// Kyverno's HTTP library has a dialer of its own, so a part that uses it is never run.
	selectsByHTTP, usesHTTP bool
}

// compiledCEL is a policy with its autogen variants and exceptions. One field is set.
type compiledCEL struct {
	validating vpolengine.ProviderFunc
	mutating   mpolengine.Provider
	generating *gpolengine.Policy
	verifying  ivpolengine.ProviderFunc
}

var httpCall = regexp.MustCompile(`\bhttp\b[^:]`)

// celOf returns the policy as the controller that gets the request holds it.
func (c *cluster) celOf(p *policy, forScan bool) *celPolicy {
	controller := controllerOf(p, forScan)
	if p.cel[controller] != nil {
		return p.cel[controller]
	}
	exceptions := c.celExceptionsFor(p.accepted, controller)
	written := p.accepted.AsObject().(policiesv1beta1.GenericPolicy)
	conditions := slices.Clone(written.GetMatchConditions())
	for _, exception := range exceptions {
		conditions = append(conditions, exception.Spec.MatchConditions...)
	}
	var variables []registrationv1.Variable
	if mentions(conditions, "variables") {
		variables = written.GetVariables()
	}
	text, _ := json.Marshal(written) // it came from JSON
	out := &celPolicy{
		whole: sync.OnceValues(func() (*compiledCEL, error) { return compileCEL(p.copy(), exceptions) }),
		bare:  sync.OnceValues(func() (*compiledCEL, error) { return compileCEL(withoutCELBody(p.copy(), variables), exceptions) }),
		selectsByHTTP: slices.ContainsFunc(conditions, func(c registrationv1.MatchCondition) bool { return celcompiler.ExpressionsUseHTTP(c.Expression) }) ||
			slices.ContainsFunc(variables, func(v registrationv1.Variable) bool { return celcompiler.ExpressionsUseHTTP(v.Expression) }),
	}
	out.usesHTTP = out.selectsByHTTP || httpCall.Match(text)
	p.cel[controller] = out
	return out
}

// controllerOf names the controller that evaluates a CEL policy.
func controllerOf(p *policy, forScan bool) string {
	switch {
	case forScan:
		return reportsController
	case p.isTriggered():
		return backgroundController
	}
	return admissionController
}

type celExceptionList []*policiesv1beta1.PolicyException

func (l celExceptionList) List(labels.Selector) ([]*policiesv1beta1.PolicyException, error) {
	return l, nil
}

func (c *cluster) celExceptionsFor(p engineapi.GenericPolicy, controller string) celExceptionList {
	var installed celExceptionList
	for _, exception := range c.celExceptions {
		if !c.reads(controller, exception.Namespace, true) {
			continue
		}
		exception = exception.DeepCopy()
		if controller == reportsController {
			exception.Spec.ExpiresAt = nil // it does not look at that
		}
		installed = append(installed, exception)
	}
	exceptions, _ := celengine.ListExceptions(installed, p.GetKind(), p.GetName()) // only the list could fail
	return exceptions
}

func withoutCELBody(policy runtime.Object, variables []registrationv1.Variable) runtime.Object {
	pass := []registrationv1.Validation{{Expression: "true"}}
	switch policy := policy.(type) {
	case policiesv1beta1.ValidatingPolicyLike:
		spec := policy.GetSpec()
		spec.Variables = variables
		spec.Validations = pass
		spec.AuditAnnotations = nil
	case policiesv1beta1.MutatingPolicyLike:
		spec := policy.GetSpec()
		spec.Variables = variables
		spec.Mutations = nil
		spec.AuditAnnotations = nil
		spec.TargetMatchConstraints = nil
		spec.TargetMatchConditions = nil
	case policiesv1beta1.GeneratingPolicyLike:
		spec := policy.GetSpec()
		spec.Variables = variables
		spec.Generation = nil
		spec.AuditAnnotations = nil
	case policiesv1beta1.ImageValidatingPolicyLike:
		spec := policy.GetSpec()
		spec.Variables = variables
		spec.Validations = pass
		spec.AuditAnnotations = nil
		spec.Attestors = nil
		spec.Attestations = nil
		spec.ImageExtractors = nil
		spec.MatchImageReferences = []policiesv1beta1.MatchImageReference{{Expression: "false"}}
	}
	return policy
}

func compileCEL(policy runtime.Object, exceptions celExceptionList) (out *compiledCEL, err error) {
	out = &compiledCEL{}
	switch policy := policy.(type) {
	case policiesv1beta1.ValidatingPolicyLike:
		out.validating, err = vpolengine.NewProvider(vpolcompiler.NewCompiler(), []policiesv1beta1.ValidatingPolicyLike{policy}, exceptions)
	case policiesv1beta1.MutatingPolicyLike:
		out.mutating, err = mpolengine.NewProvider(mpolcompiler.NewCompiler(), []policiesv1beta1.MutatingPolicyLike{policy}, exceptions, libs.GetLibsCtx())
	case policiesv1beta1.GeneratingPolicyLike:
		compiled, errs := gpolcompiler.NewCompiler().Compile(policy, exceptions)
		out.generating = &gpolengine.Policy{Policy: policy, Exceptions: exceptions, CompiledPolicy: compiled}
		err = errs.ToAggregate()
	case policiesv1beta1.ImageValidatingPolicyLike:
		policy.GetSpec().Credentials = nil // a cloud's keychain would ask its metadata service
		out.verifying, err = ivpolengine.NewProvider([]policiesv1beta1.ImageValidatingPolicyLike{policy}, exceptions)
	}
	return out, err
}

// celResponse is what one of Kyverno's engines makes of a request.
type celResponse struct {
	rules   []engineapi.RuleResponse
	patched *unstructured.Unstructured
	err     error
}

func (c *cluster) handleCEL(compile func() (*compiledCEL, error), input celengine.EngineRequest, matcher matching.Matcher) (out celResponse) {
	ctx := context.Background()
	switch p, err := compile(); {
	case err != nil:
		out.err = err
	case p.validating != nil:
		response, err := vpolengine.NewEngine(p.validating, c.namespaceNamed, matcher).Handle(ctx, input, nil)
		out.err = err
		for _, variant := range response.Policies {
			out.rules = append(out.rules, variant.Rules...)
		}
	case p.mutating != nil:
		response, err := c.mutatingEngine(p.mutating, matcher).Handle(ctx, input, nil)
		out = celResponse{patched: response.PatchedResource, err: err}
		for _, variant := range response.Policies {
			out.rules = append(out.rules, variant.Rules...)
		}
	case p.generating != nil:
		c.libraries.ClearGeneratedResources()
		response, err := gpolengine.NewEngine(c.namespaceNamed, matcher).Handle(input, *p.generating, false)
		out.err = err
		for _, variant := range response.Policies {
			if variant.Result != nil {
				out.rules = append(out.rules, *variant.Result)
			}
		}
	default:
		response, err := c.verifyingEngine(p.verifying, matcher).HandleValidating(ctx, input, nil)
		out.err = err
		for _, variant := range response.Policies {
			out.rules = append(out.rules, variant.Result)
		}
	}
	return out
}

func (c *cluster) mutatingEngine(provider mpolengine.Provider, matcher matching.Matcher) mpolengine.Engine {
	return mpolengine.NewEngine(provider, c.namespaceNamed, matcher, converters{c}, c.libraries)
}

func (c *cluster) verifyingEngine(provider ivpolengine.Provider, matcher matching.Matcher) ivpolengine.Engine {
	return ivpolengine.NewEngine(provider, c.namespaceNamed, matcher, c.kube.Core().V1().Secrets().Lister(), imageverifycache.DisabledImageVerifyCache(), c.config)
}

func (c *cluster) namespaceNamed(name string) *corev1.Namespace {
	namespace, _ := c.kube.Core().V1().Namespaces().Lister().Get(name)
	return namespace
}
