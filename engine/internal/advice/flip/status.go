package flip

import (
	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// FindStatus returns the changes to the request that give a rule which applies another status.
func FindStatus(loader *admission.Loader, s *admission.Loaded, index int, options rule.Options) []report.Flip {
	se, start := newSearch(loader, s, index, options)
	flips := []report.Flip{}
	if start.result.Status != report.StatusFail {
		return flips
	}
	var moves []move
	stages := start.result.Trace.Stages
	stages[len(stages)-1].Step.WalkDecisive(func(step *report.Step) {
		moves = append(moves, start.changeMoves(leaf{Step: step})...)
	})
	for _, m := range moves {
		if found := se.probe(start, m); found != nil && found.index == index && found.result.Status == report.StatusPass {
			return addTitled(flips, start, found, "It would pass if "+m.clause)
		}
	}
	return flips
}
