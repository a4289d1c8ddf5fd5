// Package suite runs the manifests of `kyverno test` as Kyverno's CLI does. It is pure Go: files
// come through an interface, and the time through an option.
package suite

import (
	"slices"
	"strconv"
	"time"

	"whymatch/engine"
	"whymatch/engine/report"
	"whymatch/engine/sorting"
)

// DefaultFileName is what a manifest is usually called.
const DefaultFileName = "kyverno-test.yaml"

// Options are the choices of one run.
type Options struct {
	Selector Selector
	// Now is the time that the time functions see.
	Now time.Time
	// Edited, if set, takes the place of the files that make up the three texts.
	Edited *report.Scenario
}

// Result is what comes of one test. A manifest has one for each of its documents.
type Result struct {
	// Name is the test's `metadata.name`, which can be empty.
	Name string `json:"name,omitempty"`
	At   Place  `json:"at"`
	// Problems has an error if the test cannot be run. It then has no rows, and it fails.
	Problems []Problem `json:"problems,omitempty"`
	// Cases has a scenario for each operation that the expectations ask for.
	Cases []Case `json:"cases,omitempty"`
	Rows  []Row  `json:"rows"`
}

// Case is a test's files as three texts. With engine.Options.AsCLI it gives the results behind the
// rows, and without it those of a real cluster, at the same indexes unless that refuses a policy.
type Case struct {
	Scenario report.Scenario `json:"scenario"`
	Pieces   []sorting.Piece `json:"pieces"`
	// Operation is empty for the expectations that name none.
	Operation string `json:"operation,omitempty"`
}

// Options returns those with which the engine answers as it did for the rows.
func (c Case) Options(now time.Time) engine.Options {
	return engine.Options{AsCLI: true, Now: now, Files: sorting.PolicyFiles(c.Pieces)}
}

// Place finds the line of a file that a place in the scenario comes from. It is zero if there is none.
func (c Case) Place(at report.Range) Place {
	for _, piece := range c.Pieces {
		if piece.Source == at.Source && piece.AtLine <= at.Line && at.Line < piece.AtLine+piece.Lines {
			return Place{piece.File, piece.Line + at.Line - piece.AtLine}
		}
	}
	return Place{}
}

// Place is a line of a file, counted from 1. With no line it is the file as a whole.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
}

// String reads "guard.yaml:8".
func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}

// Problem is something wrong with a file. A warning names input that the CLI passes over.
type Problem struct {
	Severity report.Severity `json:"severity"`
	Code     string          `json:"code"`
	Message  string          `json:"message"`
	At       Place           `json:"at"`
}

// IsBroken reports whether the test could not be run.
func (r Result) IsBroken() bool {
	return slices.ContainsFunc(r.Problems, func(p Problem) bool { return p.Severity == report.SeverityError })
}

// Passes reports whether the test has run, and every row is met.
func (r Result) Passes() bool {
	return !r.IsBroken() && !slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Verdict != Met })
}

// Run runs the tests of one manifest, on an engine of package full. It leaves out a test of which
// the selector takes no expectation.
func Run(e *engine.Engine, files Files, manifest string, options Options) (results []Result) {
	whole := &reader{files: files}
	documents := whole.documents(manifest, Place{File: manifest})
	if whole.hasFailed() {
		return []Result{{At: Place{File: manifest}, Problems: whole.problems, Rows: []Row{}}}
	}
	for _, written := range documents {
		t := newTest(files, written)
		expectations := options.Selector.choose(t.expectations)
		if len(expectations) == 0 && len(t.expectations) > 0 && !t.hasFailed() {
			continue
		}
		result := Result{Name: t.node.Get("metadata", "name").Str(), At: written.place(), Rows: []Row{}}
		if !t.hasFailed() && len(expectations) > 0 {
			t.run(e, expectations, options, &result)
		}
		result.Problems = t.problems
		results = append(results, result)
	}
	return results
}
