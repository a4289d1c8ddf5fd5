package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

var missingSubresource = Check{Code: "missing-subresource", Run: findMissingSubresource}

// Kyverno warns wherever a body has the word, even in a message: checkForScaleSubresource in
// pkg/validation/policy/validate.go. Here it must be the field of a kind that has the subresource.
func findMissingSubresource(p *pass) {
	if p.isTriggered() || p.onlyReports() || !p.spec.Get("admission").BoolOr(true) {
		return
	}
	guardsEdits := slices.ContainsFunc(p.written.matched, func(matched part) bool { return matched.allows(kube.Update) })
	if at, scale := p.holdsField("spec", "replicas"), p.unmatched("scale"); guardsEdits && !at.IsZero() && scale != nil {
		p.Warn(at, "`kubectl scale` and autoscalers change `replicas` through %s, which the policy does not match, so they go around this rule. If it should hold for them, add a rule for that subresource.", report.Code(scale.Title()))
	}
	switch at, status := p.holdsField("status"), p.unmatched("status"); {
	case at.IsZero() || status == nil:
	case p.ruleType == policy.Mutate:
		p.Warn(at, "The API server takes `status` only through %s, so it drops this part of the patch. Match that subresource.", report.Code(status.Title()))
	default:
		p.Advise(at, "`status` is written through %s, which the policy does not match, so no change to it is judged. If it should be, add a rule for that subresource.", report.Code(status.Title()))
	}
}

// holdsField returns where a pattern, a patch or a CEL expression decides what a field of the object may be.
func (p *pass) holdsField(path ...string) report.Range {
	for _, s := range p.body().sites {
		isField := !s.isElement && slices.EqualFunc(s.path, path, func(step any, name string) bool { return step == name })
		if isField && !s.isCondition && s.anchor != pattern.AddIfAbsent && (s.form == inPattern || s.writes() || s.value.Len() > 0) {
			return s.at
		}
	}
	read := "object." + strings.Join(path, ".")
	for _, check := range p.rule.Get("validate", "cel", "expressions").Items() {
		expression := check.Get("expression")
		if i := spelling.IndexWord(expression.Str(), read, 0, "_"); i >= 0 {
			return expression.Span(i, i+len(read))
		}
	}
	return report.Range{}
}

// unmatched returns a subresource of one of the rule's kinds that no rule of the policy matches, or nil.
func (p *pass) unmatched(subresource string) *kube.Resource {
	var matched []*kube.Resource
	for _, rule := range p.spec.Get("rules").Items() {
		for _, kind := range kindsOf(filtersOf(partsOf(rule.Get("match"))...)...) {
			matched = append(matched, p.served(kind.Str())...)
		}
	}
	for _, r := range p.body().resources {
		found := p.cluster.Discovery.ByPath(r.Group, r.Version, r.Name+"/"+subresource)
		if r.SubResource == "" && found != nil && !slices.Contains(matched, found) {
			return found
		}
	}
	return nil
}
