package partition

import (
	"fmt"
	"slices"
	"strings"

	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/report"
)

// In one leaf, at most this many changes are tried. Several rules get more, for the values that they name.
const mostTries, mostTriesForSeveral = 60, 400

// variant is a leaf's request after some changes.
type variant struct {
	request sample.Request
	changes []report.Change
	results []report.Result
	// score is higher the further it gets.
	score int
}

// search turns the conditions of one leaf.
type search struct {
	*exploration
	leaf *leaf
	// isOpen says for each rule whether its gates let the leaf through.
	isOpen []bool
	queue  []*variant
	// seen has what the variants so far have made of the conditions, and of the parts of each.
	seen  map[string]bool
	tries int
	// rounds counts how often the values that the gates name have been tried.
	rounds int
	// isThrough is set once a request has got as far as the gates say that it can.
	isThrough bool
}

// turnConditions adds a class for each way in which the conditions are found to come out.
func (x *exploration) turnConditions(l *leaf, r sample.Request) {
	se := &search{exploration: x, leaf: l, seen: map[string]bool{}, tries: mostTries}
	for i, g := range l.stops {
		se.isOpen = append(se.isOpen, g == nil && x.whole[i] == nil)
	}
	if x.compares() {
		se.tries = mostTriesForSeveral
	}
	start := se.take(&variant{request: r}, false)
	if start == nil || se.isDone() {
		return
	}
	se.try(start, move{changes: x.reaching})
	for len(se.queue) > 0 && !se.isDone() {
		best := slices.MaxFunc(se.queue, func(a, b *variant) int { return a.score - b.score })
		se.queue = slices.DeleteFunc(se.queue, func(v *variant) bool { return v == best })
		se.expand(best)
	}
}

func (s *Space) compares() bool { return len(s.members) > 1 }

// isDone lets one rule stop early, since a check that stops one request stands for all that it stops.
func (se *search) isDone() bool {
	if se.tries <= 0 || se.isContradicted || se.budget <= 0 {
		return true
	}
	if se.isThrough && (se.options.UntilApplies || !slices.Contains(se.isOpen, true)) {
		return true
	}
	return !se.compares() && se.isThrough && !slices.ContainsFunc(se.members[0].checks, func(c *Check) bool { return !c.isTurned && !c.readsOnlyOperation() })
}

func (se *search) expand(from *variant) {
	for i, result := range from.results {
		for _, step := range conditionSteps(result) {
			for _, m := range se.moves(i, from, step) {
				next := se.try(from, m)
				if se.isDone() {
					return
				}
				if next != nil && !se.compares() && isTurned(step, next.results[i]) {
					break
				}
			}
		}
	}
	if se.compares() && se.rounds < 2 { // from the first request, and from the best after it
		se.rounds++
		for _, m := range se.namedMoves() {
			se.try(from, m)
		}
	}
}

// try returns nil for changes that cannot be made, or that take the request out of the leaf.
func (se *search) try(from *variant, m move) *variant {
	r, ok := Changed(from.request, m.changes)
	if !ok || se.tries <= 0 || !se.isIn(se.leaf, r) {
		return nil
	}
	se.tries--
	se.target.IsCut = se.target.IsCut || se.tries == 0 && se.compares()
	return se.take(&variant{request: r, changes: slices.Concat(from.changes, m.changes)}, m.isNamed)
}

// take evaluates a variant. It becomes a class if it is the first of its sort, or if it has a value
// that the rules name and disagree on.
func (se *search) take(v *variant, isNamed bool) *variant {
	known := len(se.evaluated)
	v.results = se.evaluate(v.request)
	if v.results == nil {
		return nil
	}
	class := Class{Target: se.target, Request: v.request, Changes: v.changes, literals: se.leaf.literals}
	var sort, parts strings.Builder
	applying, through := 0, 0
	for i, result := range v.results {
		answer := se.answer(i, se.leaf, result)
		class.Answers = append(class.Answers, answer)
		v.score += progress(answer.WouldBe) << 8
		if answer.WouldBe == report.OutcomeApplies {
			applying++
		}
		if answer.WouldBe == report.OutcomeApplies || !se.isOpen[i] && answer.Stop != nil && answer.Behind == nil {
			through++
		}
		fmt.Fprint(&sort, answer.WouldBe)
		if answer.Stop != nil {
			fmt.Fprint(&sort, answer.Stop.Constraints)
		}
		for _, step := range conditionSteps(result) {
			fmt.Fprint(&sort, step.Verdict)
			sketch(&parts, step)
			if step.Holds() {
				v.score++
			}
		}
	}
	isTelling := isNamed && len(se.evaluated) > known && applying > 0 && applying < len(v.results)
	if !se.seen[sort.String()] || isTelling {
		se.seen[sort.String()] = true
		se.classes = append(se.classes, class)
	}
	if key := sort.String() + "\n" + parts.String(); !se.seen[key] {
		se.seen[key] = true
		se.queue = append(se.queue, v)
	}
	if through == len(v.results) && !se.isThrough {
		se.isThrough = true
		if applying > 0 && v.changes != nil {
			se.reaching = v.changes
		}
	}
	return v
}

// sketch writes the verdicts inside a condition, so that one test less in the way counts as progress.
func sketch(out *strings.Builder, step *report.Step) {
	fmt.Fprint(out, step.Want.At.Line, step.Want.At.Column, step.Verdict)
	for i := range step.Children {
		sketch(out, &step.Children[i])
	}
}

// conditionSteps lists the conditions that were evaluated before the body.
func conditionSteps(result report.Result) (steps []*report.Step) {
	var visit func(*report.Step)
	visit = func(step *report.Step) {
		if step.Kind == report.StepCondition || step.Kind == report.StepCELCondition {
			if step.Verdict != report.NotRun {
				steps = append(steps, step)
			}
			return
		}
		for i := range step.Children {
			visit(&step.Children[i])
		}
	}
	for _, stage := range result.Trace.Stages {
		if stage.Step != nil && stage.Name != report.StageBody {
			visit(stage.Step)
		}
	}
	return steps
}

// isTurned reports whether a later result has the opposite verdict for the same condition.
func isTurned(before *report.Step, after report.Result) bool {
	return slices.ContainsFunc(conditionSteps(after), func(step *report.Step) bool {
		return step.Want.At == before.Want.At && step.Verdict != before.Verdict && !step.Verdict.BreaksOff()
	})
}
