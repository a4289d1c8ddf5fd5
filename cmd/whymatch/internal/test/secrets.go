package test

import (
	"maps"
	"slices"

	"whymatch/cmd/whymatch/internal/answer"
	"whymatch/cmd/whymatch/internal/input"
	"whymatch/engine/report"
	"whymatch/engine/sorting"
	"whymatch/engine/suite"
	"whymatch/engine/suite/proof"
)

// As in package answer, the verdicts are those of the real files, and the words those of a second run,
// on files with placeholders.

// conceal takes the secrets out of the tests of one manifest.
func (o *options) conceal(a *answer.Asker, tests []*checked, files disk, manifest string) {
	cluster := tests[0].cluster
	paths := pathsBySource(tests, files.read)
	q := a.Pose(input.Of(joined(files.read, paths, cluster)), answer.Options{})
	if !q.HoldsSecrets() {
		return
	}
	var told []*checked
	if len(q.Withheld) == 0 {
		cluster.Scenario.Cluster = q.Printable.Scenario.Cluster
		told = o.runAndCheck(a.Engine, disk{split(q.Printable.Scenario, files.read, paths)}, manifest, cluster)
	}
	for _, test := range tests {
		counterpart := &checked{}
		if i := slices.IndexFunc(told, func(t *checked) bool { return t.At == test.At }); i >= 0 {
			counterpart = told[i]
		}
		test.takeWords(counterpart, q)
	}
}

// pathsBySource sets the policies apart, in which other things count as secrets.
func pathsBySource(tests []*checked, read suite.Texts) map[report.Source][]string {
	isPolicy := map[string]bool{}
	for _, test := range tests {
		for _, c := range test.Cases {
			for _, piece := range c.Pieces {
				isPolicy[piece.File] = isPolicy[piece.File] || piece.Source == report.SourcePolicy
			}
		}
	}
	paths := map[report.Source][]string{}
	for _, path := range slices.Sorted(maps.Keys(read)) {
		source := report.SourceRequest
		if isPolicy[path] {
			source = report.SourcePolicy
		}
		paths[source] = append(paths[source], path)
	}
	return paths
}

// joined has all files in one scenario, so that a value gets the same placeholder in each.
func joined(read suite.Texts, paths map[report.Source][]string, cluster sorting.Sorted) report.Scenario {
	scenario := cluster.Scenario
	for source, ofSource := range paths {
		scenario = scenario.WithText(source, answer.Join(textsAt(read, ofSource)...))
	}
	return scenario
}

func textsAt(read suite.Texts, paths []string) (texts []string) {
	for _, path := range paths {
		texts = append(texts, read[path])
	}
	return texts
}

// split undoes joined.
func split(scenario report.Scenario, read suite.Texts, paths map[report.Source][]string) suite.Texts {
	texts := suite.Texts{}
	for source, ofSource := range paths {
		for i, text := range answer.Split(scenario.Text(source), textsAt(read, ofSource)...) {
			texts[ofSource[i]] = text
		}
	}
	return texts
}

// takeWords keeps a test's verdicts, and takes its words from the run with placeholders where that agrees.
func (t *checked) takeWords(told *checked, q answer.Question) {
	for i, problem := range t.Problems {
		t.Problems[i].Message = messageOf(problem, told.Problems, q)
	}
	linesUp := len(told.Rows) == len(t.Rows) && len(told.Cases) == len(t.Cases)
	if linesUp {
		t.Cases = told.Cases
		t.cluster = told.cluster
	}
	for i, row := range t.Rows {
		if linesUp && endsAlike(row, told.Rows[i]) {
			t.Rows[i] = told.Rows[i]
		} else {
			t.Rows[i] = verdictOnly(row)
		}
	}
	for i, doubt := range t.doubts {
		isAlike := func(other proof.Doubt) bool {
			return linesUp && other.Row == doubt.Row && other.Clause == doubt.Clause && other.At.Line == doubt.At.Line
		}
		t.doubts[i].Reason = answer.RestsOnSecret
		t.doubts[i].Diff = nil
		if k := slices.IndexFunc(told.doubts, isAlike); k >= 0 {
			t.doubts[i] = told.doubts[k]
		}
	}
}

func messageOf(problem suite.Problem, told []suite.Problem, q answer.Question) string {
	isAlike := func(other suite.Problem) bool { return other.Code == problem.Code && other.At == problem.At }
	if slices.Contains(told, problem) {
		return problem.Message
	}
	if i := slices.IndexFunc(told, isAlike); i >= 0 {
		return told[i].Message
	}
	quoting := report.Problem{Message: problem.Message}
	if len(q.Withheld) > 0 {
		// The message may quote any of the files.
		quoting.Source = q.Withheld[0]
		all := q.Real.Scenario
		q.Real.Scenario = all.WithText(quoting.Source, all.Policy+all.Request+all.Cluster)
	}
	return q.ConcealProblems([]report.Problem{quoting}, nil)[0].Message
}

func endsAlike(a, b suite.Row) bool {
	hasSameMark := func(a, b report.DiffLine) bool { return a.Mark == b.Mark }
	if a.At != b.At || a.Index != b.Index || a.Got != b.Got || a.Reason != b.Reason || !slices.EqualFunc(a.Diff, b.Diff, hasSameMark) {
		return false
	}
	return a.Result == nil || a.Result.Outcome == b.Result.Outcome && a.Result.At.Line == b.Result.At.Line && a.Result.StatusAt.Line == b.Result.StatusAt.Line
}

// verdictOnly names the fields one by one, so that a new one stays out until it is known to be safe.
func verdictOnly(r suite.Row) suite.Row {
	return suite.Row{
		At: r.At, Expectation: r.Expectation, Policy: r.Policy, Rule: r.Rule, NamedRule: r.NamedRule, Resource: r.Resource, Want: r.Want, Got: r.Got,
		Verdict: r.Verdict, Reason: r.Reason, Expected: r.Expected, Case: r.Case, Request: r.Request, Index: -1, Detail: answer.RestsOnSecret,
	}
}
