// Package webhook groups ClusterPolicies and Policies into webhooks, and follows a request through
// them to each rule.
package webhook

import (
	"slices"
	"strings"

	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule/delivery"
)

// Webhooks are the webhooks of the installed ClusterPolicies and Policies.
type Webhooks struct {
	settings *cluster.Settings
	demands  []*Demand
	hooks    []*delivery.Hook
	byKey    map[hookKey]*delivery.Hook
}

type hookKey struct {
	mutating      bool
	failurePolicy string
	// owner is the policy, if its matchConditions give it a webhook to itself.
	owner *policy.Policy
}

// New returns the webhooks of a cluster that has no policy yet.
func New(settings *cluster.Settings) *Webhooks {
	return &Webhooks{settings: settings, byKey: map[hookKey]*delivery.Hook{}}
}

// Add merges in what a policy asks for.
func (w *Webhooks) Add(d *Demand) {
	w.demands = append(w.demands, d)
	mutating := w.HookOf(d.Policy, true)
	mutating.Rules = append(mutating.Rules, d.mutating...)
	validating := w.HookOf(d.Policy, false)
	validating.Rules = append(validating.Rules, d.validating...)
}

// HookOf returns the webhook that runs a policy's rules of one side.
func (w *Webhooks) HookOf(p *policy.Policy, mutating bool) *delivery.Hook {
	key := hookKey{mutating: mutating, failurePolicy: w.settings.FailurePolicy(p.FailurePolicy())}
	if p.MatchConditions().Len() > 0 {
		key.owner = p
	}
	if hook := w.byKey[key]; hook != nil {
		return hook
	}
	hook := &delivery.Hook{
		Name: "validate.kyverno.svc-", Mutating: mutating, FailurePolicy: key.failurePolicy,
		NamespaceSelector: w.settings.NamespaceSelector, ObjectSelector: w.settings.ObjectSelector, MatchConditions: w.settings.MatchConditions,
	}
	if mutating {
		hook.Name = "mutate.kyverno.svc-"
	}
	hook.Name += strings.ToLower(key.failurePolicy)
	if key.owner != nil {
		hook.Name += "-finegrained-" + strings.ReplaceAll(p.Key(), "/", "-")
		hook.MatchConditions = p.MatchConditions()
	}
	w.byKey[key] = hook
	w.hooks = append(w.hooks, hook)
	return hook
}

// Hooks lists the webhooks, those without rules included.
func (w *Webhooks) Hooks() []*delivery.Hook { return slices.Clip(w.hooks) }
