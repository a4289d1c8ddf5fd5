package main

import (
	"slices"

	kyvernov1 "github.com/kyverno/kyverno/api/kyverno/v1"
	"github.com/kyverno/kyverno/pkg/policycache"
)

// sequence judges each rule on the object as it arrives there, with the mutations in one row as in
// Kyverno's CLI. Kyverno's handlers cannot do that for us: they stop at a denial, and say nothing of
// a rule that does not match.
type sequence struct {
	*cluster
	judged map[*policy]map[string]result
	// unsure is set once a mutation may have changed the object in a way that is not known here.
	unsure bool
	// seesNewImages is set if a mutation reads the images after another policy has run. A webhook would give it the old ones.
	seesNewImages bool
	// final is the request after all mutations.
	final *request
	// written is what the background controller makes of that, unless writesUnknown is set.
	written       []map[string]any
	writesUnknown bool
}

// follow takes the mutating webhooks by name: those of MutatingPolicy, the classic ones, and those of NamespacedMutatingPolicy.
func (c *cluster) follow(req *request) *sequence {
	s := &sequence{cluster: c, judged: map[*policy]map[string]result{}}
	for _, p := range c.policies {
		s.judged[p] = map[string]result{}
	}
	req = s.mutateByCEL("MutatingPolicy", req)
	for _, p := range c.inRunningOrder() {
		s.seesNewImages = s.seesNewImages || req.patched != nil && mutatesByImages(p)
		req = s.mutate(p, req).afresh()
	}
	req = s.mutateByCEL("NamespacedMutatingPolicy", req.settled())
	s.final = req
	for _, p := range c.policies {
		switch {
		case p.native != nil && p.accepted == nil:
			s.judged[p][""] = s.judgeNative(p, req)
		case p.legacy() != nil:
			s.validate(p, req)
		case p.isCEL() && (p.mutating() == nil || p.hasTargets()):
			s.judgeCEL(p, req)
		case p.isCEL():
			s.mutateExisting(p, req)
		}
	}
	return s
}

// inRunningOrder is the order of the text, which stands in for Kyverno's arbitrary one. Kyverno
// does run a namespace's own policies last.
func (c *cluster) inRunningOrder() []*policy {
	var clusterWide, namespaced []*policy
	for _, p := range c.policies {
		switch {
		case p.legacy() == nil:
		case p.legacy().IsNamespaced():
			namespaced = append(namespaced, p)
		default:
			clusterWide = append(clusterWide, p)
		}
	}
	return append(clusterWide, namespaced...)
}

// mutate judges a policy's mutate rules, and returns the request as the next policy gets it.
func (s *sequence) mutate(p *policy, req *request) *request {
	var ran []kyvernov1.Rule
	var hasEnded, isBroken bool
	next := req
	for _, rule := range p.rules {
		if !rule.HasMutateStandard() {
			continue
		}
		r := s.judge(p, rule, next, hasEnded)
		if r.Outcome == applies {
			ran = append(ran, rule)
			status, patched := s.runBodies(p.legacy(), ran, req)
			s.setStatus(&r, status)
			hasEnded = endsPolicy(p.legacy(), status)
			isBroken = isBroken || status.value == failed || status.value == violated
			// A body that fails to evaluate leaves Kyverno's engine with no object at all.
			if patched.Object != nil {
				next = req.seeing(patched)
			}
		}
		isBroken = isBroken || r.Outcome == failed
		s.unsure = s.unsure || r.Outcome == unknown || r.Status == unknown
		s.judged[p][rule.Name] = r
	}
	if isBroken {
		return req
	}
	return next
}

// validate judges the remaining rules. Kyverno runs the Enforce rules and the Audit rules as two policies.
func (s *sequence) validate(p *policy, req *request) {
	hasEnded := map[bool]bool{}
	// Of the rules for the background controller, filterRules in pkg/engine/background.go takes only the first.
	hasTriggered := false
	for _, rule := range p.rules {
		if rule.HasMutateStandard() {
			continue
		}
		isEnforced := !req.background && s.cached(p.legacy(), rule, req, policycache.ValidateEnforce)
		r := s.judge(p, rule, req, rule.HasValidate() && hasEnded[isEnforced] || runsInBackgroundController(rule) && hasTriggered)
		switch {
		case r.Outcome == applies && runsInBackgroundController(rule):
			status, written := s.afterwards(req, func() verdict { return s.trigger(p, rule, req) })
			s.setStatus(&r, status)
			s.addWritten(status, written)
			hasTriggered = p.legacy().GetSpec().GetApplyRules() == kyvernov1.ApplyOne
		case r.Outcome == unknown && runsInBackgroundController(rule):
			s.writesUnknown = true
		case r.Outcome == applies && !isNeverRun(rule):
			status, _ := s.runBodies(p.legacy(), []kyvernov1.Rule{rule}, req)
			s.setStatus(&r, status)
			hasEnded[isEnforced] = hasEnded[isEnforced] || rule.HasValidate() && endsPolicy(p.legacy(), status)
		case r.Outcome == failed && rule.HasValidateCEL(): // an error in celPreconditions is recorded as a violation
			status, _ := s.runBodies(p.legacy(), []kyvernov1.Rule{rule}, req)
			hasEnded[isEnforced] = endsPolicy(p.legacy(), status)
		}
		s.judged[p][rule.Name] = r
	}
}

func (s *sequence) judge(p *policy, rule kyvernov1.Rule, req *request, hasEnded bool) result {
	outcome, delivery := s.selectRule(p.legacy(), rule, req)
	if hasEnded && isReached(outcome.value) {
		outcome = verdict{value: notReached}
	}
	return result{Policy: p.key, Rule: rule.Name, Outcome: outcome.value, Delivery: delivery, reason: outcome.reason}
}

func (s *sequence) addWritten(status verdict, written []map[string]any) {
	s.written = append(s.written, written...)
	s.writesUnknown = s.writesUnknown || status.value == unknown || status.value == ""
}

func (s *sequence) setStatus(r *result, status verdict) {
	switch {
	case s.unsure:
	case status.value == violated:
		r.Status = violated
		r.Message = status.reason
	case status.value == failed, status.value == unknown:
		r.Status = status.value
		r.reason = status.reason
	default:
		r.Status = status.value
	}
}

func isReached(outcome string) bool {
	return !slices.Contains([]string{notMatched, excluded, notSent, filtered, notReached}, outcome)
}

func (s *sequence) results() []result {
	var all []result
	for _, p := range s.policies {
		switch {
		case p.accepted == nil && p.native == nil:
			for _, rule := range p.writtenRules {
				all = append(all, result{Policy: p.key, Rule: rule, Outcome: invalidPolicy})
			}
		case p.legacy() == nil:
			all = append(all, s.judged[p][""])
		default:
			for _, rule := range p.rules {
				all = append(all, s.judged[p][rule.Name])
			}
		}
	}
	return all
}
