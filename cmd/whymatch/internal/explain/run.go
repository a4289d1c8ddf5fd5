package explain

import (
	"cmp"
	"fmt"
	"slices"

	"whymatch/cmd/whymatch/internal/answer"
	"whymatch/cmd/whymatch/internal/input"
	"whymatch/cmd/whymatch/internal/link"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
)

// batch is the answer for some of the requests.
type batch struct {
	answer.Answer
	// asker has worked on it, and is free for more once all batches are answered.
	asker *answer.Asker
	// shown counts Report.Results. Explained has an item for each, once they are to be told in detail.
	shown     []int
	explained []answer.Explained
	// firstRequest is the number of requests in the batches before it.
	firstRequest int
}

// format prints an answer as it comes.
type format interface {
	// mostInDetail is how many results get their traces without --trace.
	mostInDetail() int
	add(*batch)
	end(*ending)
}

// ending is what is known once every request is answered.
type ending struct {
	answer.Question
	tally
	rules          []report.RuleInfo
	problems       []placedProblem
	namedRule      *int
	unreadable     []report.Source
	restsOnSecrets bool
	link           string
}

// placedProblem is a problem with the batch's input, which its lines count in.
type placedProblem struct {
	report.Problem
	in input.Input
}

func (o *options) run() error {
	in, err := input.Gather(o.paths)
	if err != nil {
		return err
	}
	end := &ending{Question: answer.NewAsker().Pose(in, o.Options)}
	if o.site != nil {
		if end.link, err = link.Write(o.site, end.Printable.Scenario); err != nil {
			return err
		}
	}
	var out format = &textFormat{options: o, requests: in.Requests()}
	if o.json {
		out = &jsonFormat{}
	}
	o.answerAll(end, out)
	out.end(end)
	return o.judge(end)
}

// answerAll holds batches back for as long as their results may be few enough to be told in detail.
func (o *options) answerAll(end *ending, out format) {
	batches := end.Batches()
	progress := term.NewProgress("requests answered", end.Real.Requests())
	var waiting []*batch
	isTold := map[string]bool{}
	for i, b := range answer.Each(batches, o.answer) {
		b.firstRequest = end.requests
		end.take(b, o, isTold)
		if len(b.shown) == 0 {
			b.Report.Results = nil
		}
		waiting = append(waiting, b)
		if o.trace || end.shown > out.mostInDetail() {
			for _, due := range waiting {
				out.add(due)
			}
			waiting = nil
		}
		progress.Add(batches[i].Real.Requests())
	}
	for _, b := range waiting {
		b.explain()
		out.add(b)
	}
}

func (o *options) answer(asker *answer.Asker, q answer.Question) *batch {
	b := &batch{Answer: asker.Answer(q), asker: asker}
	shown := o.selection
	// JSON is for programs, which get every variant.
	shown.all = o.all || o.json
	for i := range b.Report.Results {
		if shown.shows(&b.Report, &b.Report.Results[i]) {
			b.shown = append(b.shown, i)
		}
	}
	if o.trace {
		b.explain()
	}
	if o.json {
		b.encodeObjects()
	} else {
		b.dropObjects()
	}
	return b
}

// explain adds the traces and the flips of the shown results, and the diffs of their requests.
func (b *batch) explain() {
	for position, index := range b.shown {
		result := b.asker.Explain(b.Answer, index)
		if position == 0 || result.Request != b.explained[position-1].Request {
			b.Report.Admissions[result.Request] = b.asker.WithDiffs(b.Answer, result.Request)
		}
		b.explained = append(b.explained, result)
	}
}

// encodeObjects keeps the objects as JSON while they wait, which takes a tenth of the memory.
func (b *batch) encodeObjects() {
	for i, admission := range b.Report.Admissions {
		if admission.Object != nil {
			b.Report.Admissions[i].Object = input.Marshal(admission.Object)
		}
	}
}

func (b *batch) dropObjects() {
	for i := range b.Report.Admissions {
		b.Report.Admissions[i].Object = nil
	}
}

// take notes what the end needs of a batch. Each batch repeats the problems of the policies and the cluster.
func (end *ending) take(b *batch, o *options, isTold map[string]bool) {
	end.count(b, o)
	end.rules = b.Report.Rules
	end.namedRule = cmp.Or(end.namedRule, b.Report.NamedRule)
	for _, source := range b.Report.Unreadable {
		if !slices.Contains(end.unreadable, source) {
			end.unreadable = append(end.unreadable, source)
		}
	}
	end.restsOnSecrets = end.restsOnSecrets || b.RestsOnSecrets
	for _, problem := range b.Report.Problems {
		key := fmt.Sprint(problem.Range, problem.Message)
		if problem.Source == report.SourceRequest || !isTold[key] {
			isTold[key] = true
			end.problems = append(end.problems, placedProblem{problem, b.Input})
		}
	}
}
