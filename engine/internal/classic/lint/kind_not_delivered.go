package lint

import (
	"whymatch/engine/internal/classic/lint/region"
	"whymatch/engine/report"
)

var kindNotDelivered = Check{Code: "kind-not-delivered", Run: findKindNotDelivered}

// It is only advice: a list of workloads often has ReplicaSet for the sake of scans.
func findKindNotDelivered(p *pass) {
	if len(kindsOf(filtersOf(p.written.matched...)...)) < 2 {
		return
	}
	for _, matched := range p.written.matched {
		for _, kind := range kindsOf(matched.filters...) {
			one := region.Constraint{Subject: region.Kinds, Values: []region.Value{region.Kind(kind.Str())}, Node: kind}
			if used := p.stoppingPart(matched, one); used != nil {
				p.Advise(kind.Range(), "No request for %s reaches this rule: %s", report.Code(kind.Str()), used)
			}
		}
	}
}
