package partition

import (
	"fmt"
	"slices"

	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

const (
	// An evaluation costs one more for each so many bytes of the request, and this much if it runs into a limit.
	bytesPerEvaluation, costOfLimit = 8 << 10, 500
	// fewestPerTarget is what a target may spend on requests that pass the gates, however many targets there are.
	fewestPerTarget = 40
)

// exploration is the work on one target.
type exploration struct {
	*Space
	target *Target
	plans  [][]gate
	// whole has, for each rule, the stop that the whole target gets past it by, or nil.
	whole []*Stop
	// evaluated holds the results of each request so far, with their traces.
	evaluated map[string][]report.Result
	classes   []Class
	// isContradicted is set once a gate has been made soft, so that the walk must start again.
	isContradicted bool
}

// explore adds a target's classes. Left counts the targets that are to share the budget.
func (s *Space) explore(t *Target, left int) {
	resource := t.Resources[0]
	start := sample.New(resource)
	if s.start != nil {
		start = s.start.For(resource)
	}
	start.Operation = t.Operation
	if t.Operation != kube.Update {
		start.OldObject = nil
	}
	for _, own := range s.sides {
		own.load(resource)
	}
	t.solver = solver{start, s.sides[0].Loaded.Cluster}
	x := &exploration{Space: s, target: t, whole: make([]*Stop, len(s.members)), evaluated: map[string][]report.Result{}}
	for _, m := range s.members {
		x.plans = append(x.plans, s.plan(m, resource, t.Operation))
	}
	reserve := s.budget - max(fewestPerTarget, 2*s.budget/left)
	probes := x.probe()
	if !slices.Contains(x.whole, nil) {
		x.visit(probes[0])
	} else {
		x.walkAll(reserve)
	}
	s.Classes = append(s.Classes, x.classes...)
}

// probe finds the rules that no request of the target can get to, and takes their gates away. It
// returns a leaf for each rule that shows why.
func (x *exploration) probe() (probes []*leaf) {
	for i, gates := range x.plans {
		fixed := slices.IndexFunc(gates, func(g gate) bool { return g.stops.is(true) && !g.isSoft && g.exception == "" })
		before := gates
		if fixed >= 0 {
			before = gates[:fixed]
		}
		var passing *leaf
		x.walk(x.target, [][]gate{before}, func(l *leaf) bool {
			if l.stops[0] == nil {
				passing = l
			}
			return passing == nil
		})
		if passing == nil {
			continue
		}
		r, found := x.target.solver.solve(passing.literals)
		if !found || !x.isIn(passing, r) {
			continue
		}
		results := x.evaluate(r)
		if results == nil {
			continue
		}
		stage := stoppingStage(results[i])
		if check, _ := x.members[i].checkThatStops(results[i]); stage == nil || check != nil {
			continue
		}
		if stage.Step.IsSettledBy(ofTarget) || fixed >= 0 && rank(stage.Name) <= rank(gates[fixed].stage) {
			x.whole[i] = &Stop{Stage: stage.Name, Reason: stage.Step.Reasons()[0].Kind}
			x.plans[i] = nil
			passing.stops = make([]*gate, len(x.plans))
			probes = append(probes, passing)
		}
	}
	return probes
}

// walkAll stops evaluating requests that pass the gates once the budget is down to the reserve.
func (x *exploration) walkAll(reserve int) {
	for again := true; again; again = x.isContradicted {
		x.isContradicted = false
		x.classes = nil
		x.target.IsCut = false
		seen := map[string]bool{}
		isComplete := x.walk(x.target, x.plans, func(l *leaf) bool {
			reasons, isStopped := x.reasons(l)
			switch {
			case isStopped && seen[reasons]:
			case x.budget <= reserve && seen[reasons]:
				x.target.IsCut = true
			default:
				seen[reasons] = x.visit(l)
			}
			hasArrived := x.options.UntilApplies && Nearest(x.classes).Applies(0)
			return !x.isContradicted && x.budget > 0 && !hasArrived
		})
		x.target.IsCut = x.target.IsCut || !isComplete
	}
}

// reasons is the same for two leaves in which each rule is stopped by the same tests, or by none.
func (x *exploration) reasons(l *leaf) (key string, isStopped bool) {
	isStopped = true
	for i, g := range l.stops {
		isStopped = isStopped && (g != nil || x.whole[i] != nil)
		key += ";"
		if g == nil {
			continue
		}
		key += string(g.stage) + g.exception
		for _, test := range l.reason(g.stops) {
			key += fmt.Sprint(" ", test.id, test.holds)
		}
	}
	return key, isStopped
}

// visit adds the classes of one leaf, and reports whether there is a request for it.
func (x *exploration) visit(l *leaf) bool {
	r, found := x.target.solver.solve(l.literals)
	if !found || !x.isIn(l, r) {
		x.target.IsCut = true
		return false
	}
	x.turnConditions(l, r)
	return true
}

func (x *exploration) isIn(l *leaf, r sample.Request) bool {
	read := x.received(r)
	return read != nil && !slices.ContainsFunc(l.literals, func(test literal) bool { return isFound(test.Constraint, read) != test.holds })
}

// evaluate returns nil if the budget is spent, or the request is not valid.
func (x *exploration) evaluate(r sample.Request) []report.Result {
	key := yamlnode.JSON(r.Node())
	if results, isKnown := x.evaluated[key]; isKnown {
		return results
	}
	if x.budget <= 0 {
		x.target.IsCut = true
		return nil
	}
	options := x.options.Options
	options.Explain = true
	options.SeeksChanges = true
	results := x.Evaluate(r, options)
	x.evaluated[key] = results
	x.budget -= 1 + len(key)/bytesPerEvaluation
	if slices.ContainsFunc(results, func(result report.Result) bool { return result.PastLimit }) {
		x.budget -= costOfLimit
	}
	return results
}
