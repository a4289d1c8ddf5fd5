package main

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/kyverno/kyverno/api/kyverno"
	kyvernov1 "github.com/kyverno/kyverno/api/kyverno/v1"
	kyvernov2 "github.com/kyverno/kyverno/api/kyverno/v2"
	"github.com/kyverno/kyverno/pkg/autogen"
	"github.com/kyverno/kyverno/pkg/config"
	reportutils "github.com/kyverno/kyverno/pkg/controllers/report/utils"
	engineapi "github.com/kyverno/kyverno/pkg/engine/api"
	engineutils "github.com/kyverno/kyverno/pkg/engine/utils"
	"github.com/kyverno/kyverno/pkg/policycache"
	admissionutils "github.com/kyverno/kyverno/pkg/utils/admission"
	reporting "github.com/kyverno/kyverno/pkg/utils/report"
	webhookutils "github.com/kyverno/kyverno/pkg/webhooks/utils"
	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
)

const unmetPreconditions = "preconditions not met"

// selectRule answers for one rule of a ClusterPolicy or Policy.
func (c *cluster) selectRule(p kyvernov1.PolicyInterface, rule kyvernov1.Rule, req *request) (outcome verdict, delivery string) {
	var route verdict
	if req.background {
		route = c.scanned(p, req, reportutils.CanBackgroundProcess(p) && (rule.HasValidate() || rule.HasVerifyImages()))
	} else {
		route = c.deliver(p, rule, req)
	}
	if rule.HasValidate() {
		// Validation generates rules for the request's kind alone, so it can see fewer than the policy's status lists.
		forKind := autogen.Default.ComputeRules(p, req.GroupVersionKind.Kind)
		i := slices.IndexFunc(forKind, func(r kyvernov1.Rule) bool { return r.Name == rule.Name })
		if i < 0 {
			return verdict{notMatched, "the engine does not generate this rule for a " + req.GroupVersionKind.Kind}, route.value
		}
		rule = forKind[i]
	}
	if miss := c.match(p, rule, req); miss != nil {
		return *miss, route.value
	}
	if route.value != delivered {
		return route, route.value
	}
	if reason := c.dropped(p, rule, req); reason != "" {
		return verdict{filtered, reason}, filtered
	}
	return orUnknown(func() verdict { return c.evaluate(p, rule, req) }), delivered
}

// match asks the engine about match alone, then about match with exclude. It returns nil if the rule selects the request.
func (c *cluster) match(p kyvernov1.PolicyInterface, rule kyvernov1.Rule, req *request) *verdict {
	probe := kyvernov1.Rule{Name: rule.Name, MatchResources: rule.MatchResources, Validation: emptyValidation()}
	miss := func(outcome string) *verdict {
		responses, err := c.runEngine(holding(p, probe), req, withoutFilters{c.config}, nil)
		if err != nil {
			return &verdict{failed, err.Error()}
		} else if len(responses) == 0 {
			return &verdict{outcome, explainMiss(p, probe, req)}
		}
		return nil
	}
	if v := miss(notMatched); v != nil {
		return v
	}
	if runsInBackgroundController(rule) && req.Operation == admissionv1.Delete && !webhookutils.MatchDeleteOperation(rule) {
		return &verdict{notMatched, "a deletion triggers this type of rule only if match lists DELETE"}
	}
	probe.ExcludeResources = rule.ExcludeResources
	if probe.ExcludeResources == nil {
		return nil
	}
	return miss(excluded)
}

// explainMiss recovers the reason that the engine only logs. It has no part in the answer.
func explainMiss(p kyvernov1.PolicyInterface, rule kyvernov1.Rule, req *request) string {
	object, oldObject, _ := admissionutils.ExtractResources(nil, req.AdmissionRequest.AdmissionRequest)
	if object.Object == nil {
		object = oldObject
	}
	var labels map[string]string
	if req.namespace != nil {
		labels = req.namespace.Labels
	}
	who := kyvernov2.RequestInfo{AdmissionUserInfo: req.UserInfo, Roles: req.Roles, ClusterRoles: req.ClusterRoles}
	err := engineutils.MatchesResourceDescription(object, rule, who, labels, p.GetNamespace(), req.GroupVersionKind, req.SubResource, kyvernov1.AdmissionOperation(req.Operation))
	if err == nil {
		return ""
	}
	return err.Error()
}

var mutatedOperations = []admissionv1.Operation{admissionv1.Create, admissionv1.Update, admissionv1.Connect}

