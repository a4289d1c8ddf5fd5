package answer

import (
	"iter"
	"runtime"
	"strings"

	"whymatch/cmd/whymatch/internal/workers"
	"whymatch/engine"
	"whymatch/engine/report"
)

// Batches cuts a question between its requests. Together they get the answers that it would get as a whole.
func (q Question) Batches() []Question {
	inputs := q.Real.Batches()
	if len(inputs) == 1 {
		return []Question{q}
	}
	batches := make([]Question, len(inputs))
	for i, printable := range q.Printable.Batches() {
		batches[i] = q
		batches[i].Real = inputs[i]
		batches[i].Printable = printable
	}
	run := survey(batches)
	for i := range batches {
		batches[i].Options.Run = run
	}
	return batches
}

// survey finds what the requests of each batch add to the answers of the others.
func survey(batches []Question) (run engine.Run) {
	var bringers strings.Builder
	for _, part := range Each(batches, func(a *Asker, q Question) engine.Run { return a.Engine.Survey(q.Real.Scenario) }) {
		bringers.WriteString(part.Bringers)
		run.Names = append(run.Names, part.Names...)
	}
	// Many batches bring the same kinds.
	run.Bringers = newEngine().Survey(batches[0].Real.Scenario.WithText(report.SourceRequest, bringers.String())).Bringers
	return run
}

// Every worker holds the policies and the cluster text, read, at about this many times their size.
const (
	growth          = 60
	memoryOfWorkers = 400 << 20
)

// Each works on the batches of one question in parallel, and yields in order.
func Each[Result any](batches []Question, work func(*Asker, Question) Result) iter.Seq2[int, Result] {
	shared := batches[0].Real.Scenario
	cores := min(runtime.GOMAXPROCS(0), max(2, memoryOfWorkers/(1+growth*(len(shared.Policy)+len(shared.Cluster)))))
	return workers.MapOn(cores, batches, NewAsker, work)
}
