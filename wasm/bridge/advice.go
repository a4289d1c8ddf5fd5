package bridge

import (
	"time"

	"whymatch/engine"
	"whymatch/engine/report"
)

// PutParams has a request as YAML, and says which of Report.Requests it replaces.
type PutParams struct {
	Index   int    `json:"index"`
	Request string `json:"request"`
}

// RuleParams names one of Report.Rules.
type RuleParams struct {
	Rule int `json:"rule"`
}

func coverage(e *Engine, s report.Scenario, chosen engine.Map) (report.Coverage, error) {
	return e.Coverage(s, chosen, engine.Options{Now: time.Now()})
}

func putRequest(_ *Engine, s report.Scenario, params PutParams) (string, error) {
	return engine.PutRequest(s, params.Index, params.Request)
}

func nearestRequest(e *Engine, s report.Scenario, params RuleParams) (report.Example, error) {
	return e.NearestRequest(s, params.Rule, engine.Options{Now: time.Now()})
}
