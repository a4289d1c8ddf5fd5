// Package region proves things about all the requests that filters select: that there are none, or
// that another filter selects them too. Whatever it cannot prove, it takes to be false.
package region

import (
	"slices"

	"whymatch/engine/internal/base/kube"
)

// work is how many comparisons of characters one prover makes: far more than a real policy needs.
const work = 1 << 20

// Prover keeps count of the work done, and proves nothing more once it is used up.
type Prover struct{ spent int }

func (p *Prover) cannotAfford(cost int) bool {
	p.spent += cost
	return p.spent > work
}

// Conflict returns one or more constraints that no request meets together, or nil.
func (p *Prover) Conflict(r Region) []Constraint {
	for _, c := range r {
		if p.cannotAfford(len(r)) {
			return nil
		}
		if c.Negated || len(p.Possible(r, c)) > 0 {
			continue
		}
		same := slices.DeleteFunc(slices.Clone(r), func(other Constraint) bool { return other.Subject != c.Subject || other.Node == nil })
		for _, other := range same { // two are easier to explain than all
			if c.Node != nil && other.Node != c.Node && len(c.Values) > 0 && len(p.Possible(Region{other}, c)) == 0 {
				return slices.DeleteFunc(same, func(kept Constraint) bool { return kept.Node != c.Node && kept.Node != other.Node })
			}
		}
		if len(c.Values) == 0 {
			return []Constraint{c}
		}
		return same
	}
	return nil
}

// Possible returns those of a constraint's values that the rest of a region does not rule out.
func (p *Prover) Possible(r Region, c Constraint) []Value {
	values := c.Values
	for _, other := range r {
		if other.Subject != c.Subject || other.Node == c.Node && other.Negated == c.Negated {
			continue
		}
		values = slices.DeleteFunc(slices.Clone(values), func(v Value) bool {
			if other.Negated {
				return p.withinAny(v, other)
			}
			return !p.meetsAny(v, other)
		})
	}
	return values
}

// Implies reports whether every request in a region meets all of another's constraints.
func (p *Prover) Implies(r, other Region) bool {
	return !slices.ContainsFunc(other, func(c Constraint) bool { return !p.ensures(r, c) })
}

func (p *Prover) ensures(r Region, wanted Constraint) bool {
	if p.cannotAfford(len(r)) {
		return false
	}
	return slices.ContainsFunc(r, func(known Constraint) bool {
		switch {
		case known.Subject != wanted.Subject:
			return false
		case known.Negated:
			return wanted.Negated && all(wanted.Values, func(v Value) bool { return p.withinAny(v, known) })
		case wanted.Negated:
			return all(p.Possible(r, known), func(v Value) bool { return !p.meetsAny(v, wanted) })
		}
		return all(p.Possible(r, known), func(v Value) bool { return p.withinAny(v, wanted) })
	})
}

// Covered reports whether every request in a region is in at least one of the others, and returns
// the indexes of those that take part. It tries each kind, namespace and operation by itself.
func (p *Prover) Covered(r Region, others []Region) (used []int, covered bool) {
	for i, other := range others {
		if p.Implies(r, other) {
			return []int{i}, true
		}
	}
	for i, c := range r {
		if len(c.Values) < 2 || c.Negated || len(others) < 2 || c.Subject != Kinds && c.Subject != Namespaces && c.Subject != Operations {
			continue
		}
		for _, value := range p.Possible(r, c) {
			part := slices.Clone(r)
			part[i].Values = []Value{value}
			more, covered := p.Covered(part, others)
			if !covered || p.cannotAfford(len(r)) {
				return nil, false
			}
			used = append(used, more...)
		}
		slices.Sort(used)
		return slices.Compact(used), len(used) > 0
	}
	return nil, false
}

func (p *Prover) meetsAny(v Value, c Constraint) bool {
	return slices.ContainsFunc(c.Values, func(other Value) bool {
		switch c.Subject {
		case Roles, ClusterRoles: // a requester can hold any number
			return true
		case Subjects:
			return v[0] == Group || other[0] == Group || p.meet(v[1], other[1])
		case Kinds:
			// Any selector that fits a Pod also fits its ephemeral containers, whatever subresource it names.
			return slices.EqualFunc(v, other, p.meet) || v.FitsPod() && other.FitsPod()
		}
		return p.meet(v[0], other[0])
	})
}

func (p *Prover) withinAny(v Value, c Constraint) bool {
	return p.spent <= work && slices.ContainsFunc(c.Values, func(other Value) bool {
		if c.Subject == Roles || c.Subject == ClusterRoles { // these have no wildcards
			return !p.cannotAfford(1) && v[0] == other[0]
		}
		return slices.EqualFunc(v, other, p.within)
	})
}

// FitsPod reports whether a kind's group, version and name fit a Pod.
func (v Value) FitsPod() bool {
	return kube.Wildcard(v[2], "Pod") && kube.Wildcard(v[0], "") && kube.Wildcard(v[1], "v1")
}

func all(values []Value, holds func(Value) bool) bool {
	return !slices.ContainsFunc(values, func(v Value) bool { return !holds(v) })
}
