package webhook

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
)

// Awaits reports whether Kyverno runs a rule before it answers. It leaves an Audit rule for afterwards,
// unless it runs the whole policy. Kyverno: retrieveAndCategorizePolicies in pkg/webhooks/resource/handlers.go.
func (d *Demand) Awaits(rule *policy.Rule, r *request.Request) bool {
	return rule.IsMutating() || ActionOf(d.Policy, rule, r).Enforce || d.runsWhole(r)
}

// runsWhole is true of a policy that has a webhook of its own, or that checks the resource's images there.
func (d *Demand) runsWhole(r *request.Request) bool {
	return d.Policy.MatchConditions().Len() > 0 || slices.ContainsFunc(d.rules, func(rule *policy.Rule) bool {
		return rule.Type() == policy.VerifyImages && needsValidating(rule) && d.indexes(rule, r.Resource)
	})
}

// loadsNamespaceLabels reports whether the call that runs a policy has them: only if a rule in
// that call has a namespaceSelector. One in the overrides of a whole policy does not count.
// Kyverno: GetNamespaceSelectorsFromNamespaceLister in pkg/utils/engine/labels.go.
func (w *Webhooks) loadsNamespaceLabels(p *policy.Policy, r *request.Request) bool {
	hook := w.HookOf(p, false)
	return r.Kind.Kind != kube.Namespace.Kind && slices.ContainsFunc(w.demands, func(d *Demand) bool {
		isInReach := d.Policy.Namespace == "" || d.Policy.Namespace == r.Namespace.Str()
		return isInReach && d.Policy.Admission() && w.HookOf(d.Policy, false) == hook && d.asksForNamespaceLabels(r)
	})
}

func (d *Demand) asksForNamespaceLabels(r *request.Request) bool {
	emitsWarnings := d.Policy.Spec.Get("emitWarning").BoolOr(false)
	return slices.ContainsFunc(d.Policy.Rules, func(rule *policy.Rule) bool {
		isInCall := rule.Type() == policy.Validate && d.indexes(rule, r.Resource) && (emitsWarnings || ActionOf(d.Policy, rule, r).Enforce)
		return hasNamespaceSelector(rule) && (isInCall || d.runsWhole(r))
	})
}

func hasNamespaceSelector(rule *policy.Rule) bool {
	filters := slices.Concat(rule.Match.Filters(), rule.Exclude.Filters())
	overrides := rule.Node.Get("validate", "failureActionOverrides").Items()
	return slices.ContainsFunc(filters, func(f *policy.Filter) bool { return f.NamespaceSelector != nil }) ||
		slices.ContainsFunc(overrides, func(override *yamlnode.Node) bool { return override.Has("namespaceSelector") })
}
