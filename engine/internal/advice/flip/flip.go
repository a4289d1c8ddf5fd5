// Package flip finds small changes that give a result another outcome or status. Candidates come
// from the steps that decided it, and each is confirmed by evaluating the changed texts.
package flip

import (
	"slices"

	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

const (
	mostRequestFlips = 3
	// A flip is made of at most this many moves.
	longestRequestPath, longestPolicyPath = 5, 10
)

// would completes "It would …".
var would = map[report.Outcome]string{
	report.OutcomeApplies:    "apply",
	report.OutcomeNotMatched: "not match",
	report.OutcomeExcluded:   "be excluded",
	report.OutcomeNotSent:    "not be sent",
	report.OutcomeFiltered:   "be filtered",
	report.OutcomeNotReached: "not be reached",
	report.OutcomeSkipped:    "be skipped",
	report.OutcomeExcepted:   "be excepted",
	report.OutcomeError:      "be an error",
	report.OutcomeUnknown:    "depend on the cluster",
}

// Finder is Find or FindStatus.
type Finder func(loader *admission.Loader, s *admission.Loaded, index int, options rule.Options) []report.Flip

// Find returns the flips of one result of a loaded scenario, which must be the loader's last.
func Find(loader *admission.Loader, s *admission.Loaded, index int, options rule.Options) []report.Flip {
	se, start := newSearch(loader, s, index, options)
	requestLeads := leadsOf(start, requestMoves)
	policyLeads := leadsOf(start, policyMoves)
	fallback := lastResort(start)
	differs := func(p *position) bool {
		return p.result.Outcome != start.result.Outcome && p.result.Outcome != report.OutcomeInvalidPolicy && !p.result.PastLimit && p.index == index
	}

	// The way to "applies" comes first, so that the probes are not used up before it. Where it
	// passes another outcome, that shows that one change is not enough.
	var halfway, repair *position
	if start.result.Outcome != report.OutcomeApplies {
		repair = se.pursue(start, policyLeads, policyMoves, longestPolicyPath, func(p *position) bool {
			if halfway == nil && differs(p) {
				halfway = p
			}
			return differs(p) && p.result.Outcome == report.OutcomeApplies
		})
	}
	flips := []report.Flip{}
	for _, l := range requestLeads {
		if len(flips) < mostRequestFlips {
			flips = add(flips, start, se.pursue(start, []lead{l}, requestMoves, longestRequestPath, differs))
		}
	}
	flips = add(add(flips, start, halfway), start, repair)
	if len(flips) > 0 {
		return flips
	}
	for _, m := range fallback {
		if found := se.probe(start, m); found != nil && differs(found) {
			return add(flips, start, found)
		}
	}
	return flips
}

func add(flips []report.Flip, start, found *position) []report.Flip {
	if found == nil || found.result.Outcome == report.OutcomeNotMatched && found.request.Resource.GVK != start.request.Resource.GVK {
		return flips // that a rule does not match another kind teaches nothing
	}
	effect := would[found.result.Outcome]
	if start.result.Outcome == report.OutcomeInvalidPolicy && found.result.Outcome != report.OutcomeApplies {
		effect = "install, and then " + effect + "," // so that a right fix does not read as a bad one
	}
	return addTitled(flips, start, found, "It would "+effect+" if "+report.Join(found.clauses, "and"))
}

func addTitled(flips []report.Flip, start, found *position, title string) []report.Flip {
	flip := report.Flip{Title: title, Outcome: found.result.Outcome, Status: found.result.Status, Scenario: found.loaded.Scenario}
	for _, source := range report.Sources {
		if flip.Scenario.Text(source) != start.loaded.Text(source) {
			flip.Changed = append(flip.Changed, source)
		}
	}
	if slices.ContainsFunc(flips, func(other report.Flip) bool { return other.Title == flip.Title || other.Scenario == flip.Scenario }) {
		return flips
	}
	return append(flips, flip)
}
