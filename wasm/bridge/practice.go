package bridge

import (
	"errors"

	"whymatch/engine/practice"
	"whymatch/engine/report"
)

// DrillParams name a drill.
type DrillParams struct {
	// Seed is a decimal integer. It is text because JSON's numbers stop at 53 bits.
	Seed string `json:"seed"`
	// Without Idea, the seed chooses.
	Idea practice.Idea `json:"idea,omitzero"`
}

// MarkParams are the requests that a scenario's policy and cluster are marked against.
type MarkParams struct {
	Cases []practice.Case `json:"cases"`
}

func drill(e *Engine, _ report.Scenario, params DrillParams) (practice.Drill, error) {
	made, err := practice.NewDrill(JudgeWith(e), params.Seed, params.Idea)
	if errors.Is(err, practice.ErrUnknownForm) {
		return made, ErrNeedsFull
	}
	return made, err
}

func mark(e *Engine, s report.Scenario, params MarkParams) ([]practice.Mark, error) {
	return practice.MarkCases(JudgeWith(e), s, params.Cases)
}

// JudgeWith makes the engine the judge of exercises.
func JudgeWith(e *Engine) practice.Judge {
	return func(s report.Scenario, trace bool) (report.Report, error) {
		return evaluate(e, s, EvaluateOptions{Trace: &trace})
	}
}
