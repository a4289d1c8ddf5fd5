package partition

import (
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/report"
)

// simplest turns literals into constraints that say the same with fewer patterns: a list loses what
// the others rule out, and a denial what could not be anyway.
func simplest(literals []literal) (constraints []report.Constraint) {
	for _, l := range literals {
		c := l.constraint()
		c.Values = slices.Clone(c.Values)
		constraints = narrow(constraints, c)
	}
	// The lists come first, since a denial that has shortened one may then have nothing left to say.
	for _, isNegated := range []bool{false, true} {
		for i, c := range constraints {
			for j, other := range constraints {
				if i != j && c.Negated == isNegated && hasOneValue(c) && isAlike(c, other) {
					constraints[i].Values = slices.DeleteFunc(constraints[i].Values, func(pattern string) bool { return rulesOut(other, pattern) })
				}
			}
		}
	}
	var kept []report.Constraint
	for _, c := range constraints {
		if len(c.Values) > 0 {
			kept = narrow(kept, c)
		}
	}
	return kept
}

// narrow adds a constraint to others. Two denials of one field become one.
func narrow(constraints []report.Constraint, c report.Constraint) []report.Constraint {
	for i, other := range constraints {
		switch {
		case !isAlike(c, other) || c.Negated != other.Negated:
		case slices.Equal(c.Values, other.Values):
			return constraints
		case c.Negated:
			constraints[i].Values = Union(other.Values, c.Values)
			return constraints
		}
	}
	return append(constraints, c)
}

// Union adds the values that a list lacks.
func Union(list, more []string) []string {
	list = slices.Clip(list)
	for _, value := range more {
		if !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list
}

func isAlike(a, b report.Constraint) bool { return a.Field == b.Field && a.Key == b.Key }

func hasOneValue(c report.Constraint) bool {
	return c.Field != report.FieldGroup && c.Field != report.FieldRole && c.Field != report.FieldClusterRole && !kube.HasWildcard(c.Key)
}

// rulesOut reports whether no value that meets a constraint can fit a pattern.
func rulesOut(c report.Constraint, pattern string) bool {
	if !kube.HasWildcard(pattern) {
		return matches(c.Values, pattern) == c.Negated
	}
	if c.Negated {
		return slices.Contains(c.Values, pattern)
	}
	return !slices.ContainsFunc(c.Values, func(other string) bool { return overlaps(pattern, other) != nil })
}
