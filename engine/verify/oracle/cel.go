package main

import (
	"context"
	"slices"
	"strings"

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
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission"
	policymatching "k8s.io/apiserver/pkg/admission/plugin/policy/matching"
)

var celWebhookPaths = map[string]string{
	"ValidatingPolicy":                "/vpol/",
	"NamespacedValidatingPolicy":      "/nvpol/",
	"MutatingPolicy":                  "/mpol/",
	"NamespacedMutatingPolicy":        "/nmpol/",
	"GeneratingPolicy":                "/gpol/",
	"NamespacedGeneratingPolicy":      "/ngpol/",
	"ImageValidatingPolicy":           "/ivpol/validate/",
	"NamespacedImageValidatingPolicy": "/nivpol/validate/",
}

// celPolicy is a CEL policy without its body, compiled, with its autogen variants and exceptions.
type celPolicy struct {
	handle                  func(celengine.EngineRequest, matching.Matcher) ([]engineapi.RuleResponse, error)
	forScan                 bool
	scannable               bool
	skipsDryRuns            bool
	skipsBackgroundRequests bool
	neverTriggered          bool
	usesHTTP                bool
}

// matchRecorder is Kyverno's matcher; it also records what the answer is without excludeResourceRules.
type matchRecorder struct {
	matched, selected bool
	stop              bool // keep the engine from going any further
}

func (m *matchRecorder) Match(criteria policymatching.MatchCriteria, attr admission.Attributes, namespace runtime.Object) (bool, error) {
	included := criteria.GetMatchResources()
	included.ExcludeResourceRules = nil
	matched, _ := matching.NewMatcher().Match(&matching.MatchCriteria{Constraints: &included}, attr, namespace)
	selected, err := matching.NewMatcher().Match(criteria, attr, namespace)
	m.matched = m.matched || matched || err != nil
	m.selected = m.selected || selected || err != nil
	return selected && !m.stop, err
}

func (c *cluster) selectCEL(p *policy, req *request) (outcome verdict, delivery string) {
	if p.cel == nil || p.cel.forScan != req.background {
		compiled, err := c.compileCEL(p.accepted, req.background)
		if err != nil {
			compiled.handle = func(celengine.EngineRequest, matching.Matcher) ([]engineapi.RuleResponse, error) { return nil, err }
		}
		p.cel = compiled
		compiled.forScan = req.background
	}
	input := celInput(req)
	namespace := p.accepted.GetNamespace()
	var route verdict
	var decision call
	if req.background {
		route = c.scanned(p.accepted, req, p.cel.scannable)
	} else {
		route, decision = c.deliverCEL(p, req)
	}
	recorder := &matchRecorder{stop: true}
	_, err := p.cel.handle(input, recorder)
	switch {
	case err != nil:
		return verdict{failed, err.Error()}, route.value
	case !recorder.matched || (namespace != "" && namespace != input.Request.Namespace):
		return verdict{value: notMatched}, route.value
	case !recorder.selected:
		return verdict{value: excluded}, route.value
	case decision.err != nil:
		return verdict{failed, route.reason}, route.value
	case decision.selected && !decision.made:
		return verdict{skipped, route.reason}, route.value
	case route.value != delivered:
		return route, route.value
	case p.cel.usesHTTP:
		return verdict{unknown, "needs an HTTP call"}, delivered
	}
	return orUnknown(func() verdict { return celVerdict(p.cel.handle(input, matching.NewMatcher())) }), delivered
}

func celInput(req *request) celengine.EngineRequest {
	input := req.AdmissionRequest.AdmissionRequest
	if req.background {
		input.UserInfo = authenticationv1.UserInfo{}
		input.Namespace = req.object.GetNamespace()
	}
	return celengine.RequestFromAdmission(libs.GetLibsCtx(), input)
}

