package flip

import (
	"slices"

	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// A body shows only its first failures, and one failure can hide the next, so a flip takes rounds.
const mostRounds = 10

// goals has the statuses that are worth reaching from each, with what completes "It would …".
var goals = map[report.Status]map[report.Status]string{
	report.StatusFail:  {report.StatusPass: "pass"},
	report.StatusError: {report.StatusPass: "pass"},
	report.StatusPass:  {report.StatusFail: "fail"},
	report.StatusSkip:  {report.StatusPass: "be checked, and pass,", report.StatusFail: "be checked, and fail,"},
}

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
	for _, a := range se.attempts(from, plansFor(bodyOf(from))) {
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
	return se.visit(nearer.loaded.Scenario, nearer.clauses) // later probes may have moved its nodes
}

// obstacles counts the checks that stand in the way, and the failures that are not shown.
func obstacles(body *report.Step) map[identity]int {
	counts := map[identity]int{}
	body.WalkDecisive(func(step *report.Step) {
		switch {
		case step.Kind == report.StepOmitted:
			counts[identity{kind: step.Kind}] += step.Count
		case step.Kind == report.StepValidation:
			counts[leaf{Step: step}.identity()]++
		case len(step.Changes) > 0:
			counts[identity{kind: step.Kind, want: spelled(step.Changes[0].Path), at: step.Want.At}]++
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

// plan is changes that are made together.
type plan []report.Change

const mostPlans = 12

// plansFor lists ways to turn a step around, the smallest first.
func plansFor(step *report.Step) (plans []plan) {
	for _, change := range step.Changes[:min(len(step.Changes), mostPlans)] {
		plans = append(plans, append(plan{change}, change.Also...))
	}
	if plans != nil {
		return plans
	}
	// An `any` that holds, or an `all` that does not, stays so until every deciding child has changed.
	needsAll := step.IsOr == step.Holds() && step.Verdict != report.NotRun
	for i := range step.Children {
		if child := &step.Children[i]; child.Decisive && needsAll {
			plans = together(plans, plansFor(child))
		} else if child.Decisive {
			plans = append(plans, plansFor(child)...)
		}
	}
	slices.SortStableFunc(plans, func(a, b plan) int { return len(a) - len(b) })
	return plans[:min(len(plans), mostPlans)]
}

// together pairs the first plans of two checks, then their second ones, and so on.
func together(a, b []plan) (plans []plan) {
	if a == nil || b == nil {
		return append(a, b...)
	}
	for i := range max(len(a), len(b)) {
		plans = append(plans, slices.Concat(a[min(i, len(a)-1)], b[min(i, len(b)-1)]))
	}
	return plans
}
