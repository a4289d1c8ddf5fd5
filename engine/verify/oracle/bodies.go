package main

import (
	"slices"

	kyvernov1 "github.com/kyverno/kyverno/api/kyverno/v1"
	engineapi "github.com/kyverno/kyverno/pkg/engine/api"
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
		return gravest(slices.DeleteFunc(response.PolicyResponse.Rules, func(r engineapi.RuleResponse) bool { return r.Name() != last.Name }))
	})
	return status, patched
}

// gravest makes one status of the responses for a rule's images, targets or autogen variants.
func gravest(responses []engineapi.RuleResponse) verdict {
	for _, status := range []engineapi.RuleStatus{engineapi.RuleStatusError, engineapi.RuleStatusFail, engineapi.RuleStatusPass, engineapi.RuleStatusSkip} {
		for _, r := range responses {
			if r.Status() == status {
				return verdict{string(status), r.Message()}
			}
		}
	}
	return verdict{value: noResult}
}

// isNeverRun is true of the bodies that whymatch does not judge.
func isNeverRun(rule kyvernov1.Rule) bool {
	return rule.HasVerifyManifests()
}

func endsPolicy(p kyvernov1.PolicyInterface, status verdict) bool {
	return p.GetSpec().GetApplyRules() == kyvernov1.ApplyOne && (status.value == passed || status.value == violated)
}
