package flip

import (
	"slices"

	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// A body shows only its first failures, and one failure can hide the next, so a flip takes rounds.
// With more than mostUnshown failures to come, they would not be enough.
const mostRounds, mostUnshown = 10, 100

// goals has the statuses that are worth reaching from each, with what completes "It would …".
var goals = map[report.Status]map[report.Status]string{
	report.StatusFail:  {report.StatusPass: "pass"},
	report.StatusError: {report.StatusPass: "pass"},
	report.StatusPass:  {report.StatusFail: "fail"},
	report.StatusSkip:  checked,
	report.StatusNone:  checked,
}

var checked = map[report.Status]string{report.StatusPass: "be checked, and pass,", report.StatusFail: "be checked, and fail,"}

// FindStatus returns the changes to the request that give a rule which applies another status.
func FindStatus(loader *admission.Loader, s *admission.Loaded, index int, options rule.Options) []report.Flip {
	se, start := newSearch(loader, s, index, options)
	flips := []report.Flip{}
	goal := goals[start.result.Status]
	if goal == nil {
		return flips
	}
	if bodyOf(start).Kind == report.StepOldObject { // it has been checked
		goal = goals[report.StatusFail]
	}
	found := start
	for range mostRounds {
		if found = se.nextRound(found, goal); found == nil {
			break
		}
		if effect, arrived := goal[found.result.Status]; arrived {
			return addTitled(flips, start, found, "It would "+effect+" if "+describe(start, found))
		}
	}
	return flips
}

func bodyOf(p *position) *report.Step {
	stages := p.result.Trace.Stages
	return stages[slices.IndexFunc(stages, func(stage report.Stage) bool { return stage.Name == report.StageBody })].Step
}

// nextRound takes the first plan that reaches the goal, or else the first that gets past some check.
func (se *search) nextRound(from *position, goal map[report.Status]string) (nearer *position) {
	before := obstacles(bodyOf(from))
	plans := plansFor(bodyOf(from))
	if len(plans) == 0 || se.probes <= 0 || before[unshown] > mostUnshown {
		return nil
	}
	for _, a := range se.attempts(from, plans) {
		next := se.probe(from, a.move)
		if next == nil || next.index != from.index || next.result.Status == "" || next.result.PastLimit || !a.isCarriedOut(from, next) {
			continue
		}
		if _, arrived := goal[next.result.Status]; arrived {
			return next
		}
		isOnTheWay := next.result.Status == from.result.Status || next.result.Status == report.StatusFail
		if nearer == nil && isOnTheWay && hasLostOne(before, obstacles(bodyOf(next))) {
			nearer = next
		}
	}
	if nearer == nil {
		return nil
	}
	se.probes--
	return se.visit(nearer.loaded.Scenario, nearer.clauses) // later probes may have moved its nodes
}

var unshown = identity{kind: report.StepOmitted}

// obstacles has each field that stands in the way of a check, and counts the failures that are not shown.
func obstacles(body *report.Step) map[identity]int {
	counts := map[identity]int{}
	body.WalkDecisive(func(step *report.Step) {
		if step.Kind == report.StepOmitted {
			counts[unshown] += step.Count
		}
		for _, change := range step.Changes {
			counts[identity{kind: step.Kind, want: show.PlainPath(change.Path), at: step.Want.At}] = 1
		}
	})
	return counts
}

func hasLostOne(before, after map[identity]int) bool {
	for check, count := range before {
		if after[check] < count {
			return true
		}
	}
	return false
}
