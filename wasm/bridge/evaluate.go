package bridge

import (
	"fmt"
	"time"

	"whymatch/engine"
	"whymatch/engine/report"
)

// Engine is what the methods ask.
type Engine = engine.Engine

// Assumptions are the options that can change an answer. Every question about a scenario takes them.
type Assumptions struct {
	// Now is the time that the time functions see, in RFC 3339.
	Now string `json:"now,omitempty"`
	// AsWritten leaves out all that the API server adds, as Kyverno's CLI does.
	AsWritten bool `json:"asWritten,omitempty"`
}

// EvaluateOptions are the second argument of evaluate.
type EvaluateOptions struct {
	// Trace is false for outcomes alone.
	Trace *bool `json:"trace,omitempty"`
	// TraceLimit leaves the traces out when there are more results than this.
	TraceLimit int `json:"traceLimit,omitempty"`
	Assumptions
}

// ResultParams names one result, or one admission, of the scenario's report.
type ResultParams struct {
	Index int `json:"index"`
	Assumptions
}

// options supplies the clock, which the engine does not have.
func (given Assumptions) options() (engine.Options, error) {
	options := engine.Options{Now: time.Now(), AsWritten: given.AsWritten}
	if given.Now == "" {
		return options, nil
	}
	now, err := time.Parse(time.RFC3339, given.Now)
	if err != nil {
		return options, fmt.Errorf("now must be an RFC 3339 time such as 2030-01-31T12:00:00Z, and is %q", given.Now)
	}
	options.Now = now
	return options, nil
}

func evaluate(e *Engine, s report.Scenario, given EvaluateOptions) (report.Report, error) {
	options, err := given.options()
	if err != nil {
		return report.Report{}, err
	}
	options.Trace = given.Trace == nil || *given.Trace
	options.TraceLimit = given.TraceLimit
	answer := e.Evaluate(s, options)
	if answer.NeedsExtension {
		return answer, ErrNeedsFull
	}
	return answer, nil
}

func installation(e *Engine, s report.Scenario, _ struct{}) (report.Installation, error) {
	return e.Installation(s)
}

// aboutResult makes a method of a question about one result.
func aboutResult[A any](question func(*Engine, report.Scenario, int, engine.Options) (A, error)) Method {
	return define(func(e *Engine, s report.Scenario, params ResultParams) (answer A, err error) {
		options, err := params.options()
		if err != nil {
			return answer, err
		}
		return question(e, s, params.Index, options)
	})
}
