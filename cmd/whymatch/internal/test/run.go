package test

import (
	"slices"

	"whymatch/cmd/whymatch/internal/answer"
	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/input"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/cmd/whymatch/internal/workers"
	"whymatch/engine"
	"whymatch/engine/report"
	"whymatch/engine/sorting"
	"whymatch/engine/suite"
	"whymatch/engine/suite/proof"
)

// checked is a test that has run, with the doubts about it.
type checked struct {
	suite.Result
	doubts []proof.Doubt
	// cluster is what --cluster adds to each case.
	cluster sorting.Sorted
	// real has the cases as they are written. Those of Result may have placeholders.
	real []suite.Case
	// explanations are by row, for those that fail.
	explanations map[int][]term.Line
}

// format prints the tests as they come.
type format interface {
	add(*checked)
	end(tally)
}

func (o *options) newFormat() format {
	switch o.format {
	case formatJSON, formatYAML:
		return &jsonFormat{options: o}
	case formatJUnit:
		return &junitFormat{options: o}
	case formatMarkdown:
		return &markdownFormat{options: o}
	}
	return &textFormat{options: o}
}

func (o *options) run() error {
	manifests, err := o.findManifests()
	if err != nil {
		return err
	}
	cluster, err := o.readCluster()
	if err != nil {
		return err
	}
	out := o.newFormat()
	var total tally
	progress := term.NewProgress("manifests run", len(manifests))
	work := func(a *answer.Asker, manifest string) []*checked { return o.runManifest(a, manifest, cluster) }
	for _, tests := range workers.Map(manifests, answer.NewAsker, work) {
		for _, test := range tests {
			total.count(test)
			out.add(test)
		}
		progress.Add(1)
	}
	if total.Expectations+total.Broken+total.Warnings == 0 {
		return o.whyNothingRan()
	}
	out.end(total)
	return total.judge(o.strict)
}

func (o *options) whyNothingRan() error {
	if o.selector != "" {
		return cli.Fail("No expectation fits %s.", report.Code(o.selector))
	}
	return cli.Fail("Every manifest that was found is empty.")
}

// readCluster refuses a text with an error, which would leave every test with no cluster to compare.
func (o *options) readCluster() (sorting.Sorted, error) {
	if len(o.clusterPaths) == 0 {
		return sorting.Sorted{}, nil
	}
	in, err := input.Cluster(o.clusterPaths)
	if err != nil {
		return in.Sorted, err
	}
	for _, sentence := range in.LeftOut {
		term.Complain("Left out: " + sentence)
	}
	asked := answer.NewAsker().Ask(in, answer.Options{IncludeSecrets: o.includeSecrets})
	for _, problem := range asked.Report.Problems {
		if problem.Severity == report.SeverityError {
			return in.Sorted, cli.Fail("--cluster cannot be used. %s: %s", in.Locate(problem.Range), problem.Message)
		}
	}
	return in.Sorted, nil
}

func (o *options) runManifest(a *answer.Asker, manifest string, cluster sorting.Sorted) []*checked {
	files := disk{read: suite.Texts{}}
	tests := o.runAndCheck(a.Engine, files, manifest, cluster)
	if !o.includeSecrets && slices.ContainsFunc(tests, (*checked).hasWords) {
		o.conceal(a, tests, files, manifest)
	}
	for _, test := range tests {
		o.explainFailures(a, test)
	}
	return tests
}

func (o *options) runAndCheck(e *engine.Engine, files suite.Files, manifest string, cluster sorting.Sorted) (tests []*checked) {
	for _, result := range suite.Run(e, files, manifest, o.Options) {
		doubts := proof.Check(e, result, proof.Options{Now: o.Now, Cluster: cluster})
		tests = append(tests, &checked{Result: result, doubts: doubts, cluster: cluster, real: result.Cases})
	}
	return tests
}

// hasWords is true if more than names and verdicts is printed of a test.
func (t *checked) hasWords() bool { return !t.Passes() || len(t.doubts)+len(t.Problems) > 0 }
