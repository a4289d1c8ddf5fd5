package webhook

import (
	"cmp"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

// Action is what a violation of a rule leads to for one request.
type Action struct {
	Enforce bool
	// Node is where the action is written. It is nil for the default, which is Audit.
	Node       *yamlnode.Node
	IsOverride bool
}

// ActionOf takes the first override for the request's namespace, or else the rule's action, or
// else the policy's. Kyverno: checkValidationFailureActionOverrides in pkg/policycache/cache.go.
func ActionOf(p *policy.Policy, rule *policy.Rule, r *request.Request) Action {
	body := rule.Node.Get("validate")
	if images := rule.Node.Get("verifyImages").Items(); len(images) > 0 {
		body = images[0]
	}
	overrides := body.Get("failureActionOverrides")
	if overrides.Len() == 0 {
		overrides = p.Spec.Get("validationFailureActionOverrides")
	}
	for _, override := range overrides.Items() {
		if overridesFor(override, r) {
			return actionAt(override.Get("action"), true)
		}
	}
	if body.Has("failureAction") {
		return actionAt(body.Get("failureAction"), false)
	}
	return actionAt(p.Spec.Get("validationFailureAction"), false)
}

// BlockingAction is Kyverno's second look, once a rule has failed. Here the rule's own action comes
// before the policy's overrides, and an override needs both its names and its selector to hold.
// Kyverno: failureActionForRule in pkg/engine/api/engineresponse.go.
func (w *Webhooks) BlockingAction(p *policy.Policy, rule *policy.Rule, r *request.Request) Action {
	labels := func() selector.Labels {
		var seen selector.Labels
		if w.loadsNamespaceLabels(p, r) {
			seen = selector.NamespaceLabels(r)
		}
		seen.Wildcards = &selector.Budget{}
		return seen
	}
	action := firstAction(rule.Node.Get("validate"), "failureAction", r, labels)
	for _, check := range rule.Node.Get("verifyImages").Items() {
		if own := actionAt(check.Get("failureAction"), false); action.Node == nil || own.Enforce {
			action = own
		}
	}
	if action.Node != nil {
		return action
	}
	return firstAction(p.Spec, "validationFailureAction", r, labels)
}

// firstAction reads a field, or the overrides beside it.
func firstAction(holder *yamlnode.Node, field string, r *request.Request, labels func() selector.Labels) Action {
	for _, override := range holder.Get(field + "Overrides").Items() {
		names := override.Get("namespaces")
		isNamed := names.IsNull() || kube.FirstMatch(names.Strings(), r.ObjectNamespace().Str()) >= 0
		if isNamed && override.Has("action") && (!override.Has("namespaceSelector") || selects(override, labels())) {
			return actionAt(override.Get("action"), true)
		}
	}
	return actionAt(holder.Get(field), false)
}

func selects(override *yamlnode.Node, labels selector.Labels) bool {
	return selector.Check(report.StepNamespaceSelector, override.Get("namespaceSelector"), labels).Verdict == report.Yes
}

func actionAt(node *yamlnode.Node, isOverride bool) Action {
	return Action{Enforce: strings.EqualFold(cmp.Or(node.Str(), "Audit"), "Enforce"), Node: node, IsOverride: isOverride}
}

func overridesFor(override *yamlnode.Node, r *request.Request) bool {
	namespaces := override.Get("namespaces").Strings()
	hasSelector := override.Has("namespaceSelector")
	switch {
	case len(namespaces) == 0 && !hasSelector:
		return true
	case r.Namespace == nil:
		return false
	}
	return kube.FirstMatch(namespaces, r.Namespace.Str()) >= 0 || hasSelector && selects(override, selector.NamespaceLabels(r))
}
