package diff

import (
	"slices"
	"sync"

	"whymatch/cmd/whymatch/internal/answer"
	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/cmd/whymatch/internal/input"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/cmd/whymatch/internal/workers"
	"whymatch/engine"
	"whymatch/engine/report"
)

// task is one part of a comparison: a batch of the given requests, or else one change.
type task struct {
	batch  *answer.Question
	change int
}

// done is a task's part, without secrets.
type done struct {
	report.Comparison
	problems []report.Problem
}

// worker has both sides installed: as they are, and on first need with placeholders for their secrets.
type worker struct {
	real *engine.Comparer
	// redacted is nil if there are no secrets.
	redacted func() *engine.Comparer
	// hasPlainSides is set if only the given requests can have secrets.
	hasPlainSides bool
}

func newWorker(q question) *worker {
	install := func(sides [2]input.Input) *engine.Comparer {
		var versions [2]engine.Version
		for i, side := range sides {
			versions[i] = engine.Version{Policy: side.Scenario.Policy, Cluster: side.Scenario.Cluster, Files: side.PolicyFiles()}
		}
		return answer.NewAsker().Engine.Comparer(versions[before], versions[after], q.options)
	}
	w := &worker{real: install(q.real), hasPlainSides: q.hasPlainSides()}
	if q.holdsSecrets {
		w.redacted = sync.OnceValue(func() *engine.Comparer { return install(q.printable) })
	}
	return w
}

// ask returns a part with the verdicts of the real texts, and the words of those with placeholders.
func (w *worker) ask(part func(c *engine.Comparer, isReal bool) report.Comparison) report.Comparison {
	truth := part(w.real, true)
	if w.redacted == nil || len(truth.Policies)+len(truth.Differences)+len(truth.Gaps) == 0 {
		return truth
	}
	told := report.NewComparison()
	if w.redacted().Changes() == w.real.Changes() {
		told = part(w.redacted(), false)
	}
	return concealed(truth, told)
}

func (w *worker) do(t task) done {
	switch {
	case t.batch != nil:
		return w.compareBatch(t.batch)
	case w.hasPlainSides:
		return done{Comparison: w.real.Derive(t.change)}
	}
	return done{Comparison: w.ask(func(c *engine.Comparer, _ bool) report.Comparison { return c.Derive(t.change) })}
}

func (w *worker) compareBatch(batch *answer.Question) (d done) {
	d.Comparison = w.ask(func(c *engine.Comparer, isReal bool) (part report.Comparison) {
		if isReal {
			part, d.problems = c.Given(batch.Real.Scenario.Request)
		} else {
			part, _ = c.Given(batch.Printable.Scenario.Request)
		}
		return part
	})
	if d.problems != nil && w.redacted != nil {
		_, told := w.redacted().Given(batch.Printable.Scenario.Request)
		d.problems = batch.ConcealProblems(d.problems, told)
	}
	return d
}

// Installing this many bytes of policies takes about as long as a task does. Every worker holds both
// sides, so there are never more workers than fit the memory.
const bytesPerTask, bytesOfWorkers = 50 << 10, 6 << 20

func (o *options) compare(in given) (*findings, error) {
	q := o.pose(in)
	first := newWorker(q)
	if err := o.checkReadable(first.real, in); err != nil {
		return nil, err
	}
	var tasks []task
	for i := range q.batches {
		tasks = append(tasks, task{batch: &q.batches[i]})
	}
	for change := range first.real.Changes() {
		tasks = append(tasks, task{change: change})
	}
	found := &findings{given: in, holdsSecrets: q.holdsSecrets, changes: first.real.Changes()}
	found.sides = q.printable
	found.Comparison = first.ask(func(c *engine.Comparer, _ bool) report.Comparison { return c.Policies() })

	idle := make(chan *worker, 1)
	idle <- first
	hire := func() *worker {
		select {
		case w := <-idle:
			return w
		default:
			return newWorker(q)
		}
	}
	size := len(in.sides[before].Scenario.Policy) + len(in.sides[after].Scenario.Policy)
	cores := min(1+len(tasks)/(1+size/bytesPerTask), max(2, bytesOfWorkers/(1+size)))
	progress := term.NewProgress("changed rules and batches of resources compared", len(tasks))
	for i, d := range workers.MapOn(cores, tasks, hire, (*worker).do) {
		found.take(d, tasks[i])
		progress.Add(1)
	}
	return found, nil
}

// checkReadable prints why a side cannot be read, in words without secrets.
func (o *options) checkReadable(c *engine.Comparer, in given) error {
	for i, name := range []report.Side{report.SideOld, report.SideNew} {
		if c.Unreadable(name) == nil {
			continue
		}
		told := answer.NewAsker().Ask(in.sides[i].WithText(report.SourceRequest, input.Input{}), o.Options)
		for _, problem := range told.Report.Problems {
			if problem.Severity == report.SeverityError && slices.Contains(told.Report.Unreadable, problem.Source) {
				term.Complain(told.Locate(problem.Range).String() + ": " + problem.Message)
			}
		}
		return cli.Fail("The %s side cannot be read, so nothing was compared.", name)
	}
	return nil
}
