package engine

import (
	"whymatch/engine/internal/admission"
	"whymatch/engine/report"
)

// Run is what some requests add to the answer for others: the custom kinds that they bring, and their names.
type Run = admission.Run

// LiftSizeLimits lets a text be of any length, and give any number of results. The limits on nesting,
// on aliases and on one rule's cost stay.
func (e *Engine) LiftSizeLimits() { e.loader.LiftSizeLimits() }

// Survey returns what the requests of a scenario add to a run. It needs no policy.
func (e *Engine) Survey(scenario report.Scenario) Run { return e.loader.Survey(scenario) }
