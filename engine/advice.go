package engine

import (
	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/advice/flip"
	"whymatch/engine/report"
)

// Flips returns small changes after which one result of Evaluate's report has another outcome.
// Those to the request come first. The last can be one that leaves the request as it is, and
// changes the policy and Kyverno's settings so that the rule applies.
func (e *Engine) Flips(scenario report.Scenario, index int, options Options) ([]report.Flip, error) {
	return e.flips(flip.Find, scenario, index, options)
}

// StatusFlips returns small changes to the request after which a rule that applies still does, and
// has another status. The one between pass and fail comes first.
func (e *Engine) StatusFlips(scenario report.Scenario, index int, options Options) ([]report.Flip, error) {
	return e.flips(flip.FindStatus, scenario, index, options)
}

func (e *Engine) flips(find flip.Finder, scenario report.Scenario, index int, options Options) ([]report.Flip, error) {
	return ask(e, scenario, options, func(s *admission.Loaded) ([]report.Flip, error) {
		if _, err := resultOf(s, index, options.forRules(false)); err != nil {
			return nil, err
		}
		return find(e.loader, s, index, options.forRules(false)), nil
	})
}
