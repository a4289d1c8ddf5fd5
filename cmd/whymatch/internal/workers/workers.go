// Package workers does work on all cores, and gives its results in order.
package workers

import (
	"iter"
	"runtime"
	"sync"
)

// Map yields the result of work for each item, with the item's index. Each core has a worker of its own,
// such as an engine. Few results wait to be taken, so memory does not grow with the items.
func Map[Worker, Item, Result any](items []Item, newWorker func() Worker, work func(Worker, Item) Result) iter.Seq2[int, Result] {
	return MapOn(runtime.GOMAXPROCS(0), items, newWorker, work)
}

// MapOn is Map on at most that many cores, for workers that each need much memory.
func MapOn[Worker, Item, Result any](cores int, items []Item, newWorker func() Worker, work func(Worker, Item) Result) iter.Seq2[int, Result] {
	cores = max(1, min(cores, len(items), runtime.GOMAXPROCS(0)))
	return func(yield func(int, Result) bool) {
		results := make([]chan Result, len(items))
		for i := range results {
			results[i] = make(chan Result, 1)
		}
		// With one core, working ahead would only delay what is printed.
		ahead := min(len(items), 4*(cores-1)+1)
		due := make(chan int, ahead)
		var running sync.WaitGroup
		for range cores {
			running.Go(func() {
				worker := newWorker()
				for i := range due {
					results[i] <- work(worker, items[i])
				}
			})
		}
		defer running.Wait()
		defer close(due)
		for i := range ahead {
			due <- i
		}
		for i := range items {
			if !yield(i, <-results[i]) {
				return
			}
			if i+ahead < len(items) {
				due <- i + ahead
			}
		}
	}
}
