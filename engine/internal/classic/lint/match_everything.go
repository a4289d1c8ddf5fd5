package lint

import (
	"slices"

	"whymatch/engine/internal/classic/lint/region"
	"whymatch/engine/report"
)

var matchEverything = Check{Code: "match-everything", Run: findMatchEverything}

func findMatchEverything(p *pass) {
	for _, kind := range kindsOf(filtersOf(p.written.matched...)...) {
		value := region.Kind(kind.Str())
		if !slices.Equal(value[:3], region.Value{"*", "*", "*"}) || value[3] != "" && value[3] != "*" {
			continue
		}
		reach := "It still misses subresources such as `Pod/exec`, which `*/*` takes in."
		if value[3] == "*" {
			reach = "That includes every status update."
		}
		p.Advise(kind.Range(), "%s makes the API server wait for Kyverno on every kind of request, down to Leases and EndpointSlices, whatever names, namespaces or selectors stand beside it. %s Name the kinds if you can.",
			report.Code(kind.Str()), reach)
	}
}
