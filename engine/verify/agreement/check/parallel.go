package main

import (
	"runtime"
	"sync"

	"whymatch/engine/verify/agreement"
)

// lookahead is how far the other workers may get ahead of one that has a slow scenario.
const lookahead = 256

// inParallel works on scenarios with every core, each worker with a Judge of its own, and takes
// the outcomes in the scenarios' order. It ends at the first error.
func inParallel[T any](each func(visitor) error, work func(agreement.Case, agreement.Judge) (T, error), take func(T)) error {
	type job struct {
		scenario agreement.Case
		outcome  T
		err      error
		done     chan struct{}
	}
	jobs := make(chan *job)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer close(jobs)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			judge := agreement.NewJudge()
			for j := range jobs {
				j.outcome, j.err = work(j.scenario, judge)
				close(j.done)
			}
		})
	}
	var pending []*job
	takeAllBut := func(left int) error {
		for ; len(pending) > left; pending = pending[1:] {
			<-pending[0].done
			if pending[0].err != nil {
				return pending[0].err
			}
			take(pending[0].outcome)
		}
		return nil
	}
	err := each(func(scenario agreement.Case) error {
		j := &job{scenario: scenario, done: make(chan struct{})}
		pending = append(pending, j)
		jobs <- j
		return takeAllBut(lookahead)
	})
	if err != nil {
		return err
	}
	return takeAllBut(0)
}
