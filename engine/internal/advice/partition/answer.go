package partition

import (
	"slices"

	"whymatch/engine/report"
)

func progress(outcome report.Outcome) int {
	return slices.Index([]report.Outcome{
		report.OutcomeNotMatched, report.OutcomeExcluded, report.OutcomeNotSent, report.OutcomeFiltered, report.OutcomeNotReached,
		report.OutcomeError, report.OutcomeSkipped, report.OutcomeExcepted, report.OutcomeUnknown, report.OutcomeApplies,
	}, outcome)
}

// GetsPast reports whether an outcome is a hole. An error and an unknown are not.
func GetsPast(outcome report.Outcome) bool {
	return outcome != report.OutcomeApplies && outcome != report.OutcomeError && outcome != report.OutcomeUnknown
}

// stoppingStage returns the stage by which a request gets past an installed rule, or nil.
func stoppingStage(result report.Result) *report.Stage {
	if result.Trace == nil || !GetsPast(result.Outcome) || result.Outcome == report.OutcomeInvalidPolicy {
		return nil
	}
	stages := result.Trace.Stages
	deciding := &stages[slices.IndexFunc(stages, func(stage report.Stage) bool { return stage.Deciding })]
	if deciding.Step.Verdict == report.Failed { // it is not sent because the API server refuses it
		return nil
	}
	return deciding
}

// IsHole reports whether a request has got past a rule. It needs the result's trace.
func IsHole(result report.Result) bool {
	return result.Outcome == report.OutcomeInvalidPolicy || stoppingStage(result) != nil
}

// rank orders the stages that have gates. The rest come after them.
func rank(stage report.StageName) int {
	order := []report.StageName{report.StageMatch, report.StageExclude, report.StageSent, report.StageFilters}
	if i := slices.Index(order, stage); i >= 0 {
		return i
	}
	return len(order)
}

// ofTarget are the checks that, for a request which passes the gates, read only its resource and its operation.
var ofTarget = []report.StepKind{
	report.StepKinds, report.StepOperations, report.StepScope, report.StepAutogen, report.StepMode, report.StepWebhook,
	report.StepWebhookRules, report.StepAdmission, report.StepSetting, report.StepHandler, report.StepFilter, report.StepBinding,
}

// answer holds one rule's result against what the leaf's gates have proposed.
func (x *exploration) answer(i int, l *leaf, result report.Result) (a Answer) {
	a = Answer{Result: result, WouldBe: result.OutcomeIfInstalled()}
	a.Result.Trace = nil
	g := l.stops[i]
	stage := stoppingStage(result)
	check, at := x.members[i].checkThatStops(result)
	var proposed *Stop
	if g != nil {
		proposed = &Stop{Stage: g.stage, Constraints: simplest(l.reason(g.stops)), Exception: g.exception}
	}
	switch {
	case result.Outcome == report.OutcomeInvalidPolicy:
		a.Stop = &Stop{Stage: report.StageInstall}
	case x.whole[i] != nil && stage != nil:
		a.Stop = x.whole[i]
	case g != nil && contradicts(result, g):
		g.isSoft = true
		x.isContradicted = true
	case stage == nil:
		a.Behind = proposed
	case g != nil && (g.exception == "" && check == nil || g.exception != "" && stage.Name == report.StageExceptions):
		a.Stop = proposed
	case check != nil:
		check.isTurned = true
		a.Stop = &Stop{Stage: stage.Name, Check: check, Exception: check.exceptionKey()}
		if !check.readsOnlyOperation() {
			a.Stop.Constraints = []report.Constraint{checkAt(at)}
		}
		a.Behind = proposed
	default:
		a.Stop = x.unforeseen(i, l, stage)
		a.Behind = proposed
	}
	return a
}

// contradicts reports whether a request has got further than a gate that should have stopped it.
func contradicts(result report.Result, g *gate) bool {
	if result.Outcome == report.OutcomeApplies {
		return true
	}
	passes := map[report.StageName]bool{}
	for _, stage := range result.Trace.Stages {
		passes[stage.Name] = stage.State == report.StatePassed || stage.State == report.StateEmpty
	}
	// A CEL policy's objectSelector and a binding show in `match` and `exclude`.
	return passes[g.stage] && passes[report.StageMatch] && (passes[report.StageExclude] || g.stage == report.StageMatch)
}

// unforeseen describes a stop that no gate stands for by the check that has made it.
func (x *exploration) unforeseen(i int, l *leaf, stage *report.Stage) *Stop {
	stop := &Stop{Stage: stage.Name}
	reason := stage.Step.Reasons()[0]
	by := checkAt(reason.Want.At)
	if by.At.IsZero() {
		by.Values = []string{string(reason.Kind)}
	}
	for _, g := range x.plans[i] {
		if v, _ := l.decide(g.stops); v == yes && g.isSoft && g.stage == stage.Name {
			stop.Exception = g.exception
			stop.Sees = simplest(l.reason(g.stops))
			break
		}
	}
	stop.Constraints = []report.Constraint{by}
	return stop
}

// isStoppedBy tests a constraint of the field "check".
func isStoppedBy(c report.Constraint, result report.Result) (isStopped bool) {
	stage := stoppingStage(result)
	if stage == nil {
		return false
	}
	stage.Step.WalkDecisive(func(step *report.Step) {
		isStopped = isStopped || c.At.Contains(step.Want.At) || slices.Contains(c.Values, string(step.Kind))
	})
	return isStopped
}
