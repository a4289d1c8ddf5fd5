package compare

import (
	"cmp"
	"slices"

	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// arena is one operation on one resource, as far as the same rules select it. The objects that are
// found for one of its requests are tried in all of them.
type arena struct {
	base      sample.Request
	selecting []*unit
	// witnesses show each way in which the two sides end.
	witnesses []*trial
}

// recipe makes an object of a request's own.
type recipe struct {
	edits
	// old makes the old object of an UPDATE. With nil, the update changes nothing.
	old *edits
}

// trial is an object, and what both sides make of it.
type trial struct {
	recipe
	request sample.Request
	answers [2]answer
}

func (t *trial) objects() bool { return t.answers[before].objects() || t.answers[after].objects() }

// isEphemeral is true of the subresource through which only a Pod's ephemeral containers change.
func isEphemeral(r sample.Request) bool { return r.Resource.SubResource == kube.EphemeralContainers }

func (how recipe) make(r sample.Request) (made sample.Request, ok bool) {
	if how.old != nil && r.Operation == kube.Update {
		old := r
		old.Object = cmp.Or(r.OldObject, r.Object)
		if old, ok = how.old.apply(old); !ok {
			return r, false
		}
		r.OldObject = old.Object
	}
	if made, ok = how.apply(r); ok && isEphemeral(r) {
		path := []any{"spec", "ephemeralContainers"}
		made.OldObject = made.Object.WithAt(path, nil)
		if first := made.Object.Get("spec", "containers").Child(0); !made.Object.Has("spec", "ephemeralContainers") {
			made.Object = made.Object.WithAt(path, yamlnode.From([]*yamlnode.Node{first.With("name", newContainers[path[1]])}))
		}
	}
	return made, ok
}

// passing returns the witness that fares best on both sides, if one passes and neither objects.
func (a *arena) passing() (best *trial) {
	for _, t := range a.witnesses {
		if max(t.answers[before].level, t.answers[after].level) == passed && (best == nil || distance(t) < distance(best)) {
			best = t
		}
	}
	return best
}

// isExercised reports whether each side that selects the request has passed some object, and failed another.
func (a *arena) isExercised(writes bool) bool {
	for i, first := range a.witnesses[0].answers {
		ends := func(wanted level) bool {
			return slices.ContainsFunc(a.witnesses, func(t *trial) bool { return t.answers[i].level == wanted })
		}
		if first.level != unselected && (!ends(passed) || !writes && !ends(failed)) {
			return false
		}
	}
	return true
}

// arenaOf returns the arena of a request, with its witnesses.
func (x *explorer) arenaOf(r sample.Request, seen contrast) *arena {
	a := &arena{base: r}
	hasResult := false
	for i, t := range seen {
		for _, result := range t.Results {
			if u := x.sides[i].unitOf[result.RuleIndex]; u.pair == x.pair && statusOf(&result) != "" {
				a.selecting = append(a.selecting, u)
				hasResult = hasResult || statusOf(&result) != report.StatusNone
			}
		}
	}
	for _, known := range x.arenas {
		if known.base.Resource == r.Resource && known.base.Operation == r.Operation && slices.Equal(known.selecting, a.selecting) {
			return known
		}
	}
	// A pattern has no result for any object of a DELETE.
	isPointless := r.Operation == kube.Delete && !hasResult
	if !isPointless && !slices.ContainsFunc(x.arenas, func(known *arena) bool { return x.inherit(a, known) }) {
		answers := seen.answers(x.pair)
		x.search(a, x.hasOtherLogic && !isOfSelection(answers))
	}
	x.arenas = append(x.arenas, a)
	return a
}

// attempt returns nil for an object that cannot be made.
func (x *explorer) attempt(base sample.Request, how recipe) (*trial, contrast) {
	r, ok := how.make(base)
	if !ok {
		return nil, contrast{}
	}
	seen, isRead := x.run(r)
	if !isRead {
		return nil, seen
	}
	return &trial{how, r, seen.answers(x.pair)}, seen
}

// inherit gives an arena the witnesses of another, if they do the same in it. That spares a search
// for each operation and for each Pod controller.
func (x *explorer) inherit(a, from *arena) bool {
	isNew := func(u *unit) bool { return !slices.Contains(from.selecting, u) }
	readsOld := x.words.names["oldObject"] && a.base.Operation != from.base.Operation
	isPod := func(r sample.Request) bool {
		_, hasPod := kube.PodPath(r.Resource.Kind)
		return hasPod && r.Resource.SubResource == ""
	}
	isAlike := a.base.Resource == from.base.Resource || isPod(a.base) && isPod(from.base) || !x.hasOtherLogic && !isEphemeral(a.base)
	if len(from.witnesses) == 0 || !isAlike || readsOld || slices.ContainsFunc(a.selecting, isNew) || len(a.selecting) < len(from.selecting) && !from.isExercised(x.pair.writes()) {
		return false
	}
	var old *edits
	if good := from.passing(); good != nil {
		old = new(good.movedTo(from.base.Resource, a.base.Resource))
	}
	var heirs []*trial
	for _, witness := range from.witnesses {
		t, _ := x.attempt(a.base, recipe{witness.movedTo(from.base.Resource, a.base.Resource), old})
		if t == nil {
			return false
		}
		for i, now := range t.answers {
			isSpared := now.level <= passed && a.base.Operation == kube.Update && old == nil
			if now.level != unselected && now.level != witness.answers[i].level && !isSpared {
				return false
			}
		}
		heirs = append(heirs, t)
	}
	a.witnesses = heirs
	return true
}

// recipes has the request as it is, and the witnesses. An UPDATE is also tried with an object that has
// been failing all along, which a ClusterPolicy lets through.
func (a *arena) recipes() []recipe {
	all := []recipe{{}}
	isTried := a.base.Operation != kube.Update
	for _, t := range a.witnesses {
		all = append(all, t.recipe)
		if !isTried && t.answers[before].level == failed && t.answers[after].level == failed {
			isTried = true
			all = append(all, recipe{edits: t.edits})
		}
	}
	return all
}
