// Package compare finds the requests that two sets of policies treat differently. It pairs their rules,
// and for each pair that has changed tries every class of package partition with objects that pass and
// that fail. Every difference has been evaluated with all the policies of both sides, and a change that
// no request was found for is named as a gap.
package compare

import (
	"slices"

	"whymatch/engine/internal/rule/delivery"
	"whymatch/engine/report"
)

// Comparer holds both sides, installed. Their loaders are its own for as long as it is used.
type Comparer struct {
	sides [2]*side
	// changed are the pairs that may treat some request differently.
	changed, unchanged []*pair
}

func open(old, now Side) *Comparer {
	c := &Comparer{sides: [2]*side{{Side: old}, {Side: now}}}
	c.load("")
	c.bringCustomKinds()
	for _, s := range c.sides {
		s.describeUnits()
	}
	return c
}

// New prepares to compare all of one side with all of the other.
func New(old, now Side) *Comparer {
	c := open(old, now)
	own := ownDocuments([2]Side{old, now})
	rerouted := rerouting{c.sides, map[[2]*delivery.Hook][]route{}}
	for _, p := range pairUp([2][]*unit{c.sides[before].units, c.sides[after].units}) {
		c.add(p, c.noteCluster(p, own) || p.isEdited || rerouted.bearsOn(p))
	}
	return c
}

// OfRules prepares to compare some rules of a text with others of it. Each side has the rest of the
// text too. The numbers count a report's rules. It returns nil unless they name two different sets.
func OfRules(old, now Side, numbers [2][]int) *Comparer {
	c := open(old, now)
	chosen := &pair{isEdited: true}
	for i, s := range c.sides {
		for _, number := range numbers[i] {
			if number < 0 || number >= len(s.unitOf) {
				return nil
			}
			if u := s.unitOf[number]; u.pair == nil {
				u.pair = chosen
				chosen.units[i] = append(chosen.units[i], u)
			}
		}
	}
	isShared := func(number int) bool { return c.sides[before].unitOf[number].pair != nil }
	if !chosen.hasBothSides() || slices.ContainsFunc(numbers[after], isShared) {
		return nil
	}
	c.add(chosen, true)
	for number, old := range c.sides[before].units {
		switch now := c.sides[after].units[number]; {
		case old.pair == nil && now.pair == nil:
			old.pair = &pair{units: [2][]*unit{{old}, {now}}}
			now.pair = old.pair
			c.add(old.pair, false)
		case old.pair == nil:
			c.sides[before].omit(old)
		case now.pair == nil:
			c.sides[after].omit(now)
		}
	}
	return c
}

func (c *Comparer) add(p *pair, hasChanged bool) {
	p.hasChanged = hasChanged
	if hasChanged {
		c.changed = append(c.changed, p)
	} else {
		c.unchanged = append(c.unchanged, p)
	}
}

// Changes counts the pairs of rules that Derive takes.
func (c *Comparer) Changes() int { return len(c.changed) }

// Unreadable returns the errors that keep one side's policies or its cluster from being read.
func (c *Comparer) Unreadable(which report.Side) (problems []report.Problem) {
	s := c.sides[slices.Index(sideNames[:], which)]
	for _, problem := range s.Problems {
		if problem.Severity == report.SeverityError && problem.Source != report.SourceRequest && slices.Contains(s.Unreadable, problem.Source) {
			problems = append(problems, problem)
		}
	}
	return problems
}

func (c *Comparer) load(requests string) {
	for _, s := range c.sides {
		s.load(requests)
	}
}
