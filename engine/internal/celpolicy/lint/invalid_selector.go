package lint

import (
	"whymatch/engine/internal/rule/selector"
	"whymatch/engine/report"
)

var invalidSelector = check{Code: "cel-invalid-selector", Run: findInvalidSelector, SharesPlaces: true}

func findInvalidSelector(p *pass) {
	for _, field := range []string{"namespaceSelector", "objectSelector"} {
		selector.Faults(p.policy.Constraints.Get(field), func(at report.Range, fault string) {
			p.Warn(at, "The `%s` selects nothing, because %s. List exact values, or test a pattern in `matchConditions`.", field, fault)
		})
	}
}
