package bridge

import (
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
	return practice.NewDrill(judgeWith(e), params.Seed, params.Idea)
}

func mark(e *Engine, s report.Scenario, params MarkParams) ([]practice.Mark, error) {
	return practice.MarkCases(judgeWith(e), s, params.Cases)
}

func judgeWith(e *Engine) practice.Judge {
	return func(s report.Scenario, trace bool) (report.Report, error) {
		return evaluate(e, s, EvaluateOptions{Trace: &trace})
	}
}
