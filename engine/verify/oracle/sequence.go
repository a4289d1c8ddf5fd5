package main

import (
	"bytes"
	"encoding/json"
	"slices"

	policiesv1beta1 "github.com/kyverno/api/api/policies.kyverno.io/v1beta1"
	kyvernov1 "github.com/kyverno/kyverno/api/kyverno/v1"
	"github.com/kyverno/kyverno/pkg/config"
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
}

func (c *cluster) follow(req *request) *sequence {
	s := &sequence{cluster: c, judged: map[*policy]map[string]result{}}
	for _, p := range c.policies {
		s.judged[p] = map[string]result{}
		if p.isCELMutation() {
			s.judgeCEL(p, req)
		}
	}
	for _, p := range c.inRunningOrder() {
		s.seesNewImages = s.seesNewImages || req.patched != nil && mutatesByImages(p)
		req = s.mutate(p, req).afresh()
	}
	if req.patched != nil {
		req = req.with(req.patched)
	}
	for _, p := range c.policies {
		switch {
		case p.legacy() != nil:
			s.validate(p, req)
		case p.accepted != nil && !p.isCELMutation():
			s.judgeCEL(p, req)
		}
	}
	return s
}

// legacy is nil unless the policy is an accepted ClusterPolicy or Policy.
func (p *policy) legacy() kyvernov1.PolicyInterface {
	if p.accepted == nil {
		return nil
	}
	return p.accepted.AsKyvernoPolicy()
}

func (p *policy) isCELMutation() bool {
	if p.accepted == nil {
		return false
	}
	_, is := p.accepted.AsObject().(policiesv1beta1.MutatingPolicyLike)
	return is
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
	for _, rule := range p.rules {
		if rule.HasMutateStandard() {
			continue
		}
		isEnforced := !req.background && s.cached(p.legacy(), rule, req, policycache.ValidateEnforce)
		r := s.judge(p, rule, req, rule.HasValidate() && hasEnded[isEnforced])
		if r.Outcome == applies && rule.HasValidate() && !rule.HasVerifyManifests() {
			status, _ := s.runBodies(p.legacy(), []kyvernov1.Rule{rule}, req)
			s.setStatus(&r, status)
			hasEnded[isEnforced] = endsPolicy(p.legacy(), status)
		}
		if r.Outcome == failed && rule.HasValidateCEL() { // an error in celPreconditions is recorded as a violation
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
	r := result{Policy: p.key, Rule: rule.Name, Outcome: outcome.value, Delivery: delivery, reason: outcome.reason}
	if r.Outcome == applies {
		r.Body = kindOfBody(rule)
	}
	return r
}

func (s *sequence) judgeCEL(p *policy, req *request) {
	outcome, delivery := s.selectCEL(p, req)
	r := result{Policy: p.key, Outcome: outcome.value, Delivery: delivery, reason: outcome.reason}
	if r.Outcome == applies {
		r.Body = p.accepted.GetKind()
	}
	s.unsure = s.unsure || p.isCELMutation() && (r.Outcome == applies || r.Outcome == unknown)
	s.judged[p][""] = r
}

func (s *sequence) setStatus(r *result, status verdict) {
	switch {
	case s.unsure:
	case status.value == violated:
		r.Status = violated
		r.Message = status.reason
	case status.value == failed:
		r.Status = failed
		r.reason = status.reason
	default:
		r.Status = status.value
	}
}

func isReached(outcome string) bool {
	return !slices.Contains([]string{notMatched, excluded, notSent, filtered, notReached}, outcome)
}

// reachesUnrunBody reports whether a rule that the oracle does not run could have a say in the request's fate.
func (s *sequence) reachesUnrunBody() bool {
	for p, results := range s.judged {
		if p.legacy() == nil && slices.Contains([]string{applies, failed, unknown}, results[""].Outcome) {
			return true
		}
		if p.hasUnlistedRule() {
			return true
		}
		for _, rule := range p.rules {
			if isReached(results[rule.Name].Outcome) && (rule.HasVerifyImages() || rule.HasVerifyManifests()) {
				return true
			}
		}
	}
	return false
}

// hasUnlistedRule finds a written rule that autogen takes for one of its own, by its name. It has no
// result, although Kyverno runs it on a Pod.
func (p *policy) hasUnlistedRule() bool {
	return p.legacy() != nil && slices.ContainsFunc(p.writtenRules, func(name string) bool {
		return !slices.ContainsFunc(p.rules, func(rule kyvernov1.Rule) bool { return rule.Name == name })
	})
}

func mutatesByImages(p *policy) bool {
	return slices.ContainsFunc(p.rules, func(rule kyvernov1.Rule) bool {
		text, _ := json.Marshal(rule) // it came from JSON
		return rule.HasMutateStandard() && bytes.Contains(text, []byte("images."))
	})
}

// isLikeOneCall reports whether the row of mutations is what one call of one webhook would run.
func (s *sequence) isLikeOneCall() bool {
	paths := map[string]bool{}
	for p, results := range s.judged {
		for _, rule := range p.rules {
			if rule.HasMutateStandard() && results[rule.Name].Delivery == delivered {
				paths[webhookPath(config.MutatingWebhookServicePath, p.legacy())] = true
			}
		}
	}
	return len(paths) <= 1 && !s.seesNewImages
}

func (s *sequence) results() []result {
	var all []result
	for _, p := range s.policies {
		switch {
		case p.accepted == nil:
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
