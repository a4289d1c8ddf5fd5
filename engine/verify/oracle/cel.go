package main

import (
	"context"
	"slices"
	"strings"

	celengine "github.com/kyverno/kyverno/pkg/cel/engine"
	"github.com/kyverno/kyverno/pkg/cel/libs"
	"github.com/kyverno/kyverno/pkg/cel/matching"
	engineapi "github.com/kyverno/kyverno/pkg/engine/api"
	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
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

// celJudgement is all that becomes of a CEL policy on one request.
type celJudgement struct {
	outcome, status verdict
	delivery        string
	patched         *unstructured.Unstructured
	written         []map[string]any
}

func (c *cluster) judgeCELPolicy(p *policy, req *request) celJudgement {
	var j celJudgement
	j.outcome, j.delivery = c.reachCEL(p, req)
	if j.outcome.value != applies {
		return j
	}
	held := c.celOf(p, req.background)
	input := celInput(req)
	var response celResponse
	runWhole := func() verdict {
		c.resolveDigests(held, req)
		response = c.handleCEL(held.whole, input, matching.NewMatcher())
		return response.status(req)
	}
	switch {
	case held.usesHTTP:
	case req.background || !p.isTriggered():
		j.status = orUnknown(runWhole)
		j.patched = response.patched
	case p.hasTargets():
		j.status, j.written = c.afterwards(req, func() verdict { return c.mutateTargets(p, req) })
	default:
		j.status, j.written = c.afterwards(req, func() verdict { return c.triggerGeneration(p, req, runWhole) })
	}
	// Only the policy without its body can tell whose an error is, and it is slow to compile.
	j.outcome = response.outcome()
	if len(response.rules) == 0 || j.status.value == failed || j.status.value == unknown {
		j.outcome = orUnknown(func() verdict { return c.handleCEL(held.bare, input, matching.NewMatcher()).outcome() })
	}
	if j.outcome.value != applies {
		return celJudgement{outcome: j.outcome, delivery: j.delivery}
	}
	return j
}

// resolveDigests runs an ImageValidatingPolicy's mutating webhook, which comes first and may ask a registry.
func (c *cluster) resolveDigests(held *celPolicy, req *request) {
	compiled, err := held.whole()
	if err == nil && compiled.verifying != nil && !req.background && slices.Contains(mutatedOperations, req.Operation) {
		_, _, _ = c.verifyingEngine(compiled.verifying, matching.NewMatcher()).HandleMutating(context.Background(), celInput(req), nil) // only the asking counts
	}
}

// reachCEL gives the outcome "applies" if a policy's exceptions and conditions are all that is left to ask.
func (c *cluster) reachCEL(p *policy, req *request) (outcome verdict, delivery string) {
	held := c.celOf(p, req.background)
	input := celInput(req)
	namespace := p.accepted.GetNamespace()
	var route verdict
	var decision call
	if req.background {
		route = c.scanned(p.accepted, req, p.isScannable())
	} else {
		route, decision = c.deliverCEL(p, req)
	}
	recorder := &matchRecorder{stop: true}
	err := c.handleCEL(held.whole, input, recorder).err
	if err != nil {
		err = c.handleCEL(held.bare, input, recorder).err
	}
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
	case held.selectsByHTTP:
		return verdict{unknown, "needs an HTTP call"}, delivered
	}
	return verdict{value: applies}, delivered
}

func celInput(req *request) celengine.EngineRequest {
	input := req.afresh().AdmissionRequest.AdmissionRequest
	if req.background {
		input.UserInfo = authenticationv1.UserInfo{}
		input.Namespace = req.object.GetNamespace()
	}
	return celengine.RequestFromAdmission(libs.GetLibsCtx(), input)
}

func (p *policy) isServedAt(path string) bool {
	names, ok := strings.CutPrefix(path, celWebhookPaths[p.accepted.GetKind()])
	return ok && slices.Contains(strings.Split(names, "/"), p.accepted.GetName())
}

func (c *cluster) deliverCEL(p *policy, req *request) (verdict, call) {
	decision := c.wouldCall(req, func(h hook) bool { return p.isServedAt(h.path) })
	switch {
	case !decision.made:
		return decision.notSent(), decision
	case !c.passesFilters(req):
		return verdict{value: filtered}, decision
	case p.hasTargets() && !p.mutating().GetSpec().MutateExistingEnabled():
		return verdict{filtered, "targetMatchConstraints needs evaluation.mutateExisting"}, decision
	case p.isTriggered() && *req.DryRun:
		return verdict{filtered, "a dry run does not trigger this kind of policy"}, decision
	case p.skipsBackgroundRequests() && req.UserInfo.Username == c.backgroundUser():
		return verdict{filtered, "skipBackgroundRequests"}, decision
	}
	return verdict{value: delivered}, decision
}

// outcome reads the response to a request that the policy's constraints select.
func (response celResponse) outcome() verdict {
	if response.err != nil {
		return verdict{failed, response.err.Error()}
	}
	for _, r := range response.rules {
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

// status is "none" for a policy that does not compile, which Kyverno's reconcilers drop.
func (response celResponse) status(req *request) verdict {
	if response.err != nil {
		return verdict{noResult, response.err.Error()}
	}
	status := gravest(response.rules)
	// Kyverno: ScanResource in pkg/controllers/report/utils/scanner.go.
	if req.background && response.patched != nil && !equality.Semantic.DeepEqual(req.object, response.patched) {
		return verdict{violated, "mutation is not applied"}
	}
	return status
}
