package main

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func (s *sequence) mutateByCEL(kind string, req *request) *request {
	for _, p := range s.policies {
		if !p.isCEL() || p.accepted.GetKind() != kind || p.hasTargets() {
			continue
		}
		if patched := s.judgeCEL(p, req); patched != nil && req.object != nil && !req.background {
			req = req.seeing(*patched)
		}
		r := s.judged[p][""]
		s.unsure = s.unsure || r.Outcome == unknown || r.Outcome == applies && (r.Status == unknown || r.Status == "")
	}
	return req.settled()
}

// judgeCEL returns the object that a mutation leaves, or nil.
func (s *sequence) judgeCEL(p *policy, req *request) *unstructured.Unstructured {
	j := s.judgeCELPolicy(p, req)
	r := result{Policy: p.key, Outcome: j.outcome.value, Delivery: j.delivery, reason: j.outcome.reason}
	if r.Outcome == applies {
		s.setStatus(&r, j.status)
	}
	if p.isTriggered() && (r.Outcome == applies || r.Outcome == unknown) {
		s.addWritten(j.status, j.written)
	}
	s.judged[p][""] = r
	return j.patched
}

// mutateExisting is for a MutatingPolicy without targets: it changes the cluster's objects that it selects itself.
func (s *sequence) mutateExisting(p *policy, req *request) {
	r := s.judged[p][""]
	switch {
	case !p.mutating().GetSpec().MutateExistingEnabled() || r.Delivery != delivered || req.background || *req.DryRun:
	case s.celOf(p, false).usesHTTP:
		s.writesUnknown = true
	default:
		s.addWritten(s.afterwards(req, func() verdict { return s.mutateTargets(p, req) }))
	}
}
