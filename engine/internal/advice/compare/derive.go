package compare

import (
	"fmt"
	"slices"

	"whymatch/engine/internal/advice/partition"
	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// trialsPerPair bounds the searches for objects, of all of a pair's arenas together.
const trialsPerPair = 4 * mostTrials

// explorer derives the requests that one pair treats differently.
type explorer struct {
	*Comparer
	pair     *pair
	space    *partition.Space
	words    *vocabulary
	evidence *evidence
	// hasOtherLogic is set if an object may end differently on two sides that both select it.
	hasOtherLogic bool
	// near are the pair's rules, and those that can change a request on its way there.
	near       [2][]*rule.Rule
	arenas     []*arena
	trialsLeft int
	findings   []*finding
	// judged are the classes that both sides select.
	judged []*partition.Class
	// idle has the resource of each class that only one side selects, and that no object has made differ.
	idle []*kube.Resource
	part report.Comparison
}

// Derive returns the part of the comparison for one of its Changes.
func (c *Comparer) Derive(change int) report.Comparison {
	c.load("")
	p := c.changed[change]
	x := &explorer{
		Comparer: c, pair: p, words: vocabularyOf(p), evidence: newEvidence(p), hasOtherLogic: p.hasOtherLogic(),
		trialsLeft: trialsPerPair, part: report.NewComparison(),
	}
	var sides [2]partition.Side
	for i, s := range c.sides {
		sides[i] = partition.Side{Loader: s.Loader, Loaded: s.Loaded}
		for _, u := range p.units[i] {
			sides[i].Rules = append(sides[i].Rules, u.rules[0])
		}
	}
	x.space = partition.Explore(partition.Options{Options: c.sides[after].Options}, sides[:]...)
	for i := range x.space.Classes {
		x.visit(&x.space.Classes[i])
	}
	x.rankFindings()
	x.findings = slices.DeleteFunc(x.findings, func(f *finding) bool { return !x.report(f) })
	x.listGaps()
	return x.part
}

// read returns a request as each side reads it.
func (x *explorer) read(r sample.Request) (requests [2]*request.Request, ok bool) {
	for i, s := range x.sides {
		loaded, read := x.space.Load(i, r)
		if loaded != s.Loaded || x.near[i] == nil {
			s.adopt(loaded)
			x.near[i] = s.rulesOf(x.isNear)
		}
		requests[i] = read
	}
	return requests, requests[before] != nil && requests[after] != nil
}

// isNear leaves out another changed mutation where objects are compared, since its change would be taken for the pair's.
func (x *explorer) isNear(u *unit) bool {
	return u.pair == x.pair || u.is(policy.Mutate) && (!u.pair.hasChanged || !x.pair.writes())
}

func (x *explorer) run(r sample.Request) (seen contrast, ok bool) {
	requests, ok := x.read(r)
	if !ok {
		return seen, false
	}
	x.part.Derived++
	seen = x.admit(x.near, requests)
	if x.pair.changesDialect() {
		x.weigh(r.Object, seen)
	}
	return seen, true
}

// visit tries one class with the objects of its arena.
func (x *explorer) visit(class *partition.Class) {
	if !slices.ContainsFunc(class.Answers, func(a partition.Answer) bool { return !partition.GetsPast(a.WouldBe) }) {
		return
	}
	own, seen := x.attempt(class.Request, recipe{})
	if own == nil || own.answers[gravest(own.answers)].level == unselected {
		return
	}
	if !isOfSelection(own.answers) {
		x.judged = append(x.judged, class)
	}
	_, fold := seen.differs(x.pair)
	// Where only one side selects the class, the object that it makes most of says it all.
	var telling *trial
	a := x.arenaOf(class.Request, seen)
	for _, how := range x.inChangedNamespaces(class.Request, a.recipes()) {
		t, seen := x.attempt(class.Request, how)
		if t == nil || !x.isDifferent(seen) {
			continue
		}
		fold = ""
		switch {
		case x.isSpared(t):
			x.record(class, &finding{sort: ofOldViolation, example: t})
		case isOfBody(t.answers):
			x.record(class, &finding{sort: ofBody, key: gravestPlace(t.answers), fields: changedFields(seen.writtenBy(x.pair)), example: t})
		case len(how.edits) > 0 && (isOfSelection(t.answers) != isOfSelection(own.answers) || !x.isIn(class, seen)):
			x.record(class, &finding{sort: ofStray, key: whyUnselected(t.answers), example: t})
		case !isOfSelection(t.answers):
			x.record(class, &finding{sort: ofClass, example: t})
		case telling == nil || weight(t) > weight(telling):
			telling = t
		}
	}
	if telling != nil {
		x.record(class, &finding{sort: ofClass, key: whyUnselected(telling.answers), example: telling})
	}
	if telling == nil && isOfSelection(own.answers) && a.witnesses != nil {
		x.idle = append(x.idle, class.Request.Resource)
	}
	if fold != "" {
		x.part.Fold(fold, 1)
	}
}

// inChangedNamespaces adds the same objects in each Namespace that the two clusters describe differently.
func (x *explorer) inChangedNamespaces(r sample.Request, recipes []recipe) []recipe {
	all := slices.Clip(recipes)
	for _, document := range slices.Concat(x.pair.data[:]...) {
		if document.Get("kind").Str() != kube.Namespace.Kind {
			continue
		}
		move := edits{{Path: []any{"namespace"}, Value: document.Get("metadata", "name").Str()}}
		for _, label := range r.NamespaceLabels.Fields() {
			move = slices.Insert(move, 0, report.Change{Path: []any{"namespaceObject", "metadata", "labels", label.Name}})
		}
		for _, how := range recipes {
			all = append(all, recipe{slices.Concat(how.edits, move), how.old})
		}
	}
	return all
}

func (x *explorer) isDifferent(seen contrast) bool {
	differs, _ := seen.differs(x.pair)
	return differs
}

// bodies explains a trial on one side, and returns the steps of one rule's body, or with -1 of each.
func (x *explorer) bodies(t *trial, i, index int) (steps []*report.Step) {
	requests, _ := x.read(t.request)
	s := x.sides[i]
	for _, result := range s.admit(x.near[i], requests[i], s.seeking).Results {
		for _, stage := range result.Trace.Stages {
			if stage.Name == report.StageBody && stage.Step != nil && s.unitOf[result.RuleIndex].pair == x.pair && (index < 0 || result.RuleIndex == index) {
				steps = append(steps, stage.Step)
			}
		}
	}
	return steps
}

// isSpared reports whether one side fails an UPDATE that the other lets through, for a violation that the old object has too.
func (x *explorer) isSpared(t *trial) bool {
	mild := 1 - gravest(t.answers)
	if t.answers[1-mild].level != failed || t.answers[mild].level != idle {
		return false
	}
	return slices.ContainsFunc(x.bodies(t, mild, t.answers[mild].rule.Index), func(body *report.Step) bool { return body.Kind == report.StepOldObject })
}

// isIn is false where the edits of an object have moved its request to another class.
func (x *explorer) isIn(class *partition.Class, seen contrast) bool {
	received := x.sides[after].plain.Server.Receive(seen[after].request)
	return partition.Meets(class.Constraints(), received, report.Result{})
}

// shrink takes back each edit of an example that its difference does not need.
func (x *explorer) shrink(f *finding) {
	shows := func(t *trial, seen contrast) string {
		return fmt.Sprint(t.answers[before].state, t.answers[after].state, whyUnselected(t.answers), gravestPlace(t.answers), changedFields(seen.writtenBy(x.pair)), x.isDifferent(seen))
	}
	base := f.classes[0].Request
	wanted := shows(x.attempt(base, f.example.recipe))
	for i := range slices.Backward(f.example.edits) {
		fewer := slices.Delete(slices.Clone(f.example.edits), i, i+1)
		if t, seen := x.attempt(base, recipe{fewer, f.example.old}); t != nil && shows(t, seen) == wanted && t.isCarriedOut(t.request) {
			f.example = t
		}
	}
}

// report confirms a finding with all the policies of both sides.
func (x *explorer) report(f *finding) (isConfirmed bool) {
	x.shrink(f)
	requests, _ := x.read(f.example.request)
	whole := x.admitWhole(requests)
	pairs := []*pair{x.pair}
	if x.pair.any().is(policy.Mutate) {
		pairs = append(pairs, x.unchanged...)
	}
	if !x.isDifferent(whole) {
		return false
	}
	d, _ := x.describe(whole, pairs)
	d.Objects = nil
	if x.pair.writes() {
		own, _ := x.describe(x.admit(x.near, requests), pairs[:1])
		d.Objects = own.Objects
	}
	d.Request.At = report.Range{}
	d.Derived = &report.Derivation{Request: f.example.request.YAML(), Scope: x.scope(f), With: describeEdits(f.example.edits)}
	x.part.Differences = append(x.part.Differences, d)
	return true
}
