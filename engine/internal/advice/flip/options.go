package flip

import (
	"cmp"
	"fmt"
	"slices"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/report"
)

// leaf is a single check whose verdict has to change.
type leaf struct {
	*report.Step
	stage report.StageName
	// ofNamespace is set for a check of the namespace's labels rather than the object's.
	ofNamespace bool
}

func (l leaf) operands() *report.Operands { return cmp.Or(l.Operands, &report.Operands{}) }

// identity tells whether a check still stands after a move. One that holds points at whichever
// item matched, so its place is left out.
func (l leaf) identity() identity {
	if l.Kind == report.StepCELCondition { // it has many tests, and one less in the way is progress
		return identity{l.stage, l.Kind, fmt.Sprint(l.Text, l.Changes), report.Range{}}
	}
	if l.Holds() {
		return identity{l.stage, l.Kind, l.Want.Text, report.Range{}}
	}
	return identity{l.stage, l.Kind, l.Want.Text, l.Want.At}
}

type identity struct {
	stage report.StageName
	kind  report.StepKind
	want  string
	at    report.Range
}

// option is a set of checks that together turn a stage around.
type option []leaf

// The ways to turn one step around can multiply, so only this many are kept.
const mostOptions = 4

// cost counts another kind of object as a bigger change than another value.
func (o option) cost() (cost int) {
	for _, l := range o {
		cost++
		if l.Kind == report.StepKinds || l.Kind == report.StepRuleNames {
			cost += 2
		}
	}
	return cost
}

func cheapest(all []option) []option {
	collect.Sort(all, func(a, b option) int { return cmp.Compare(a.cost(), b.cost()) })
	return all[:min(len(all), mostOptions)]
}

// waysToChange lists the ways to change a result: past the stages that stop it, or, if none does, into any.
func waysToChange(result report.Result) (all []option) {
	stages := result.Trace.Stages
	if result.Outcome == report.OutcomeApplies {
		for _, stage := range slices.Backward(stages) {
			if stage.Step != nil && !slices.Contains([]report.StageName{report.StageSent, report.StageFilters, report.StageApplyRules, report.StageBody}, stage.Name) {
				all = append(all, ways(leaf{Step: stage.Step, stage: stage.Name})...)
			}
		}
		return cheapest(all)
	}
	stopping := cmp.Or(stopsAt[result.OutcomeIfInstalled()], report.StagePreconditions)
	for _, stage := range stages {
		if stage.Deciding || result.Outcome == report.OutcomeInvalidPolicy && stage.Name == stopping && stage.State != report.StatePassed && stage.Step != nil {
			all = append(all, ways(leaf{Step: stage.Step, stage: stage.Name})...)
		}
	}
	return all
}

// stopsAt is where a refused policy's checks would have stopped a request, if not at its conditions.
var stopsAt = map[report.Outcome]report.StageName{
	report.OutcomeNotMatched: report.StageMatch,
	report.OutcomeExcluded:   report.StageExclude,
	report.OutcomeNotSent:    report.StageSent,
	report.OutcomeFiltered:   report.StageFilters,
	report.OutcomeExcepted:   report.StageExceptions,
}

func ways(parent leaf) []option {
	var settling []leaf
	for i := range parent.Children {
		if child := &parent.Children[i]; (child.Verdict == parent.Verdict || child.Decisive && child.Kind == report.StepCELCondition) && (parent.Group || parent.Kind == report.StepException) {
			ofNamespace := parent.ofNamespace || parent.Kind == report.StepNamespaceSelector || parent.Kind == report.StepWebhookNamespaces
			settling = append(settling, leaf{child, parent.stage, ofNamespace})
		}
	}
	if len(settling) == 0 {
		return []option{{parent}}
	}
	// An `any` that holds, or an `all` that does not, stays so until every such child has changed.
	if parent.IsOr == parent.Holds() && len(settling) > 1 {
		return []option{collect.FlatMap(settling, func(child leaf) []leaf { return ways(child)[0] })}
	}
	return cheapest(collect.FlatMap(settling, ways))
}

func stillDecides(result report.Result, check identity) bool {
	return slices.ContainsFunc(waysToChange(result), func(o option) bool {
		return slices.ContainsFunc(o, func(l leaf) bool { return l.identity() == check })
	})
}
