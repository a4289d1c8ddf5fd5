package delivery

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// Converted returns the request in the version that the API server converts it to for a webhook,
// or nil if it does not. The objects are not converted, so only selection may read it.
// Kubernetes: ShouldCallHook in pkg/admission/plugin/webhook/generic/webhook.go of k8s.io/apiserver.
func (route *Route) Converted(hook *Hook) *request.Request {
	if !route.Converts || hook == nil || hook.IsExact || route.request.Background {
		return nil
	}
	if _, known := route.converted[hook]; !known {
		route.converted[hook] = route.convert(hook)
	}
	return route.converted[hook]
}

func (route *Route) convert(hook *Hook) *request.Request {
	r := route.request
	for i := range hook.Rules {
		other := route.equivalentIn(&hook.Rules[i])
		if other == nil {
			continue
		}
		if slices.ContainsFunc(hook.Rules, func(rule Rule) bool { return rule.Covers(r) && rule.Takes(r.Operation.Str()) }) {
			return nil
		}
		converted := r.SentTo(other)
		if hook.Rules[i].Covers(converted) && hook.Rules[i].Takes(r.Operation.Str()) {
			return converted
		}
	}
	return nil
}

// eventGroups are the only two groups that serve the same objects.
var eventGroups = []string{"", "events.k8s.io"}

// equivalentIn returns the request's resource in the other version that a rule names, or nil.
func (route *Route) equivalentIn(rule *Rule) *kube.Resource {
	if !exactOrAll(rule.Resource, route.request.Resource.Name) {
		return nil
	}
	return route.Equivalent(rule.Group, rule.Version)
}

// Equivalent returns the request's resource in another group or version, or nil if that does not
// serve the same objects. Either can be "*", which stands for the request's own.
func (route *Route) Equivalent(group, version string) *kube.Resource {
	own := route.request.Resource
	group = unlessAll(group, own.Group)
	version = unlessAll(version, own.Version)
	isEvent := own.Name == "events" && slices.Contains(eventGroups, group) && slices.Contains(eventGroups, own.Group)
	if group == own.Group && version == own.Version || group != own.Group && !isEvent {
		return nil
	}
	// A version that Kubernetes has removed is read as a custom kind, which is nobody's equivalent.
	other := route.cluster.Discovery.ByPath(group, version, own.Path())
	builtIn := kube.NewDiscovery()
	if other == nil || (builtIn.ByKind(own.GVK) == nil) != (builtIn.ByKind(other.GVK) == nil) {
		return nil
	}
	return other
}

func unlessAll(pattern, own string) string {
	if pattern == "*" {
		return own
	}
	return pattern
}

// UnknownConversion is the step of a rule that selects a request only once it is converted.
func (route *Route) UnknownConversion(converted *request.Request, wanted report.Value) *report.Step {
	return route.UnknownConversionFor("webhook", converted, wanted)
}

// UnknownConversionFor is the same for whatever has the matchPolicy: "webhook" or "policy".
func (route *Route) UnknownConversionFor(receiver string, converted *request.Request, wanted report.Value) *report.Step {
	r := route.request
	from, to := report.Code(r.Resource.APIVersion()), report.Code(converted.Resource.APIVersion())
	at := r.Subject().Nearest("apiVersion")
	return &report.Step{
		Kind: report.StepWebhookRules, Verdict: report.Unknown, Want: wanted, Got: at.Located(r.Resource.APIVersion()),
		Text: "the API server converts this " + report.Code(r.Resource.Kind) + " from " + from + " to " + to + " for the " + receiver + ", and whymatch cannot convert it",
		Notes: []report.Note{{Code: "converted-version", At: at.FieldRange(),
			Text: "The " + receiver + " has `matchPolicy: Equivalent`, so the rule sees the object as " + to + ". Write the request in that version to get an answer."}},
	}
}
