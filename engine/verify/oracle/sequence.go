package main

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"

	kyvernov1 "github.com/kyverno/kyverno/api/kyverno/v1"
	"github.com/kyverno/kyverno/pkg/config"
	"github.com/kyverno/kyverno/pkg/policycache"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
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
		switch {
		case r.Outcome == applies && runsInBackgroundController(rule):
			status, written := s.afterwards(req, func() verdict { return s.trigger(p, rule, req) })
			s.setStatus(&r, status)
			s.addWritten(status, written)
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
	r := result{Policy: p.key, Rule: rule.Name, Outcome: outcome.value, Delivery: delivery, reason: outcome.reason}
	if r.Outcome == applies {
		r.Body = kindOfBody(rule)
	}
	return r
}

// judgeCEL returns the object that a mutation leaves, or nil.
func (s *sequence) judgeCEL(p *policy, req *request) *unstructured.Unstructured {
	j := s.judgeCELPolicy(p, req)
	r := result{Policy: p.key, Outcome: j.outcome.value, Delivery: j.delivery, reason: j.outcome.reason}
	if r.Outcome == applies {
		r.Body = p.accepted.GetKind()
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

func (s *sequence) addWritten(status verdict, written []map[string]any) {
	s.written = append(s.written, written...)
	s.writesUnknown = s.writesUnknown || status.value == unknown || status.value == ""
}

// addGenerated tells what is written afterwards, if the webhooks have left the object that the sequence has.
func (s *sequence) addGenerated(f *fate) {
	switch {
	case f == nil:
	case f.Decision == denied:
		f.Generated = []map[string]any{}
	case !s.writesUnknown && (s.final.object == nil || reflect.DeepEqual(f.Object, s.final.object.Object)):
		f.Generated = append([]map[string]any{}, s.written...)
	}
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
		if p.isCEL() && !p.isTriggered() && s.celOf(p, false).usesHTTP && isReached(results[""].Outcome) {
			return true
		}
		if p.hasUnlistedRule() {
			return true
		}
		for _, rule := range p.rules {
			if isReached(results[rule.Name].Outcome) && isNeverRun(rule) {
				return true
			}
		}
	}
	return false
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
	return len(paths) <= 1 && !s.seesNewImages && s.callsCELMutationsInTextOrder()
}

func (s *sequence) callsCELMutationsInTextOrder() bool {
	var places []int
	for _, p := range s.policies {
		if p.mutating() != nil && !p.hasTargets() {
			places = append(places, slices.IndexFunc(s.webhooks, func(h hook) bool { return p.isServedAt(h.path) }))
		}
	}
	return slices.IsSorted(places)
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
