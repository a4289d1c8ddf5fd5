package partition

import "slices"

// mostWork bounds the splitting of one target. A unit is about one literal looked at.
const mostWork = 4_000_000

// leaf is a box in which every gate that a request gets to is decided.
type leaf struct {
	box
	// stops has, for each rule so far, the gate that stops it, or nil.
	stops []*gate
	// next is the gate to go on with, of the rule after those.
	next int
}

// walk visits the leaves of several rules' gates, those that differ least from the one that passes
// them all first. It reports whether it has come to the end.
func (s *Space) walk(t *Target, plans [][]gate, visit func(*leaf) bool) (isComplete bool) {
	queue := []*leaf{{box: box{verdicts: make([]verdict, len(s.atoms))}}}
	work := 0
	for ; len(queue) > 0; queue = queue[1:] {
		l := queue[0]
		for len(l.stops) < len(plans) {
			stopping, isOpen := l.advance(plans[len(l.stops)])
			if !isOpen {
				continue
			}
			work += len(l.literals) + 1
			literals := slices.Clip(l.literals)
			switch {
			case !t.solver.isFeasible(append(literals, stopping)):
				l.add(stopping.opposite())
			case !t.solver.isFeasible(append(literals, stopping.opposite())):
				l.add(stopping)
			default:
				other := &leaf{box{literals, slices.Clone(l.verdicts)}, slices.Clip(l.stops), l.next}
				other.add(stopping)
				queue = append(queue, other)
				l.add(stopping.opposite())
			}
		}
		if !visit(l) || work > mostWork {
			return false
		}
	}
	return true
}

// advance goes on through one rule's gates, up to one that needs another test.
func (l *leaf) advance(gates []gate) (stopping literal, isOpen bool) {
	var stop *gate
	for ; stop == nil && l.next < len(gates); l.next++ {
		switch v, next := l.decide(gates[l.next].stops); {
		case v == open:
			return next, true
		case v == yes && !gates[l.next].isSoft:
			stop = &gates[l.next]
		}
	}
	l.stops = append(l.stops, stop)
	l.next = 0
	return stopping, false
}
