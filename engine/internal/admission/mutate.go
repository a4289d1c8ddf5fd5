package admission

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// mutatingWebhook holds the policies that one webhook runs. A policy is the positions of its mutate rules.
type mutatingWebhook struct {
	// hook is nil for a policy that has none.
	hook     *delivery.Hook
	policies [][]int
}

// mutatingWebhooks puts the mutate rules in their order. The API server calls Kyverno's webhooks by
// name. Kyverno's CLI has no webhooks, so there only the kinds of policy are kept apart.
func (w *way) mutatingWebhooks() (webhooks []mutatingWebhook) {
	add := func(policy []int, hook *delivery.Hook) {
		found := slices.IndexFunc(webhooks, func(other mutatingWebhook) bool { return w.placeOf(other.hook) == w.placeOf(hook) })
		if found < 0 {
			found = len(webhooks)
			webhooks = append(webhooks, mutatingWebhook{hook: hook})
		}
		webhooks[found].policies = append(webhooks[found].policies, policy)
	}
	for _, policy := range w.mutatingPolicies() {
		stakes := w.rules[policy[0]].Stakes(w.state)
		add(policy, stakes.Webhook)
		if stakes.SecondWebhook != nil && w.hasAPIServer() {
			add(policy, stakes.SecondWebhook)
		}
	}
	collect.Sort(webhooks, func(a, b mutatingWebhook) int { return strings.Compare(w.placeOf(a.hook), w.placeOf(b.hook)) })
	for _, webhook := range webhooks {
		w.putNamespacedLast(webhook.policies)
	}
	return webhooks
}

func (w *way) mutatingPolicies() (policies [][]int) {
	var last *rule.Document
	for i, r := range w.rules {
		if !isMutation(r.Definition) {
			continue
		}
		if r.Document != last {
			policies = append(policies, nil)
		}
		policies[len(policies)-1] = append(policies[len(policies)-1], i)
		last = r.Document
	}
	return policies
}

// putNamespacedLast is the one thing that is fixed in the order of a webhook's policies.
// Kyverno: GetPolicies in pkg/policycache/cache.go.
func (w *way) putNamespacedLast(policies [][]int) {
	namespaceOf := func(policy []int) string { return w.rules[policy[0]].Policy.Namespace }
	collect.Sort(policies, func(a, b []int) int { return strings.Compare(namespaceOf(a), namespaceOf(b)) })
}

// placeOf is what webhooks are sorted by.
func (w *way) placeOf(hook *delivery.Hook) string {
	switch {
	case hook == nil:
		return ""
	case w.state.AsWritten:
		service, _, _ := strings.Cut(hook.Name, ".")
		return service
	}
	return hook.Name
}

// call runs a webhook's policies, and reports whether the API server has called it at all.
func (w *way) call(webhook mutatingWebhook) (isCalled bool) {
	arrived := w.state
	var ignored, handedOn []rule.Finding
	for _, policy := range webhook.policies {
		findings := w.mutateWith(policy, arrived.Route, slices.Concat(ignored, handedOn))
		if first := w.rules[policy[0]]; handedOn == nil && !first.Refused && first.Stakes(w.state).HandsOnObject {
			handedOn = []rule.Finding{{Rule: first}}
		}
		if i := slices.IndexFunc(findings, w.isIgnoredBodyError); i >= 0 && ignored == nil {
			ignored = []rule.Finding{findings[i]}
		}
		if w.state.AsWritten && w.state.Received != w.state.Request.Object {
			w.state = w.state.State(w.state.Request) // Kyverno's CLI starts anew for each policy
			w.state.Route = arrived.Route
		}
	}
	if w.state != arrived && yamlnode.Compare(arrived.Request.Object, w.state.Request.Object) == nil {
		w.state = arrived // the policies have undone each other's changes
	}
	if w.state != arrived {
		w.findMisfit(arrived.Request)
		w.findWrongType()
		w.state = w.state.State(w.state.Request) // the next webhook is chosen by the changed object
		w.atAPIServer(afterPatch, w.state.Server.TakePatched)
	}
	return webhook.hook != nil && arrived.Route.Call(webhook.hook).Holds()
}

// isIgnoredBodyError is true of an error that the webhook's later policies inherit: Kyverno hands
// them the object that the failed body has lost. Kyverno: applyMutations in pkg/webhooks/resource/mutation.
func (w *way) isIgnoredBodyError(f rule.Finding) bool {
	if !isBodyError(f) || w.state.AsWritten {
		return false
	}
	stakes := f.Rule.Stakes(w.state)
	return stakes.HandsOnObject && stakes.Error != rule.Blocks
}

// mutateWith runs the rules of one policy, and returns their findings. If one of them fails,
// Kyverno drops the changes of all.
func (w *way) mutateWith(policy []int, route *delivery.Route, inherited []rule.Finding) []rule.Finding {
	before := w.state
	firstStop := len(w.stops)
	earlier := slices.Clone(inherited)
	// passing are the results that tell of this round's changes.
	var passing []*report.Result
	for _, i := range policy {
		firstStatus := w.results[i].Status
		var effect rule.Effect
		effect, earlier = w.answer(i, earlier)
		if effect.Object == nil {
			continue
		}
		if firstStatus != report.StatusPass && w.results[i].Status == report.StatusPass {
			passing = append(passing, &w.results[i])
		}
		writer := writerOf(w.rules[i], effect)
		if w.change(w.state.Request.WithObjects(effect.Object, w.state.Request.OldObject), turn{Writer: writer}) {
			w.state.Route = route
			w.state.Received = before.Received
		}
	}
	own := earlier[len(inherited):]
	if slices.ContainsFunc(own, isFailure) {
		w.state = before
		for i := range w.stops[firstStop:] {
			w.stops[firstStop+i].Dropped = true
		}
		for _, result := range passing {
			result.StatusSummary += " Kyverno drops that change, because another rule of the policy fails."
		}
	}
	return own
}

func writerOf(r *rule.Rule, effect rule.Effect) *report.Writer {
	return &report.Writer{Kind: report.WriterMutation, Name: r.Info.Title(), RuleIndex: &r.Index, At: effect.Step.Want.At.Or(r.Info.At)}
}

func isFailure(f rule.Finding) bool {
	return f.Status == report.StatusFail || f.Status == report.StatusError
}

// hasAPIServer is false for a review too, which has been through one.
func (w *way) hasAPIServer() bool { return !w.state.AsWritten && !w.state.Request.IsReview() }

// atAPIServer takes some of the API server's steps as one stop.
func (w *way) atAPIServer(by turn, steps ...func(*request.Request) *request.Request) {
	if !w.hasAPIServer() {
		return
	}
	r := w.state.Request
	for _, step := range steps {
		r = step(r)
	}
	w.change(r, by)
}

// change goes on with another request, whose new values remember their writer. It reports whether
// there is a new state.
func (w *way) change(r *request.Request, by turn) bool {
	before := w.state.Request
	object, change := yamlnode.Attribute(before.Object, r.Object, by.Writer)
	oldObject, oldChange := yamlnode.Attribute(before.OldObject, r.OldObject, by.Writer)
	if change == nil && oldChange == nil && r.HasSameFields(before) {
		return false
	}
	w.state = w.state.State(r.WithObjects(object, oldObject))
	if change != nil {
		w.stops = append(w.stops, newStop(change, by, w.again, w.state.Explain))
	}
	return true
}
