package compare

import (
	"fmt"
	"slices"
	"strings"

	"whymatch/engine/internal/advice/flip"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// One search tries at most this many objects, and mends one in at most this many rounds.
const mostTrials, mostRounds = 1500, 12

// search looks for objects that pass and that fail each side, and for those that tell the sides apart.
type search struct {
	*explorer
	*arena
	left int
	// isThorough is set where the bodies differ. Otherwise one object that passes and one that fails are enough.
	isThorough bool
	// old is that of every recipe.
	old   *edits
	tried map[string]bool
	// told has what the witnesses show, and starts are the trials to go on from.
	told   map[string]bool
	starts []*trial
}

func (x *explorer) search(a *arena, isThorough bool) {
	s := &search{explorer: x, arena: a, left: min(mostTrials, x.trialsLeft), isThorough: isThorough}
	defer func(budget int) { x.trialsLeft -= budget - s.left }(s.left)
	base := s.begin()
	if base == nil {
		return
	}
	s.mendAll(base)
	if good := a.passing(); a.base.Operation == kube.Update && good != nil {
		// A violation that the old object has too may be let through, so the old one has to pass.
		s.old = &good.edits
		s.begin()
		s.try(nil, good.edits)
	}
	s.fill()
	for _, start := range slices.Clone(s.starts) {
		if !s.isDone() {
			s.turnEach(start)
		}
	}
	own, shared := x.words.ranked()
	s.vary(own, true)
	s.vary(shared, false)
	s.vary(s.words.ofNamedLengths(), false)
	s.varyCounts()
	s.vary(affixed(slices.Concat(own, shared)), false)
}

func (s *search) begin() *trial {
	s.tried = map[string]bool{}
	s.told = map[string]bool{}
	s.starts = nil
	s.witnesses = nil
	s.left = max(s.left, 2)
	return s.try(nil, nil)
}

func (s *search) isDone() bool {
	return s.left <= 0 || !s.isThorough && len(s.witnesses) > 0 && s.isExercised(s.pair.writes())
}

// try returns nil for an object that cannot be made, or that has been tried.
func (s *search) try(from *trial, more edits) *trial {
	how := recipe{more, s.old}
	if from != nil {
		how.edits = slices.Concat(from.edits, more)
	}
	r, ok := how.make(s.base)
	if !ok || s.isDone() {
		return nil
	}
	text := yamlnode.JSON(r.Node())
	if s.tried[text] {
		return nil
	}
	s.tried[text] = true
	s.left--
	seen, isRead := s.run(r)
	if !isRead {
		return nil
	}
	t := &trial{how, r, seen.answers(s.pair)}
	if s.isThorough {
		s.evidence.objects++
	}
	s.keep(t, seen)
	return t
}

// keep makes a witness of a trial that shows something new, and a start of one that ends in a new way.
func (s *search) keep(t *trial, seen contrast) {
	isNew := func(key string) bool {
		wasTold := s.told[key]
		s.told[key] = true
		return !wasTold
	}
	old, now := t.answers[before], t.answers[after]
	if len(t.edits) > 0 && old.level == unselected && now.level == unselected {
		return
	}
	shows := fmt.Sprint(old.state, now.state)
	isWitness := false
	if differs, _ := seen.differs(s.pair); differs && isOfBody(t.answers) {
		shows += gravestPlace(t.answers)
		for _, field := range changedFields(seen.writtenBy(s.pair)) {
			isWitness = isNew("field "+field) || isWitness
		}
	}
	if isNew(shows) || isWitness {
		s.witnesses = append(s.witnesses, t)
	}
	if isNew("start " + fmt.Sprint(old.level, now.level)) {
		s.starts = append(s.starts, t)
	}
}

// gravestPlace is the check that has decided on the side that makes more of the object, if it objects.
func gravestPlace(answers [2]answer) string {
	a := answers[gravest(answers)]
	if a.level <= passed {
		return ""
	}
	return fmt.Sprint(a.result.StatusAt.Line, ":", a.result.StatusAt.Column)
}

// keysOf lists the keys of a diff's lines that come or go, once each and sorted.
func keysOf(lines []report.DiffLine) (keys []string) {
	var key string
	for _, line := range lines {
		// A plain item of a list counts for the key above it.
		if own, _, hasKey := strings.Cut(strings.TrimLeft(line.Text, " -")+" ", ": "); hasKey {
			key = own
		}
		if line.Mark != report.DiffKept {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// changedFields are those keys that are the same in every kind and namespace.
func changedFields(lines []report.DiffLine) []string {
	return slices.DeleteFunc(keysOf(lines), func(key string) bool {
		return slices.Contains([]string{"metadata", "labels", "annotations", "namespace"}, key) || strings.HasSuffix(key, "generation")
	})
}

// mendAll looks for an object that passes each side, and for one that passes both.
func (s *search) mendAll(base *trial) {
	s.mend(s.mend(base, before), after)
	s.mend(s.mend(base, after), before)
}

// mend goes on changing an object until it passes one side, or no change gets it further.
func (s *search) mend(t *trial, i int) *trial {
	for range mostRounds {
		if s.isDone() || t.answers[i].level == passed || t.answers[i].level == unselected {
			break
		}
		var next *trial
		for _, body := range s.bodies(t, i, t.answers[i].rule.Index) {
			for _, plan := range flip.Plans(body) {
				slices.Reverse(plan) // so that a removal moves no item that is still to be changed
				tried := s.try(t, plan)
				if tried == nil || tried.answers[i].level == unselected {
					continue
				}
				isFurther := tried.answers[i].result.StatusSummary != t.answers[i].result.StatusSummary
				if next == nil && isFurther || tried.answers[i].level == passed && (next == nil || next.answers[i].level != passed) {
					next = tried
				}
			}
		}
		if next == nil {
			break
		}
		t = next
	}
	return t
}

// turnEach tries every change that some check of a body asks for.
func (s *search) turnEach(t *trial) {
	var visit func(*report.Step)
	visit = func(step *report.Step) {
		for _, change := range step.Changes {
			s.try(t, append(edits{change}, change.Also...))
		}
		for i := range step.Children {
			visit(&step.Children[i])
		}
	}
	for i := range s.sides {
		for _, body := range s.bodies(t, i, -1) {
			visit(body)
		}
	}
}
