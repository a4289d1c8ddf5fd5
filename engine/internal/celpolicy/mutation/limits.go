package mutation

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/rule/mutated"
	"whymatch/engine/report"
)

// mostHandled is how many bytes one policy may patch for one request. Each operation handles the whole object.
const mostHandled = 16 << 20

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
	if clause := mutated.PastLimit(before, after); clause != "" {
		return pastLimit(clause)
	}
	return nil
}
