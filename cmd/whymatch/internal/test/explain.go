package test

import (
	"whymatch/cmd/whymatch/internal/answer"
	"whymatch/cmd/whymatch/internal/describe"
	"whymatch/cmd/whymatch/internal/input"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/suite"
	"whymatch/engine/suite/proof"
)

// inputOf finds the places of a row's sentences in the files.
func (t *checked) inputOf(row suite.Row) input.Input {
	return inputOf(proof.InCluster(t.Cases[row.Case], t.cluster))
}

func inputOf(c suite.Case) input.Input { return input.Of(c.Scenario, c.Pieces...) }

// One slip can fail every row of a test alike, so only the first few get their stages and flips.
const mostInDetail = 3

func (o *options) explainFailures(a *answer.Asker, t *checked) {
	t.explanations = map[int][]term.Line{}
	inDetail := 0
	for i, row := range t.Rows {
		switch {
		case row.Verdict == suite.Met, row.Result == nil, row.Reason == suite.ReasonResourceError:
		case o.format == formatJSON, o.format == formatYAML, row.Diff != nil, inDetail >= mostInDetail && !o.detailed:
			t.explanations[i] = []term.Line{term.Prose(describe.Reason(t.inputOf(row), *row.Result))}
		default:
			inDetail++
			c := t.Cases[row.Case]
			asked := a.Answer(answer.Question{Real: inputOf(t.real[row.Case]), Printable: inputOf(c), Options: c.Options(o.Now)})
			t.explanations[i] = describe.Result(asked.Input, a.Explain(asked, row.Index), false)
		}
	}
}
