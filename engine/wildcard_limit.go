package engine

import (
	"strings"

	"whymatch/engine/internal/doc"
	"whymatch/engine/internal/kube"
	"whymatch/engine/internal/scene"
	"whymatch/engine/report"
)

// onCostlyWildcard is deferred. It drops what the interrupted work may have left half done.
func (e *Engine) onCostlyWildcard(handle func(pattern string)) {
	switch cause := recover().(type) {
	case nil:
	case kube.TooCostly:
		e.loader = scene.NewLoader(e.extensions)
		handle(cause.Pattern)
	default:
		panic(cause)
	}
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
