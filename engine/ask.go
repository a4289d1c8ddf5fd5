package engine

import (
	"errors"

	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// The errors of the calls that ask about one part of a scenario.
var (
	ErrNoResult       = errors.New("the scenario has no such result")
	ErrNeedsExtension = errors.New("the scenario needs an extension that this engine lacks")
)

// load tells the loader of the options that decide what installs. Advice goes on loading with them.
func (e *Engine) load(scenario report.Scenario, options Options) *admission.Loaded {
	e.loader.AsWritten = options.AsWritten || options.AsCLI || options.AnyPermission
	e.loader.AsCLI = options.AsCLI
	e.loader.Run = options.Run
	return e.loader.Load(scenario)
}

// ask loads a scenario for a question about one part of it.
func ask[T any](e *Engine, scenario report.Scenario, options Options, question func(*admission.Loaded) (T, error)) (answer T, err error) {
	s := e.load(scenario, options)
	if s.NeedsCEL {
		return answer, ErrNeedsExtension
	}
	return question(s)
}

// resultOf answers for one result, and says if there is none or if its answer cannot be used.
func resultOf(s *admission.Loaded, index int, options rule.Options) (report.Result, error) {
	r, asked := s.Locate(index)
	if asked == nil {
		return report.Result{}, ErrNoResult
	}
	evaluation := s.Begin(options)
	var result report.Result
	if options.Explain { // what Kyverno records depends on the decision, and so on every rule
		result = admission.Admit(s.Rules, r, evaluation).Results[asked.Index]
	} else {
		result = s.Result(asked, r, evaluation)
	}
	result.Request = index / len(s.Rules)
	if evaluation.NeedsX509 {
		return result, ErrNeedsExtension
	}
	return result, nil
}

// admissionOf is resultOf for a request as a whole.
func admissionOf(s *admission.Loaded, request int, options rule.Options) (admission.Admitted, error) {
	if request < 0 || request >= len(s.Requests) {
		return admission.Admitted{}, ErrNoResult
	}
	evaluation := s.Begin(options)
	admitted := admission.Admit(s.Rules, s.Requests[request], evaluation)
	if evaluation.NeedsX509 {
		return admitted, ErrNeedsExtension
	}
	return admitted, nil
}
