package engine

import (
	"errors"
	"strings"

	"whymatch/engine/internal/doc"
	"whymatch/engine/internal/scene"
	"whymatch/engine/report"
)

// The errors of the calls that ask about one part of a scenario.
var (
	ErrNoResult       = errors.New("the scenario has no such result")
	ErrNeedsExtension = errors.New("the scenario needs an extension that this engine lacks")
)

// ask loads a scenario for a question about one part of it.
func ask[T any](e *Engine, scenario report.Scenario, question func(*scene.Scene) (T, error)) (answer T, err error) {
	defer e.onCostlyWildcard(func(string) { err = ErrNoResult })
	s := e.loader.Load(scenario)
	if s.NeedsCEL {
		return answer, ErrNeedsExtension
	}
	return question(s)
}

// resultOf answers for one result, and says if there is none or if its answer cannot be used.
func resultOf(judge *scene.Judge, index int) (report.Result, error) {
	result, found := judge.Result(index)
	switch {
	case !found:
		return result, ErrNoResult
	case judge.NeedsX509():
		return result, ErrNeedsExtension
	}
	return result, nil
}

func costlyWildcard(scenario report.Scenario, pattern string) report.Report {
	at := report.Range{Source: report.SourcePolicy, Line: 1, Column: 1}.Start()
	for _, source := range []report.Source{report.SourceCluster, report.SourcePolicy} {
		for _, root := range doc.Read(source, scenario.Text(source)).Objects {
			root.Walk(func(n *doc.Node) {
				if strings.Contains(n.Str(), pattern) {
					at = n.Range()
				}
			})
		}
	}
	answer := emptyReport()
	answer.Unreadable = []report.Source{at.Source}
	answer.Problems = []report.Problem{report.Error(report.CodeLimitExceeded, at,
		"Matching the wildcard "+report.Code(pattern)+" against so long a text would take too long. Shorten one of them.")}
	return answer
}
