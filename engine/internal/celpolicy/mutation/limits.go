package mutation

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/report"
)

const (
	// These two end a runaway that goes from policy to policy, each of which has a budget of its own.
	largestObject = 4 << 20
	mostPatchedIn = 20_000
	// mostHandled is how many bytes one policy may patch for one request. Each operation handles the whole object.
	mostHandled = 16 << 20
)

func pastLimit(clause string) *report.Step {
	step := &report.Step{Kind: report.StepPatch}
	step.StopAtLimit(clause)
	return step
}

// spend pays for one pass over an object.
func (m *mutator) spend(size int) *report.Step {
	m.handled += size
	if m.handled > mostHandled {
		return pastLimit("it takes more work than one rule may do on one request")
	}
	return nil
}

func checkOutcome(before, after *yamlnode.Node) *report.Step {
	if after == before {
		return nil
	}
	if size := after.Size(); size > largestObject && size > before.Size() {
		return pastLimit("it makes the object larger than 4 MiB")
	}
	if isDeeperThan(library.DeepestValue, after) {
		return pastLimit("it gives the object more than 200 levels")
	}
	patchedIn := 0
	after.Walk(func(n *yamlnode.Node) {
		if n.Source() == report.SourcePolicy {
			patchedIn++
		}
	})
	if patchedIn > mostPatchedIn {
		return pastLimit("mutations have then written more than 20,000 of the object's values")
	}
	return nil
}

func isDeeperThan(levels int, n *yamlnode.Node) bool {
	for _, item := range n.Items() {
		if levels == 0 || isDeeperThan(levels-1, item) {
			return true
		}
	}
	for _, field := range n.Fields() {
		if levels == 0 || isDeeperThan(levels-1, field.Value) {
			return true
		}
	}
	return false
}
