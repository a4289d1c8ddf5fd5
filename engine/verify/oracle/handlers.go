package main

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/go-logr/logr"
	kyvernov1 "github.com/kyverno/kyverno/api/kyverno/v1"
	fakekyverno "github.com/kyverno/kyverno/pkg/client/clientset/versioned/fake"
	kyvernoinformers "github.com/kyverno/kyverno/pkg/client/informers/externalversions"
	"github.com/kyverno/kyverno/pkg/config"
	engineapi "github.com/kyverno/kyverno/pkg/engine/api"
	"github.com/kyverno/kyverno/pkg/engine/jmespath"
	"github.com/kyverno/kyverno/pkg/event"
	"github.com/kyverno/kyverno/pkg/policycache"
	"github.com/kyverno/kyverno/pkg/webhooks/handlers"
	"github.com/kyverno/kyverno/pkg/webhooks/resource"
	"github.com/kyverno/kyverno/pkg/webhooks/updaterequest"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/cache"
)

type webhookHandler = func(context.Context, logr.Logger, handlers.AdmissionRequest, string, time.Time) handlers.AdmissionResponse

type resourceHandlers struct{ Mutate, Validate webhookHandler }

// resourceHandlers are Kyverno's own, without the work that they leave to the background.
func (c *cluster) resourceHandlers(req *request) resourceHandlers {
	const admissionReports, auditWorkers, auditCapacity = false, 1, 1
	client := &fakekyverno.Clientset{}
	informers := kyvernoinformers.NewSharedInformerFactory(client, 0).Kyverno().V1()
	for _, p := range c.inRunningOrder() {
		informer := informers.ClusterPolicies().Informer()
		if p.legacy().IsNamespaced() {
			informer = informers.Policies().Informer()
		}
		_ = informer.GetStore().Add(p.legacy()) // it fails only for an object without metadata
	}
	e := &answeringEngine{Engine: c.newEngine(req, c.config, c.exceptionsFor(kyvernov1.Rule{}, req)), isLive: c.isLive}
	h := resource.NewHandlers(e, c.client, client, c.config, nil, orderedCache{c.cache, c.inRunningOrder()},
		c.kube.Core().V1().Namespaces().Lister(), nil, informers.ClusterPolicies(), informers.Policies(),
		updaterequest.NewFake(), event.NewFake(), admissionReports, c.backgroundUser(), reportsUser,
		jmespath.New(c.config), auditWorkers, auditCapacity)
	return resourceHandlers{h.Mutate, h.Validate}
}

// serve routes a request as Kyverno's server does. It fails if Kyverno panics or needs outside data.
func serve(path string, handle webhookHandler, req *request) (response handlers.AdmissionResponse, err error) {
	shared, policy, _ := strings.Cut(path, config.FineGrainedWebhookPath)
	failurePolicy := shared[strings.LastIndex(shared, "/")+1:]
	input := req.AdmissionRequest
	input.URLParams = policy
	v := orUnknown(func() verdict {
		response = handle(context.Background(), logr.Discard(), input, failurePolicy, time.Now())
		return verdict{value: delivered}
	})
	if v.value != delivered {
		return response, errors.New(v.reason)
	}
	return response, nil
}

// orderedCache gives the policies that decide a response, in a steady order.
type orderedCache struct {
	policycache.Cache
	order []*policy
}

func (o orderedCache) GetPolicies(t policycache.PolicyType, resource schema.GroupVersionResource, subresource string, namespace *corev1.Namespace) []kyvernov1.PolicyInterface {
	if t == policycache.ValidateAudit {
		return nil
	}
	place := func(found kyvernov1.PolicyInterface) int {
		return slices.IndexFunc(o.order, func(p *policy) bool { return p.key == cache.MetaObjectToName(found).String() })
	}
	policies := o.Cache.GetPolicies(t, resource, subresource, namespace)
	slices.SortStableFunc(policies, func(a, b kyvernov1.PolicyInterface) int { return place(a) - place(b) })
	return policies
}

// answeringEngine runs only what a response waits for.
type answeringEngine struct {
	engineapi.Engine
	isLive bool
	// hasRemains is set once a failed policy has left an object for the next that whymatch does not follow.
	hasRemains bool
}

// Mutate gives up on a policy that is handed changes which have been dropped. Kyverno's CLI does not
// hand on a lost object either.
func (e *answeringEngine) Mutate(ctx context.Context, input engineapi.PolicyContext) engineapi.EngineResponse {
	if e.hasRemains {
		_ = needOutsideData("the remains of a failed policy")
	}
	response := e.Engine.Mutate(ctx, input)
	if response.PatchedResource.Object == nil {
		e.hasRemains = !response.IsSuccessful() && !e.isLive
	} else {
		e.hasRemains = !response.IsSuccessful() && len(response.GetPatches()) > 0
	}
	return response
}

func (*answeringEngine) ApplyBackgroundChecks(_ context.Context, input engineapi.PolicyContext) engineapi.EngineResponse {
	return engineapi.NewEngineResponseFromPolicyContext(input)
}

// Validate is called on a goroutine of Kyverno's, where a panic would end the oracle.
func (e *answeringEngine) Validate(ctx context.Context, input engineapi.PolicyContext) (response engineapi.EngineResponse) {
	if err := guard(func() { response = e.Engine.Validate(ctx, input) }); err != nil {
		_ = needOutsideData("a Kyverno that does not panic")
	}
	return response
}
