// Package suites has the bridge's methods for the tests of Kyverno's CLI. Only the larger module links it.
package suites

import (
	"time"

	"whymatch/engine"
	"whymatch/engine/report"
	"whymatch/engine/suite"
	"whymatch/engine/suite/proof"
	"whymatch/wasm/bridge"
)

// Methods are added to those of package bridge.
var Methods = map[string]bridge.Method{
	"openTest":           bridge.DefineFull(open),
	"runTest":            bridge.DefineFull(run),
	"explainExpectation": bridge.DefineFull(explain),
}

// Test names one test, and has the files that it reads.
type Test struct {
	Manifest string `json:"manifest"`
	// Index counts the manifest's tests.
	Index int               `json:"index"`
	Files map[string]string `json:"files"`
}

// Run is what comes of a test on the scenario's texts.
type Run struct {
	// Names has one for each test of the manifest. It can be empty.
	Names    []string        `json:"names"`
	Problems []suite.Problem `json:"problems"`
	Rows     []Row           `json:"rows"`
}

// Row is an expectation for one resource.
type Row struct {
	suite.Row
	Title     string `json:"title"`
	Operation string `json:"operation,omitempty"`
	// Summary says how it ends, or why it proves nothing.
	Summary string       `json:"summary"`
	Doubt   *proof.Doubt `json:"doubt,omitempty"`
}

func (t Test) run(e *engine.Engine, edited report.Scenario, now time.Time) (own suite.Result, names []string, err error) {
	results := suite.Run(e, suite.Texts(t.Files), t.Manifest, suite.Options{Now: now, Edited: &edited})
	if t.Index < 0 || t.Index >= len(results) {
		return own, nil, engine.ErrNoResult
	}
	for _, result := range results {
		names = append(names, result.Name)
	}
	return results[t.Index], names, nil
}

func run(e *engine.Engine, s report.Scenario, t Test) (Run, error) {
	now := time.Now()
	result, names, err := t.run(e, s, now)
	answer := Run{Names: names, Problems: append([]suite.Problem{}, result.Problems...), Rows: []Row{}}
	for _, row := range result.Rows {
		answer.Rows = append(answer.Rows, Row{Row: row, Title: row.Resource.Title(), Operation: result.Cases[row.Case].Operation, Summary: report.Sentence(row.Clause())})
	}
	for _, doubt := range proof.Check(e, result, proof.Options{Now: now}) {
		answer.Rows[doubt.Row].Doubt = &doubt
		answer.Rows[doubt.Row].Summary = report.Sentence(doubt.Clause)
	}
	return answer, err
}

// Question names a result of one of a test's cases.
type Question struct {
	Test  Test `json:"test"`
	Case  int  `json:"case"`
	Index int  `json:"index"`
	// InCluster asks for a real cluster's result, and not for that of Kyverno's CLI.
	InCluster bool `json:"inCluster"`
}

func explain(e *engine.Engine, s report.Scenario, q Question) (report.Result, error) {
	now := time.Now()
	result, _, err := q.Test.run(e, s, now)
	if err != nil || q.Case < 0 || q.Case >= len(result.Cases) {
		return report.Result{}, engine.ErrNoResult
	}
	c := result.Cases[q.Case]
	options := c.Options(now)
	if q.InCluster {
		options = proof.Options{Now: now}.ForCluster(c)
	}
	return e.Explain(c.Scenario, q.Index, options)
}
