package bridge

import (
	"whymatch/engine/practice"
	"whymatch/engine/report"
)

// DrillParams name a drill.
type DrillParams struct {
	// Seed is a decimal integer. It is text because JSON's numbers stop at 53 bits.
	Seed string `json:"seed"`
	// Idea is "topic/name". Without it, the seed chooses.
	Idea string `json:"idea,omitempty"`
}

// MarkParams are the requests that a scenario's policy and cluster are marked against.
type MarkParams struct {
	Cases []practice.Case `json:"cases"`
}

func drill(_ *Engine, _ report.Scenario, params DrillParams) (practice.Drill, error) {
	return practice.NewDrill(params.Seed, params.Idea)
}

func mark(e *Engine, s report.Scenario, params MarkParams) ([]practice.Mark, error) {
	answer, err := evaluate(e, practice.WithCases(s, params.Cases), EvaluateOptions{Trace: new(false)})
	return practice.MarkResults(answer.Results, params.Cases), err
}
