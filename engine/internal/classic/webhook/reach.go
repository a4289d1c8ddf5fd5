package webhook

import (
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// Reach is one request's way through these webhooks to their rules.
type Reach struct {
	route   *delivery.Route
	request *request.Request
	// validating holds what anyValidating has found.
	validating map[*Webhooks]*report.Step
}

// NewReach prepares to ask about each rule.
func NewReach(route *delivery.Route, r *request.Request) *Reach {
	return &Reach{route: route, request: r, validating: map[*Webhooks]*report.Step{}}
}

// Sent says whether the API server calls a webhook that runs the rule.
func (reach *Reach) Sent(w *Webhooks, d *Demand, rule *policy.Rule) *report.Step {
	p, r := d.Policy, reach.request
	if !p.Admission() {
		return &report.Step{Kind: report.StepAdmission, Verdict: report.No, Want: report.Value{Text: "false", At: p.Spec.Get("admission").FieldRange()},
			Text: "the policy has `admission: false`, so no request is sent for it"}
	}
	own := reach.route.Call(w.HookOf(p, rule.IsMutating()))
	if rule.Type() != policy.Validate || p.MatchConditions().Len() > 0 {
		return own
	}
	// Audit rules are run by whichever validating webhook is called.
	other := reach.anyValidating(w)
	if other == nil || other.Verdict == own.Verdict || p.Namespace != "" && p.Namespace != r.Namespace.Str() ||
		!d.indexes(rule, r.Resource) || !d.regenerates(rule, r) || ActionOf(p, rule, r).Enforce {
		return own
	}
	return other
}

// anyValidating returns the call of a validating webhook that weighs most, or nil if none is made.
func (reach *Reach) anyValidating(w *Webhooks) *report.Step {
	found, known := reach.validating[w]
	if known {
		return found
	}
	weight := 0
	for _, hook := range w.hooks {
		if hook.Mutating {
			continue
		}
		if call := reach.route.Call(hook); delivery.Weight(call) > weight {
			found = call
			weight = delivery.Weight(call)
		}
	}
	reach.validating[w] = found
	return found
}

// Filters says whether a request that is sent gets through Kyverno's filters to a rule.
func (reach *Reach) Filters(rule *policy.Rule) *report.Step {
	filters := reach.route.EngineFilters()
	r := reach.request
	if rule.IsMutating() && r.Is(kube.Delete) {
		return delivery.And(filters, report.Step{Kind: report.StepHandler, Verdict: report.No, Reads: report.FactOperation, Got: r.Operation.Located(kube.Delete),
			Want: report.Value{At: rule.Node.Nearest(string(rule.Type())).HeadRange()}, Text: "Kyverno drops a `DELETE` before its " + string(rule.Type()) + " rules, whatever they list"})
	}
	return filters
}

// Withheld lists why Kyverno's handlers keep a delivered request from a rule that selects it.
func (reach *Reach) Withheld(d *Demand, rule *policy.Rule) (reasons []report.Step) {
	r := reach.request
	if d.Policy.MatchConditions().Len() == 0 && !d.indexes(rule, r.Resource) {
		reasons = append(reasons, report.Step{Kind: report.StepHandler, Verdict: report.No, Want: report.Value{At: rule.Match.Node.HeadRange()}, Got: r.KindNode().Located(r.Resource.Title()),
			Text: "Kyverno looks policies up by resource, and none of this one's kinds resolves to " + report.Code(r.Resource.Path())})
	}
	if d.Policy.MatchConditions().Len() == 0 && !d.regenerates(rule, r) {
		reasons = append(reasons, report.Step{Kind: report.StepHandler, Verdict: report.No, Want: report.Value{At: rule.Match.Node.HeadRange()},
			Text: "for validation Kyverno runs autogen again on the validate rules alone, and none of them has the bare spelling `Pod` that starts it"})
	}
	if rule.IsTriggered() {
		reasons = append(reasons, reach.route.NotTriggered("a "+string(rule.Type())+" rule", true, rule.Node.Get("skipBackgroundRequests"))...)
	}
	return reasons
}

// Scanned says whether a background scan runs a rule.
func (reach *Reach) Scanned(p *policy.Policy, rule *policy.Rule) *report.Step {
	switch {
	case !p.Background():
		return delivery.NotScanned(p.Spec.Get("background"), "the policy has `background: false`, so scans leave it out")
	case rule.Type() != policy.Validate && rule.Type() != policy.VerifyImages:
		return delivery.NotScanned(rule.Node, "scans run only validate and verifyImages rules, and this is a "+string(rule.Type())+" rule")
	}
	return reach.route.ScanCovers(p)
}
