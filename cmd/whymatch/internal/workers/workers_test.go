package workers

import (
	"runtime"
	"sync/atomic"
	"testing"
)

func TestResultsComeInOrderAndEachWorkerIsAlone(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	items := make([]int, 200)
	for i := range items {
		items[i] = i
	}
	square := func(isBusy *atomic.Bool, n int) int {
		if isBusy.Swap(true) {
			t.Error("a worker has two items at once")
		}
		defer isBusy.Store(false)
		runtime.Gosched()
		return n * n
	}
	next := 0
	for i, result := range Map(items, func() *atomic.Bool { return new(atomic.Bool) }, square) {
		if i != next || result != i*i {
			t.Fatalf("result %d is item %d, with %d", next, i, result)
		}
		next++
	}
	if next != len(items) {
		t.Errorf("%d results of %d", next, len(items))
	}
}

func TestWorkStaysCloseToWhatIsTaken(t *testing.T) {
	var done atomic.Int32
	for range MapOn(2, make([]int, 1000), func() any { return nil }, func(any, int) int32 { return done.Add(1) }) {
		break
	}
	if done.Load() > 10 {
		t.Errorf("%d items were worked on for one result", done.Load())
	}
}

func TestNoItemsGiveNoResults(t *testing.T) {
	for i := range Map(nil, func() any { return nil }, func(any, int) int { return 0 }) {
		t.Errorf("there is a result %d", i)
	}
}