func failurePolicyOf(p kyvernov1.PolicyInterface) kyvernov1.FailurePolicyType {
	return p.GetSpec().GetFailurePolicy(context.Background())
}

// webhookPath is the path of the webhook that runs a policy, under the mutating or the validating service.
func webhookPath(service string, p kyvernov1.PolicyInterface) string {
	shared := path.Join(service, strings.ToLower(string(failurePolicyOf(p))))
	if p.GetSpec().CustomWebhookMatchConditions() {
		return path.Join(shared, config.FineGrainedWebhookPath, p.GetNamespace(), p.GetName())
	}
	return shared
}

func (c *cluster) deliver(p kyvernov1.PolicyInterface, rule kyvernov1.Rule, req *request) verdict {
	if !p.AdmissionProcessingEnabled() {
		return verdict{notSent, "spec.admission is false"}
	}
	spec := p.GetSpec()
	service := config.ValidatingWebhookServicePath
	operations := []admissionv1.Operation(nil)
	if runsInMutatingWebhook(rule) {
		service = config.MutatingWebhookServicePath
		operations = mutatedOperations
	}
	own := webhookPath(service, p)
	// Audit rules are run by whichever validating webhook is called.
	audited := rule.HasValidate() && c.cached(p, rule, req, policycache.ValidateAudit)
	decision := c.wouldCall(req, func(h hook) bool { return h.path == own || (audited && h.isOf(service)) })
	if !decision.made {
		return decision.notSent()
	}
	if !c.passesFilters(req, operations...) {
		return verdict{value: filtered}
	}
	// The engine applies the filters and matchConditions again, to the objects instead of the request.
	gate := holding(&kyvernov1.ClusterPolicy{}, kyvernov1.Rule{
		MatchResources: kyvernov1.MatchResources{ResourceDescription: kyvernov1.ResourceDescription{Kinds: []string{"*/*"}}},
		Validation:     emptyValidation(),
	})
	gate.GetSpec().WebhookConfiguration = spec.WebhookConfiguration
	received := *req
	received.patched = nil
	if responses, err := c.runEngine(gate, &received, c.config, nil); err == nil && len(responses) == 0 {
		return verdict{filtered, "the engine's own check of resourceFilters and matchConditions drops it"}
	}
	return verdict{value: delivered}
}

// cached reports whether Kyverno's policy cache offers the rule, or the rule it was generated from, for the request.
func (c *cluster) cached(p kyvernov1.PolicyInterface, rule kyvernov1.Rule, req *request, types ...policycache.PolicyType) bool {
	for _, t := range types {
		for _, found := range c.cache.GetPolicies(t, schema.GroupVersionResource(req.Resource), req.SubResource, req.namespace) {
			if found.GetName() == p.GetName() && found.GetNamespace() == p.GetNamespace() &&
				slices.ContainsFunc(autogen.Default.ComputeRules(found, ""), func(r kyvernov1.Rule) bool { return r.Name == rule.Name }) {
				return true
			}
		}
	}
	return false
}

// dropped gives the reason, if there is one, why Kyverno's handlers keep a delivered request from a rule that selects it.
func (c *cluster) dropped(p kyvernov1.PolicyInterface, rule kyvernov1.Rule, req *request) string {
	types := []policycache.PolicyType{policycache.ValidateEnforce, policycache.ValidateAudit}
	switch {
	case rule.HasMutate():
		types = []policycache.PolicyType{policycache.Mutate}
	case rule.HasGenerate():
		types = []policycache.PolicyType{policycache.Generate}
	case rule.HasVerifyImages():
		types = []policycache.PolicyType{policycache.VerifyImagesMutate}
	}
	switch {
	case req.background:
	case !p.GetSpec().CustomWebhookMatchConditions() && !c.cached(p, rule, req, types...):
		return "the policy cache does not list the policy under this resource"
	case runsInBackgroundController(rule) && *req.DryRun:
		return "a dry run does not trigger this type of rule"
	case runsInBackgroundController(rule) && req.UserInfo.Username == c.backgroundUser() && ptr.Deref(rule.SkipBackgroundRequests, true):
		return "skipBackgroundRequests"
	}
	return ""
}

