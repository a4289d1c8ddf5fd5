package main

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/kyverno/kyverno/pkg/config"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/utils/ptr"
)

// fate is what becomes of a request.
type fate struct {
	Decision string         `json:"decision"`
	Warnings int            `json:"warnings"`
	Object   map[string]any `json:"object,omitempty"`
	// Message is set if only one webhook denies. Of several, the quickest is heard.
	Message string `json:"message,omitempty"`
	// Generated is nil if it is not known.
	Generated []map[string]any `json:"generated,omitzero"`
}

// calls stands in for the API server: it calls Kyverno's handlers, one webhook after another.
type calls struct {
	*cluster
	req       *request
	warnings  warningSet
	denials   []string
	isMutated bool // the mutating webhooks have let the request through
	isUnknown bool // a handler has panicked or asked for outside data
}

// warningSet passes on each text once, as the API server does.
type warningSet map[string]bool

func (w warningSet) AddWarning(_, text string) { w[text] = true }

// send returns nil if the request's fate cannot be told.
func (c *cluster) send(req *request) *fate {
	k := &calls{cluster: c, req: req, warnings: warningSet{}}
	k.mutate()
	k.validate()
	return k.fate()
}

func (k *calls) isUndecided() bool { return len(k.denials) == 0 && !k.isUnknown }

func (h hook) isOf(service string) bool { return strings.HasPrefix(h.path, service+"/") }

func (h hook) isMutating() bool {
	_, is := h.GetMutatingWebhook()
	return is
}

func (h hook) isReinvoked() bool {
	mutating, _ := h.GetMutatingWebhook()
	return ptr.Deref(mutating.ReinvocationPolicy, "") == registrationv1.IfNeededReinvocationPolicy
}

// mutate goes round twice. The second time it calls only the webhooks after which another has changed the object.
func (k *calls) mutate() {
	isDue := map[string]bool{}
	var sinceLastChange []string
	for _, isAgain := range []bool{false, true} {
		for _, h := range k.webhooks {
			if !h.isMutating() || !k.isUndecided() || isAgain && !(k.isLive && isDue[h.GetName()]) || !k.selects(h) {
				continue
			}
			if k.apply(k.call(h)) {
				for _, name := range sinceLastChange {
					isDue[name] = true
				}
				sinceLastChange = nil
			}
			if h.isReinvoked() {
				sinceLastChange = append(sinceLastChange, h.GetName())
			}
		}
	}
	k.isMutated = k.isUndecided()
}

// validate calls no webhook for a request that a native policy has denied.
func (k *calls) validate() {
	if k.isUndecided() && !isExemptFromNative(k.req) {
		k.isUnknown = orUnknown(k.runNativePolicies).value != applies
	}
	if !k.isUndecided() {
		return
	}
	for _, h := range k.webhooks {
		if !h.isMutating() && k.selects(h) {
			k.call(h)
		}
	}
}

// runNativePolicies takes each binding alone, because their order is arbitrary and only the first denial is heard.
func (k *calls) runNativePolicies() verdict {
	for _, p := range k.policies {
		if p.native == nil {
			continue
		}
		for _, binding := range k.bindingsOf(p.native) {
			if denial := k.dispatch(p.native.Policy, p.native.whole(), binding, k.req, k.warnings); denial != nil {
				k.denials = append(k.denials, denial.Error())
			}
		}
	}
	return verdict{value: applies}
}

// selects reports whether the webhook is called. A match condition that fails to evaluate denies the request.
func (k *calls) selects(h hook) bool {
	decision := k.wouldCall(k.req, func(other hook) bool { return other.path == h.path && other.GetName() == h.GetName() })
	if decision.err != nil {
		k.denials = append(k.denials, decision.err.Error())
	}
	return decision.made
}

// handlerOf also returns the operations that the handler is given, if those are not all.
func (k *calls) handlerOf(h hook) (webhookHandler, []admissionv1.Operation) {
	switch {
	case h.isOf(config.MutatingWebhookServicePath):
		return k.resourceHandlers(k.req).Mutate, mutatedOperations
	case h.isOf(config.ValidatingWebhookServicePath):
		return k.resourceHandlers(k.req).Validate, nil
	}
	return k.celHandler(h.path)
}

// call returns the webhook's patch, if it has one.
func (k *calls) call(h hook) []byte {
	handle, operations := k.handlerOf(h)
	if handle == nil || !k.passesFilters(k.req, operations...) {
		return nil
	}
	response, err := serve(h.path, handle, k.req)
	if err != nil {
		k.isUnknown = true
		return nil
	}
	for _, warning := range response.Warnings {
		k.warnings[warning] = true
	}
	if !response.Allowed {
		k.denials = append(k.denials, fmt.Sprintf("admission webhook %q denied the request: %s", h.GetName(), response.Result.Message))
	}
	return response.Patch
}

// apply reports whether the patch changes the object. One that does not fit fails the request, whatever the failurePolicy.
func (k *calls) apply(patch []byte) bool {
	if len(patch) == 0 {
		return false
	}
	object, err := patchedObject(k.req.Object.Raw, patch)
	if err != nil {
		k.denials = append(k.denials, "Internal error occurred: "+err.Error())
		return false
	}
	isChanged := !reflect.DeepEqual(object.Object, k.req.object.Object)
	k.req = k.req.with(object)
	return isChanged
}

func patchedObject(raw, patch []byte) (*unstructured.Unstructured, error) {
	operations, err := jsonpatch.DecodePatch(patch)
	if err != nil {
		return nil, err
	}
	raw, err = operations.Apply(raw)
	if err != nil {
		return nil, err
	}
	object := &unstructured.Unstructured{}
	return object, kjson.Unmarshal(raw, &object.Object)
}

func (k *calls) fate() *fate {
	if k.isUnknown {
		return nil
	}
	f := &fate{Decision: allowed, Warnings: len(k.warnings)}
	if k.isMutated && k.req.object != nil {
		f.Object = k.req.object.Object
	}
	if len(k.denials) > 0 {
		f.Decision = denied
	}
	if len(k.denials) == 1 {
		f.Message = k.denials[0]
	}
	return f
}
