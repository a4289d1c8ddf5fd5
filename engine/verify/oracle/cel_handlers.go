package main

import (
	"context"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"github.com/julienschmidt/httprouter"
	"github.com/kyverno/kyverno/pkg/cel/matching"
	ivpolengine "github.com/kyverno/kyverno/pkg/cel/policies/ivpol/engine"
	mpolengine "github.com/kyverno/kyverno/pkg/cel/policies/mpol/engine"
	vpolengine "github.com/kyverno/kyverno/pkg/cel/policies/vpol/engine"
	"github.com/kyverno/kyverno/pkg/event"
	reporting "github.com/kyverno/kyverno/pkg/utils/report"
	"github.com/kyverno/kyverno/pkg/webhooks/handlers"
	"github.com/kyverno/kyverno/pkg/webhooks/resource/ivpol"
	"github.com/kyverno/kyverno/pkg/webhooks/resource/mpol"
	"github.com/kyverno/kyverno/pkg/webhooks/resource/vpol"
	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apiserver/pkg/admission"
)

// celHandler routes a webhook's path as Kyverno's server does. It returns nil for a GeneratingPolicy's,
// which only leaves work for the background. Operations, if there are any, are all that it is given.
func (c *cluster) celHandler(path string) (handle webhookHandler, operations []admissionv1.Operation) {
	const admissionReports = false
	held := c.heldAtAdmission()
	matcher := matching.NewMatcher()
	validating := vpol.New(vpolengine.NewEngine(held.validating(), c.namespaceNamed, matcher), c.libraries, nil, admissionReports, event.NewFake())
	mutating := mpol.New(c.libraries, c.mutatingEngine(held, matcher), nil, reporting.ReportingCfg, nil, c.backgroundUser(), event.NewFake())
	verifying := ivpol.New(c.verifyingEngine(held.verifying(), matcher), c.libraries, nil, admissionReports, event.NewFake())
	for prefix, handle := range map[string]webhookHandler{
		"/vpol/": validating.ValidateClustered, "/nvpol/": validating.ValidateNamespaced,
		"/mpol/": mutating.MutateClustered, "/nmpol/": mutating.MutateNamespaced,
		"/ivpol/validate/": verifying.ValidateClustered, "/nivpol/validate/": verifying.ValidateNamespaced,
		"/ivpol/mutate/": verifying.MutateClustered, "/nivpol/mutate/": verifying.MutateNamespaced,
	} {
		names, isRouted := strings.CutPrefix(path, prefix)
		if !isRouted {
			continue
		}
		if strings.HasSuffix(prefix, "/mutate/") {
			operations = mutatedOperations
		}
		return withPolicyNames(names, handle), operations
	}
	return nil, nil
}

func withPolicyNames(names string, handle webhookHandler) webhookHandler {
	return func(ctx context.Context, log logr.Logger, req handlers.AdmissionRequest, failurePolicy string, start time.Time) handlers.AdmissionResponse {
		ctx = context.WithValue(ctx, httprouter.ParamsKey, httprouter.Params{{Key: "policies", Value: "/" + names}})
		return handle(ctx, log, req, failurePolicy, start)
	}
}

// heldPolicies are compiled CEL policies, in the order of the text.
type heldPolicies []*compiledCEL

// heldAtAdmission leaves out a policy of which a variant does not compile, as Kyverno's reconcilers do.
func (c *cluster) heldAtAdmission() (held heldPolicies) {
	for _, p := range c.policies {
		if !p.isCEL() || p.isTriggered() || p.isHandedOver() || c.celOf(p, false).usesHTTP {
			continue
		}
		if compiled, err := c.celOf(p, false).whole(); err == nil {
			held = append(held, compiled)
		}
	}
	return held
}

func (held heldPolicies) validating() vpolengine.ProviderFunc {
	return func(ctx context.Context) (all []vpolengine.Policy, _ error) {
		for _, p := range held {
			if p.validating != nil {
				variants, _ := p.validating(ctx) // it only returns its list
				all = append(all, variants...)
			}
		}
		return all, nil
	}
}

func (held heldPolicies) verifying() ivpolengine.ProviderFunc {
	return func(ctx context.Context) (all []ivpolengine.Policy, _ error) {
		for _, p := range held {
			if p.verifying != nil {
				variants, _ := p.verifying(ctx) // it only returns its list
				all = append(all, variants...)
			}
		}
		return all, nil
	}
}

// Fetch gives the mutating policies.
func (held heldPolicies) Fetch(ctx context.Context, mutateExisting bool) (all []mpolengine.Policy) {
	for _, p := range held {
		if p.mutating != nil {
			all = append(all, p.mutating.Fetch(ctx, mutateExisting)...)
		}
	}
	return all
}

// MatchesMutateExisting is called on a goroutine that outlives the response, so it evaluates nothing.
func (heldPolicies) MatchesMutateExisting(context.Context, admission.Attributes, *admissionv1.AdmissionRequest, *corev1.Namespace) []string {
	return nil
}
