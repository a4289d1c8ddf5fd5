package main

import (
	"context"
	"reflect"
	"slices"

	"github.com/go-logr/logr"
	kyvernov1 "github.com/kyverno/kyverno/api/kyverno/v1"
	kyvernov2 "github.com/kyverno/kyverno/api/kyverno/v2"
	"github.com/kyverno/kyverno/pkg/background/common"
	"github.com/kyverno/kyverno/pkg/background/generate"
	"github.com/kyverno/kyverno/pkg/background/mpol"
	"github.com/kyverno/kyverno/pkg/background/mutate"
	celengine "github.com/kyverno/kyverno/pkg/cel/engine"
	"github.com/kyverno/kyverno/pkg/cel/matching"
	mpolengine "github.com/kyverno/kyverno/pkg/cel/policies/mpol/engine"
	fakekyverno "github.com/kyverno/kyverno/pkg/client/clientset/versioned/fake"
	kyvernolisters "github.com/kyverno/kyverno/pkg/client/listers/kyverno/v1"
	engineapi "github.com/kyverno/kyverno/pkg/engine/api"
	"github.com/kyverno/kyverno/pkg/engine/jmespath"
	"github.com/kyverno/kyverno/pkg/event"
	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission"
	clienttesting "k8s.io/client-go/testing"
	"k8s.io/client-go/tools/cache"
)

// afterwards runs a piece of the background controller's work, on a cluster that has let the request
// in and has seen no other such work. It returns the objects that are then new or changed.
func (c *cluster) afterwards(req *request, work func() verdict) (status verdict, written []map[string]any) {
	defer serving.Store(serving.Load())
	server := c.serveObjects(c.stock.seenBy(req, true), backgroundController)
	before := c.stock.seenBy(req, true).objects
	status = orUnknown(func() verdict {
		v := work()
		for key := range server.takenForAbsent {
			_ = needOutsideData("the cluster's " + key.kind.Kind)
		}
		return v
	})
	for i, key := range server.written {
		if !slices.Contains(server.written[:i], key) && !isUnchanged(before[key], server.objects[key]) {
			written = append(written, server.objects[key].Object)
		}
	}
	return status, written
}

// isUnchanged overlooks the label by which Kyverno marks the source of a clone.
func isUnchanged(before, after *unstructured.Unstructured) bool {
	if before == nil {
		return false
	}
	marked := before.DeepCopy()
	_ = unstructured.SetNestedField(marked.Object, "", "metadata", "labels", common.GenerateTypeCloneSourceLabel) // without labels it is no source
	return reflect.DeepEqual(before.Object, after.Object) || reflect.DeepEqual(marked.Object, after.Object)
}

// updateRequest is the work that Kyverno's webhook leaves for a rule.
func updateRequest(kind kyvernov2.RequestType, policyKey, rule string, req *request) *kyvernov2.UpdateRequest {
	object := req.subject()
	trigger := kyvernov1.ResourceSpec{APIVersion: object.GetAPIVersion(), Kind: object.GetKind(), Namespace: object.GetNamespace(), Name: object.GetName()}
	return &kyvernov2.UpdateRequest{Spec: kyvernov2.UpdateRequestSpec{
		Type:        kind,
		Policy:      policyKey,
		Rule:        rule,
		Resource:    trigger,
		RuleContext: []kyvernov2.RuleContext{{Rule: rule, Trigger: trigger}},
		Context: kyvernov2.UpdateRequestSpecContext{
			UserRequestInfo:      kyvernov2.RequestInfo{Roles: req.Roles, ClusterRoles: req.ClusterRoles, AdmissionUserInfo: req.UserInfo},
			AdmissionRequestInfo: kyvernov2.AdmissionRequestInfoObject{AdmissionRequest: &req.AdmissionRequest.AdmissionRequest, Operation: req.Operation},
		},
	}}
}

// progress hears how an update request ends, and what Kyverno's engines respond on the way.
type progress struct {
	common.StatusControlInterface
	failure   string
	responses []engineapi.RuleResponse
}

func (p *progress) Failed(_, message string, _ []kyvernov1.ResourceSpec) (*kyvernov2.UpdateRequest, error) {
	p.failure = message
	return nil, nil
}

func (*progress) Success(string, []kyvernov1.ResourceSpec) (*kyvernov2.UpdateRequest, error) {
	return nil, nil
}

func (p *progress) status(err error) verdict {
	switch {
	case err != nil:
		return verdict{failed, err.Error()}
	case p.failure != "":
		return verdict{failed, p.failure}
	}
	return gravest(p.responses)
}

type heardEngine struct {
	engineapi.Engine
	*progress
}

