package main

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"

	kyvernov1 "github.com/kyverno/kyverno/api/kyverno/v1"
	"github.com/kyverno/kyverno/pkg/config"
)

// fate returns nil where the sequence shows that calling the webhooks would not tell it.
func (s *sequence) fate(req *request) *fate {
	if req.background || s.unsure || s.reachesUnrunBody() || !s.isLive && !s.isLikeOneCall() {
		return nil
	}
	f := s.send(req)
	s.addGenerated(f)
	return f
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

// callsCELMutationsInTextOrder is also false if a policy is run twice, by the Fail and the Ignore webhook of its group.
func (s *sequence) callsCELMutationsInTextOrder() bool {
	var places []int
	for _, p := range s.policies {
		if p.mutating() == nil || p.hasTargets() {
			continue
		}
		first := len(places)
		for place, h := range s.webhooks {
			if p.isServedAt(h.path) {
				places = append(places, place)
			}
		}
		if len(places) > first+1 {
			return false
		}
	}
	return slices.IsSorted(places)
}
