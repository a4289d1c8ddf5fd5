package lint

import (
	"slices"

	"whymatch/engine/internal/advice/lint"
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/lint/region"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

var neverDelivered = Check{Code: "never-delivered", Run: findNeverDelivered}

func findNeverDelivered(p *pass) {
	if !p.spec.Get("admission").BoolOr(true) {
		return
	}
	for _, entry := range p.rule.Get("exclude", "any").Items() {
		if entry.Kind() == yamlnode.Map && (part{filters: []*yamlnode.Node{entry}}).hasBlank() {
			p.Warn(entry.HeadRange(), "This empty entry takes the rule's kinds out of the webhook, so it gets no request unless another rule registers them. Fill it in or remove it.").
				Fix("Remove", "it", edit.Prune(entry, p.rule))
		}
	}
	used := p.stoppedBy()
	if used == nil {
		return
	}
	at := p.root.Nearest("metadata", "namespace")
	if written := p.live(p.written)[0].region.With(used[0].subject); len(written) > 0 {
		at = written[0].Node
	}
	effect := "never applies"
	if p.isScannedDespite(used) {
		effect = "applies only in background scans"
	} else if p.isTriggered() && !used.hasFilter() {
		effect = "is never set off by a request"
	}
	p.sayUndelivered(used)(at.HeadRange(), "Every request that this rule selects is stopped on the way, so it %s: %s", effect, used)
}

// sayUndelivered only advises if the rule does its work with no request: it reports from scans, or acts on what exists.
// The background controller heeds the filters too. Kyverno: MatchPolicyContext in pkg/engine/internal/match.go.
func (p *pass) sayUndelivered(used stops) func(report.Range, string, ...any) *lint.Finding {
	if p.isScannedDespite(used) && !p.mayEnforce() || p.actsOnExisting() && !used.hasFilter() {
		return p.Advise
	}
	return p.Warn
}

func (p *pass) actsOnExisting() bool {
	isOn := func(body, field string) bool { return p.rule.Get(body, field).BoolOr(p.spec.Get(field).BoolOr(false)) }
	return p.ruleType == policy.Generate && isOn("generate", "generateExisting") ||
		p.ruleType == policy.MutateExisting && isOn("mutate", "mutateExistingOnPolicyUpdate")
}

func (p *pass) isScannedDespite(used stops) bool {
	return p.isScanned() && (p.cluster.Settings.ScanSkipsFilters.IsOn() || !used.hasFilter())
}

// stoppedBy returns what stops all that the rule selects, or nil.
func (p *pass) stoppedBy() (used stops) {
	if len(p.live(p.written)) == 0 {
		return nil
	}
	for _, selected := range append([]selection{p.written}, p.generated...) {
		for _, matched := range p.live(selected) {
			r := matched.region.Premise()
			if p.namespace != "" {
				r = append(r, region.OneOf(region.Namespaces, p.root, p.namespace))
			}
			by := p.stopping(r)
			if by == nil {
				return nil
			}
			used = append(used, by...)
		}
	}
	return used
}

func (p *pass) isScanned() bool {
	return p.spec.Get("background").BoolOr(true) && (p.ruleType == policy.Validate || p.ruleType == policy.VerifyImages) &&
		slices.ContainsFunc(kindsOf(filtersOf(p.written.matched...)...), func(kind *yamlnode.Node) bool {
			return slices.ContainsFunc(p.served(kind.Str()), delivery.IsScanned)
		})
}