func (c *cluster) deliverCEL(p *policy, req *request) (verdict, call) {
	decision := c.wouldCall(req, func(path string) bool {
		names, ok := strings.CutPrefix(path, celWebhookPaths[p.accepted.GetKind()])
		return ok && slices.Contains(strings.Split(names, "/"), p.accepted.GetName())
	})
	switch {
	case !decision.made:
		return decision.notSent(), decision
	case !c.passesFilters(req):
		return verdict{value: filtered}, decision
	case p.cel.neverTriggered:
		return verdict{filtered, "targetMatchConstraints needs evaluation.mutateExisting"}, decision
	case p.cel.skipsDryRuns && *req.DryRun:
		return verdict{filtered, "a dry run does not trigger this kind of policy"}, decision
	case p.cel.skipsBackgroundRequests && req.UserInfo.Username == c.backgroundUser():
		return verdict{filtered, "skipBackgroundRequests"}, decision
	}
	return verdict{value: delivered}, decision
}

// celVerdict reads the responses for a request that the policy's constraints select.
func celVerdict(responses []engineapi.RuleResponse, err error) verdict {
	if err != nil {
		return verdict{failed, err.Error()}
	}
	for _, r := range responses {
		switch {
		case r.IsException():
			return verdict{excepted, r.Message()}
		case r.Status() == engineapi.RuleStatusError:
			return verdict{failed, r.Message()}
		case r.Status() != engineapi.RuleStatusSkip:
			return verdict{value: applies}
		}
	}
	return verdict{value: skipped}
}

type celExceptionList []*policiesv1beta1.PolicyException

func (l celExceptionList) List(labels.Selector) ([]*policiesv1beta1.PolicyException, error) {
	return l, nil
}

// controllerOf names the controller that evaluates a policy.
func controllerOf(p engineapi.GenericPolicy, forScan bool) string {
	mutating, isMutating := p.AsObject().(policiesv1beta1.MutatingPolicyLike)
	_, isGenerating := p.AsObject().(policiesv1beta1.GeneratingPolicyLike)
	switch {
	case forScan:
		return reportsController
	case isGenerating, isMutating && mutating.GetSpec().TargetMatchConstraints != nil:
		return backgroundController
	}
	return admissionController
}