func (e heardEngine) Generate(ctx context.Context, input engineapi.PolicyContext) engineapi.EngineResponse {
	return e.hear(e.Engine.Generate(ctx, input))
}

func (e heardEngine) Mutate(ctx context.Context, input engineapi.PolicyContext) engineapi.EngineResponse {
	return e.hear(e.Engine.Mutate(ctx, input))
}

func (e heardEngine) hear(response engineapi.EngineResponse) engineapi.EngineResponse {
	e.responses = append(e.responses, response.PolicyResponse.Rules...)
	return response
}

// trigger hands one generate or mutate-existing rule to its controller.
func (c *cluster) trigger(p *policy, rule kyvernov1.Rule, req *request) verdict {
	only := holding(p.legacy(), rule).CreateDeepCopy()
	only.GetSpec().UseServerSideApply = p.legacy().GetSpec().UseServerSideApply
	held := cache.NewIndexer(cache.MetaNamespaceKeyFunc, nil)
	_ = held.Add(only) // it fails only for an object without metadata
	clusterPolicies := kyvernolisters.NewClusterPolicyLister(held)
	policies := kyvernolisters.NewPolicyLister(held)
	namespaces := c.kube.Core().V1().Namespaces().Lister()
	heard := &progress{}
	e := heardEngine{c.newEngine(req, c.config, c.exceptionsFor(rule, req)), heard}
	if rule.HasGenerate() {
		controller := generate.NewGenerateController(writer{c.client}, nil, heard, e, clusterPolicies, policies, nil, namespaces,
			c.config, event.NewFake(), logr.Discard(), jmespath.New(c.config))
		return heard.status(controller.ProcessUR(updateRequest(kyvernov2.Generate, p.key, rule.Name, req)))
	}
	controller := mutate.NewMutateExistingController(writer{c.client}, nil, heard, e, clusterPolicies, policies, namespaces,
		c.config, event.NewFake(), logr.Discard(), jmespath.New(c.config))
	return heard.status(controller.ProcessUR(updateRequest(kyvernov2.Mutate, p.key, rule.Name, req)))
}

type heardMutatingEngine struct {
	mpolengine.Engine
	*progress
}

func (e heardMutatingEngine) Evaluate(ctx context.Context, attr admission.Attributes, req admissionv1.AdmissionRequest, wanted mpolengine.Predicate) (mpolengine.EngineResponse, error) {
	response, err := e.Engine.Evaluate(ctx, attr, req, wanted)
	for _, variant := range response.Policies {
		e.responses = append(e.responses, variant.Rules...)
	}
	return response, err
}

// mutateTargets hands a MutatingPolicy to the background controller, if the request triggers it.
func (c *cluster) mutateTargets(p *policy, req *request) verdict {
	compiled, err := c.celOf(p, false).whole()
	if err != nil {
		return verdict{noResult, err.Error()}
	}
	heard := &progress{}
	e := heardMutatingEngine{c.mutatingEngine(compiled.mutating, matching.NewMatcher()), heard}
	if len(e.MatchedMutateExistingPolicies(context.Background(), celengine.RequestFromAdmission(c.libraries, req.AdmissionRequest.AdmissionRequest))) == 0 {
		return verdict{value: noResult}
	}
	client := &fakekyverno.Clientset{}
	client.AddReactor("get", "*", func(clienttesting.Action) (bool, runtime.Object, error) { return true, p.copy(), nil })
	processor := mpol.NewProcessor(c.client, client, e, c.mapper, c.libraries, heard, event.NewFake(), c.config)
	return heard.status(processor.Process(updateRequest(kyvernov2.CELMutate, p.key, "", req)))
}

// triggerGeneration does what comes before a GeneratingPolicy's engine. Its handler and its controller
// cannot: both go on in goroutines. Kyverno: pkg/webhooks/resource/gpol and pkg/background/gpol.
func (c *cluster) triggerGeneration(p *policy, req *request, generate func() verdict) verdict {
	listsDelete := func(rule registrationv1.NamedRuleWithOperations) bool {
		return slices.Contains(rule.Operations, registrationv1.Delete)
	}
	if req.Operation == admissionv1.Delete && !slices.ContainsFunc(p.generating().GetMatchConstraints().ResourceRules, listsDelete) {
		return verdict{value: noResult}
	}
	if _, err := common.GetTrigger(writer{c.client}, updateRequest(kyvernov2.CELGenerate, p.key, "", req).Spec, 0, logr.Discard()); err != nil {
		return verdict{failed, "failed to fetch trigger resource: " + err.Error()}
	}
	return generate()
}
