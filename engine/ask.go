package engine

import (
	"errors"

	"whymatch/engine/internal/admission"
	"whymatch/engine/report"
)

// The errors of the calls that ask about one part of a scenario.
var (
	ErrNoResult       = errors.New("the scenario has no such result")
	ErrNeedsExtension = errors.New("the scenario needs an extension that this engine lacks")
)

// ask loads a scenario for a question about one part of it.
func ask[T any](e *Engine, scenario report.Scenario, question func(*admission.Scene) (T, error)) (answer T, err error) {
	s := e.loader.Load(scenario)
	if s.NeedsCEL {
		return answer, ErrNeedsExtension
	}
	return question(s)
}

// resultOf answers for one result, and says if there is none or if its answer cannot be used.
func resultOf(judge *admission.Judge, index int) (report.Result, error) {
	result, found := judge.Result(index)
	switch {
	case !found:
		return result, ErrNoResult
	case judge.NeedsX509():
		return result, ErrNeedsExtension
	}
	return result, nil
}