func (c *cluster) compileCEL(p engineapi.GenericPolicy, forScan bool) (*celPolicy, error) {
	var installed celExceptionList
	for _, exception := range c.celExceptions {
		if !c.reads(controllerOf(p, forScan), exception.Namespace, true) {
			continue
		}
		exception = exception.DeepCopy()
		if forScan {
			exception.Spec.ExpiresAt = nil // the reports controller does not look at it
		}
		installed = append(installed, exception)
	}
	exceptions, err := celengine.ListExceptions(installed, p.GetKind(), p.GetName())
	if err != nil {
		return &celPolicy{}, err
	}
	written := p.AsObject().(policiesv1beta1.GenericPolicy)
	conditions := slices.Clone(written.GetMatchConditions())
	for _, exception := range exceptions {
		conditions = append(conditions, exception.Spec.MatchConditions...)
	}
	var variables []registrationv1.Variable
	if mentions(conditions, "variables") {
		variables = written.GetVariables()
	}
	out := &celPolicy{
		usesHTTP: slices.ContainsFunc(conditions, func(c registrationv1.MatchCondition) bool { return celcompiler.ExpressionsUseHTTP(c.Expression) }) ||
			slices.ContainsFunc(variables, func(v registrationv1.Variable) bool { return celcompiler.ExpressionsUseHTTP(v.Expression) }),
	}
	ctx := context.Background()
	pass := []registrationv1.Validation{{Expression: "true"}}
	namespaces := func(name string) *corev1.Namespace {
		namespace, _ := c.kube.Core().V1().Namespaces().Lister().Get(name)
		return namespace
	}

	switch policy := p.AsObject().(runtime.Object).DeepCopyObject().(type) {
	case policiesv1beta1.ValidatingPolicyLike:
		spec := policy.GetSpec()
		spec.Variables = variables
		spec.Validations = pass
		spec.AuditAnnotations = nil
		provider, err := vpolengine.NewProvider(vpolcompiler.NewCompiler(), []policiesv1beta1.ValidatingPolicyLike{policy}, exceptions)
		out.scannable = policy.BackgroundEnabled()
		out.handle = func(input celengine.EngineRequest, matcher matching.Matcher) (rules []engineapi.RuleResponse, err error) {
			response, err := vpolengine.NewEngine(provider, namespaces, matcher).Handle(ctx, input, nil)
			for _, variant := range response.Policies {
				rules = append(rules, variant.Rules...)
			}
			return rules, err
		}
		return out, err

	case policiesv1beta1.MutatingPolicyLike:
		spec := policy.GetSpec()
		spec.Variables = variables
		spec.Mutations = nil
		spec.AuditAnnotations = nil
		// A policy with targets is triggered through an update request, which a dry run does not create.
		out.skipsDryRuns = !mpolengine.NoTargetMatchConstraintPolicy()(policy)
		out.neverTriggered = out.skipsDryRuns && !spec.MutateExistingEnabled()
		spec.TargetMatchConstraints = nil
		spec.TargetMatchConditions = nil
		provider, err := mpolengine.NewProvider(mpolcompiler.NewCompiler(), []policiesv1beta1.MutatingPolicyLike{policy}, exceptions, libs.GetLibsCtx())
		out.scannable = policy.BackgroundEnabled()
		out.skipsBackgroundRequests = spec.SkipBackgroundRequestsEnabled()
		out.handle = func(input celengine.EngineRequest, matcher matching.Matcher) (rules []engineapi.RuleResponse, err error) {
			response, err := mpolengine.NewEngine(provider, namespaces, matcher, nil, libs.GetLibsCtx()).Handle(ctx, input, nil)
			for _, variant := range response.Policies {
				rules = append(rules, variant.Rules...)
			}
			return rules, err
		}
		return out, err

	case policiesv1beta1.GeneratingPolicyLike:
		spec := policy.GetSpec()
		spec.Variables = variables
		spec.Generation = nil
		spec.AuditAnnotations = nil
		compiled, errs := gpolcompiler.NewCompiler().Compile(policy, exceptions)
		out.skipsDryRuns = true
		out.skipsBackgroundRequests = spec.SkipBackgroundRequestsEnabled()
		out.handle = func(input celengine.EngineRequest, matcher matching.Matcher) (rules []engineapi.RuleResponse, err error) {
			response, err := gpolengine.NewEngine(namespaces, matcher).Handle(input, gpolengine.Policy{Policy: policy, Exceptions: exceptions, CompiledPolicy: compiled}, false)
			for _, variant := range response.Policies {
				if variant.Result != nil {
					rules = append(rules, *variant.Result)
				}
			}
			return rules, err
		}
		return out, errs.ToAggregate()

	case policiesv1beta1.ImageValidatingPolicyLike:
		spec := policy.GetSpec()
		spec.Variables = variables
		spec.Validations = pass
		spec.AuditAnnotations = nil
		spec.Attestors = nil
		spec.Attestations = nil
		spec.ImageExtractors = nil
		spec.Credentials = nil
		spec.MatchImageReferences = []policiesv1beta1.MatchImageReference{{Expression: "false"}}
		provider, err := ivpolengine.NewProvider([]policiesv1beta1.ImageValidatingPolicyLike{policy}, exceptions)
		out.scannable = policy.BackgroundEnabled()
		out.handle = func(input celengine.EngineRequest, matcher matching.Matcher) (rules []engineapi.RuleResponse, err error) {
			e := ivpolengine.NewEngine(provider, namespaces, matcher, c.kube.Core().V1().Secrets().Lister(), imageverifycache.DisabledImageVerifyCache(), c.config)
			response, err := e.HandleValidating(ctx, input, nil)
			for _, variant := range response.Policies {
				rules = append(rules, variant.Result)
			}
			return rules, err
		}
		return out, err
	}
	panic("not a CEL policy: " + p.GetKind())
}
