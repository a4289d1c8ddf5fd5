package bridge

import (
	"time"

	"whymatch/engine"
	"whymatch/engine/report"
)

// CellParams names one cell of a coverage map.
type CellParams struct {
	Map  engine.Map `json:"map"`
	Cell int        `json:"cell"`
}

// RuleParams names one of Report.Rules.
type RuleParams struct {
	Rule int `json:"rule"`
}

func coverage(e *Engine, s report.Scenario, chosen engine.Map) (report.Coverage, error) {
	return e.Coverage(s, chosen, engine.Options{Now: time.Now()})
}

func cellRequest(e *Engine, s report.Scenario, params CellParams) (string, error) {
	return e.CellRequest(s, params.Map, params.Cell, engine.Options{Now: time.Now()})
}

func writeRequest(e *Engine, s report.Scenario, params RuleParams) (string, error) {
	return e.WriteRequest(s, params.Rule, engine.Options{Now: time.Now()})
}
