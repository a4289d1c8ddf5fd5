package main

import (
	kyvernov1 "github.com/kyverno/kyverno/api/kyverno/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// runBodies runs rules as they are written. It gives the status of the last, and the object that they leave.
func (c *cluster) runBodies(p kyvernov1.PolicyInterface, rules []kyvernov1.Rule, req *request) (status verdict, patched unstructured.Unstructured) {
	last := rules[len(rules)-1]
	only := holding(p, rules...).CreateDeepCopy()
	only.GetSpec().ValidationFailureAction = p.GetSpec().ValidationFailureAction
	status = orUnknown(func() verdict {
		response, err := c.respond(only, req, withoutFilters{c.config}, c.exceptionsFor(last, req))
		if err != nil {
			return verdict{failed, err.Error()}
		}
		patched = response.PatchedResource
		for _, r := range response.PolicyResponse.Rules {
			if r.Name() == last.Name {
				return verdict{string(r.Status()), r.Message()}
			}
		}
		return verdict{value: noResult}
	})
	return status, patched
}

func endsPolicy(p kyvernov1.PolicyInterface, status verdict) bool {
	return p.GetSpec().GetApplyRules() == kyvernov1.ApplyOne && (status.value == passed || status.value == violated)
}

func kindOfBody(rule kyvernov1.Rule) string {
	switch {
	case rule.HasGenerate():
		return "generate"
	case rule.HasMutateExisting():
		return "mutate-existing"
	case rule.HasMutate():
		return "mutate"
	case rule.HasVerifyImages():
		return "verifyImages"
	case rule.HasVerifyManifests():
		return "manifests"
	case rule.HasValidatePodSecurity():
		return "podSecurity"
	case rule.HasValidateCEL():
		return "cel"
	}
	return "validate"
}
