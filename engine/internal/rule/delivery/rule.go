package delivery

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// Sent says whether the API server calls a webhook that runs the rule.
func (route *Route) Sent(w *Webhooks, d *Demand, rule *policy.Rule) *report.Step {
	p, r := d.Policy, route.request
	if !p.Admission() {
		return &report.Step{Kind: StepAdmission, Verdict: report.No, Want: report.Value{Text: "false", At: p.Spec.Get("admission").FieldRange()},
			Text: "the policy has `admission: false`, so no request is sent for it"}
	}
	own := route.Call(w.hookOf(p, rule.IsMutating()))
	if rule.Type() != policy.Validate || p.MatchConditions().Len() > 0 {
		return own
	}
	// Audit rules are run by whichever validating webhook is called.
	other := route.anyValidating(w)
	if other == nil || other.Verdict == own.Verdict || p.Namespace != "" && p.Namespace != r.Namespace.Str() ||
		!d.indexes(rule, r.Resource) || !d.regenerates(rule, r) || ActionOf(p, rule, r).Enforce {
		return own
	}
	return other
}

// weight orders the calls of webhooks: one that refuses the request decides, then one that may.
var weight = []report.Verdict{report.Yes, report.Unknown, report.Failed}

// anyValidating returns the call of a validating webhook that weighs most, or nil if none is made.
func (route *Route) anyValidating(w *Webhooks) *report.Step {
	found, known := route.validating[w]
	for i := 0; !known && i < len(w.hooks); i++ {
		if w.hooks[i].Mutating {
			continue
		}
		call := route.Call(w.hooks[i])
		if call.Verdict != report.No && (found == nil || slices.Index(weight, call.Verdict) > slices.Index(weight, found.Verdict)) {
			found = call
		}
	}
	route.validating[w] = found
	return found
}

// Reaches says whether a request that is sent gets through Kyverno's filters to a rule.
func (route *Route) Reaches(rule *policy.Rule) *report.Step {
	filters, r := route.engineFilters(), route.request
	if rule.IsMutating() && r.Is(kube.Delete) {
		return And(filters, report.Step{Kind: StepHandler, Verdict: report.No, Reads: report.FactOperation, Got: r.Operation.Located(kube.Delete),
			Want: report.Value{At: rule.Node.Nearest(string(rule.Type())).HeadRange()}, Text: "Kyverno drops a `DELETE` before its " + string(rule.Type()) + " rules, whatever they list"})
	}
	return filters
}

// And returns the step of Filters with more checks.
func And(filters *report.Step, more ...report.Step) *report.Step {
	if len(more) == 0 {
		return filters
	}
	step := report.All(filters.Kind, filters.Text, report.Range{}, slices.Concat(filters.Children, more)...)
	return &step
}

// Withheld lists why Kyverno's handlers keep a delivered request from a rule that selects it.
func (route *Route) Withheld(d *Demand, rule *policy.Rule) (reasons []report.Step) {
	r := route.request
	if d.Policy.MatchConditions().Len() == 0 && !d.indexes(rule, r.Resource) {
		reasons = append(reasons, report.Step{Kind: StepHandler, Verdict: report.No, Want: report.Value{At: rule.Match.Node.HeadRange()}, Got: r.KindNode().Located(r.Resource.Title()),
			Text: "Kyverno looks policies up by resource, and none of this one's kinds resolves to " + report.Code(r.Resource.Path())})
	}
	if d.Policy.MatchConditions().Len() == 0 && !d.regenerates(rule, r) {
		reasons = append(reasons, report.Step{Kind: StepHandler, Verdict: report.No, Want: report.Value{At: rule.Match.Node.HeadRange()},
			Text: "for validation Kyverno runs autogen again on the validate rules alone, and none of them has the bare spelling `Pod` that starts it"})
	}
	if rule.IsTriggered() {
		reasons = append(reasons, route.NotTriggered("a "+string(rule.Type())+" rule", true, rule.Node.Get("skipBackgroundRequests"))...)
	}
	return reasons
}

// NotTriggered lists why a request does not start work in the background controller: it is a dry
// run, there is no such controller, or it comes from that controller while skipBackgroundRequests
// is not false. Only the last counts for a rule that is not triggered, but runs at admission.
func (route *Route) NotTriggered(what string, isTriggered bool, skipBackgroundRequests *yamlnode.Node) (reasons []report.Step) {
	r := route.request
	if isTriggered && r.DryRun {
		reasons = append(reasons, report.Step{Kind: StepHandler, Verdict: report.No, Got: r.Written("dryRun").Located("true"), Text: "a dry run does not trigger " + what})
	}
	if off := route.cluster.Settings.SwitchedOff(cluster.Background); off != nil && isTriggered {
		reasons = append(reasons, report.Step{Kind: StepSetting, Verdict: report.No, Want: off.Located("false"),
			Text: "your Helm values leave the background controller out, so nothing runs " + what})
	}
	if user := route.cluster.Settings.BackgroundUser; r.Username.Str() == user && skipBackgroundRequests.BoolOr(true) {
		reasons = append(reasons, report.Step{Kind: StepHandler, Verdict: report.No, Want: skipBackgroundRequests.Located("true"), Got: r.Username.Located(user),
			Text: "Kyverno's own background controller does not trigger " + what + " unless it has `skipBackgroundRequests: false`"})
	}
	return reasons
}

// Of reads the delivery from its two steps. An unknown is left for the outcome to report.
func Of(sent, filters *report.Step) report.Delivery {
	switch {
	case sent.Verdict == report.No || sent.Verdict == report.Failed:
		return report.DeliveryNotSent
	case filters != nil && filters.Verdict == report.No:
		return report.DeliveryFiltered
	}
	return report.DeliveryDelivered
}
