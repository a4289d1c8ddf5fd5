package engine

import (
	"whymatch/engine/internal/admission"
	"whymatch/engine/report"
)

// Rehearse is for package suite. It answers as Kyverno's CLI does, with all that a test can ask about
// and with no advice. What it returns holds until the engine's next call.
func (e *Engine) Rehearse(scenario report.Scenario, options Options) (*admission.Rehearsal, error) {
	options.AsCLI = true
	return ask(e, scenario, options, func(s *admission.Loaded) (*admission.Rehearsal, error) {
		evaluation := s.Begin(options.forRules(false))
		rehearsal := s.Rehearse(evaluation)
		if evaluation.NeedsX509 {
			return nil, ErrNeedsExtension
		}
		return rehearsal, nil
	})
}

// Admit is for package proof. It takes one request the whole way, and keeps who has written each value.
func (e *Engine) Admit(scenario report.Scenario, request int, options Options) (admission.Admitted, error) {
	return ask(e, scenario, options, func(s *admission.Loaded) (admission.Admitted, error) {
		return admissionOf(s, request, options.forRules(false))
	})
}