// scanned is the delivery of a background scan.
func (c *cluster) scanned(p metav1.Object, req *request, scannable bool) verdict {
	_, unreported := p.GetLabels()[kyverno.LabelExcludeReporting]
	resource, _ := c.findKind(req.GroupVersionKind)
	switch {
	case !scannable || unreported || !c.isOn(reportsController, "backgroundScan"):
		return verdict{notSent, "background scans do not run this rule"}
	case req.SubResource != "" || !reporting.IsGvkSupported(req.GroupVersionKind) || !slices.Contains(resource.Verbs, "watch"):
		return verdict{notSent, "background scans do not cover this kind"}
	case !c.isOn(reportsController, "skipResourceFilters") && c.config.ToFilter(req.GroupVersionKind, "", req.object.GetNamespace(), req.object.GetName()):
		return verdict{filtered, "the scan heeds resourceFilters"}
	}
	return verdict{value: delivered}
}

// exceptionsFor lists those that a controller on the rule's way reads.
func (c *cluster) exceptionsFor(rule kyvernov1.Rule, req *request) exceptionList {
	return slices.DeleteFunc(slices.Clone(c.exceptions), func(e *kyvernov2.PolicyException) bool {
		if req.background {
			return !c.reads(reportsController, e.Namespace, false)
		}
		return !c.reads(admissionController, e.Namespace, false) && (!runsInBackgroundController(rule) || !c.reads(backgroundController, e.Namespace, false))
	})
}

// evaluate runs context, preconditions and exceptions, in the order of the rule's own handler.
func (c *cluster) evaluate(p kyvernov1.PolicyInterface, rule kyvernov1.Rule, req *request) verdict {
	bare := withoutBody(rule, req)
	if rule.HasValidateCEL() && rule.Validation.CEL.HasParam() && len(rule.CELPreconditions) > 0 {
		if found := orUnknown(func() verdict { return c.evaluateWithParams(p, rule, bare, req) }); found.value != unknown {
			return found
		}
		outsideData.Store(nil)
	}
	return c.evaluateBare(p, rule, bare, req)
}

// evaluateWithParams lets celPreconditions decide only if the rule's own body ends as they do: the
// search for its parameters, or a violation with an earlier one, can come first.
func (c *cluster) evaluateWithParams(p kyvernov1.PolicyInterface, rule, bare kyvernov1.Rule, req *request) verdict {
	bare = *bare.DeepCopy()
	bare.Validation.CEL.ParamKind, bare.Validation.CEL.ParamRef = rule.Validation.CEL.ParamKind, rule.Validation.CEL.ParamRef
	found := c.evaluateBare(p, rule, bare, req)
	whole, _ := c.runEngine(holding(p, *rule.DeepCopy()), req, withoutFilters{c.config}, c.exceptionsFor(rule, req))
	if len(whole) > 0 && (whole[0].Message() != found.reason || strings.HasPrefix(found.reason, "error in parameterized resource")) {
		return verdict{value: applies}
	}
	return found
}

func (c *cluster) evaluateBare(p kyvernov1.PolicyInterface, rule, bare kyvernov1.Rule, req *request) verdict {
	responses, err := c.runEngine(holding(p, bare), req, withoutFilters{c.config}, c.exceptionsFor(rule, req))
	if err != nil {
		return verdict{failed, err.Error()}
	}
	if len(responses) == 0 {
		if runsInBackgroundController(rule) {
			return verdict{failed, "the context could not be set up"}
		}
		return verdict{value: applies}
	}
	status := responses[0].Status()
	message := responses[0].Message()
	switch {
	case responses[0].PodSecurityChecks() != nil: // the body ran, even if an exception then pardoned what it found
		return verdict{value: applies}
	case status == engineapi.RuleStatusSkip && responses[0].IsException():
		return verdict{excepted, message}
	case status == engineapi.RuleStatusSkip && strings.Contains(message, unmetPreconditions):
		return verdict{skipped, message}
	case runsInBackgroundController(rule) && (status == engineapi.RuleStatusSkip || status == engineapi.RuleStatusFail):
		return verdict{skipped, cmp.Or(message, unmetPreconditions)}
	case rule.HasValidateCEL() && status != engineapi.RuleStatusPass:
		if rule.Validation.CEL.HasParam() && !bare.Validation.CEL.HasParam() && mentions(rule.CELPreconditions, "params") {
			return verdict{unknown, "needs the rule's params"}
		}
		return verdict{failed, message}
	case status == engineapi.RuleStatusError && (strings.HasPrefix(message, "failed to evaluate") || strings.HasPrefix(message, "failed to load context")):
		return verdict{failed, message}
	}
	return verdict{value: applies}
}
