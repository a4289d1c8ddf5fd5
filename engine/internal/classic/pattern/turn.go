package pattern

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/plausible"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Changes to the object that would turn a check around, for flips.

const mostTurns = 3

// mend returns changes that each make a leaf fit.
func (m *matcher) mend(f *finding) []report.Change {
	switch {
	case f.check == checkForbidden:
		return f.at.Changes(nil)
	case f.check == checkSome:
		item := f.at.Item(f.at.Node.Len())
		return item.Changes(m.values(f.want, item, true)...)
	case f.check == checkValue && f.at.Node != nil:
		return f.at.Changes(append(m.values(f.want, f.at, true), nil)...)
	}
	return f.at.Changes(m.values(f.want, f.at, true)...)
}

// spoil returns changes that each make a pattern fail. Those that bring an idle anchor into play come first.
func (m *matcher) spoil(whole *finding) (changes []report.Change) {
	unchecked := slices.DeleteFunc(whole.leaves(func(t tally) int { return t.unchecked }), func(f *finding) bool {
		return f.ending != fits || f.at.Name() == "ephemeralContainers" // no manifest can have those
	})
	if len(unchecked) > 0 {
		unchecked = []*finding{mostTelling(unchecked)}
	}
	leaves := slices.Concat(unchecked, whole.leaves(func(t tally) int { return t.fitting }))
	for _, f := range leaves[:min(len(leaves), mostTurns)] {
		switch {
		case f.check == checkSome:
			changes = append(changes, m.spoil(&f.parts[0])...)
		case AnchorOf(f.key) == Negation:
			changes = append(changes, f.at.Changes(f.at.Plausible().Some())...)
		default:
			changes = append(changes, f.at.Changes(append(m.values(f.want, f.at, false), nil)...)...)
		}
	}
	return changes
}

// values makes up values for a place that fit a pattern, or that do not.
func (m *matcher) values(pattern *yamlnode.Node, at *place.Place, shouldFit bool) (values []*yamlnode.Node) {
	if m.Budget.Spend(unitsPerCheck) != nil || m.Budget.Enter() != nil {
		return nil
	}
	defer m.Budget.Leave()
	switch pattern.Kind() {
	case yamlnode.Map:
		return []*yamlnode.Node{m.newMap(pattern, at.Holding(nil), shouldFit)}
	case yamlnode.List:
		for _, item := range m.values(pattern.Child(0), at.Holding(nil).Item(0), shouldFit) {
			values = append(values, yamlnode.From([]*yamlnode.Node{item}))
		}
		return values
	}
	trial := &matcher{Options: m.Options}
	for _, value := range at.Plausible().Values(operandsOf(pattern)) {
		if len(values) < mostTurns && trial.fitsScalar(value, pattern.Value()) == shouldFit {
			values = append(values, yamlnode.From(value))
		}
	}
	if values == nil && shouldFit && pattern.Str() == "*" {
		return []*yamlnode.Node{at.Plausible().Some()}
	}
	return values
}

// newMap has the fields that a pattern asks for. One that is not to fit breaks its first demand.
func (m *matcher) newMap(pattern *yamlnode.Node, at *place.Place, shouldFit bool) *yamlnode.Node {
	made := yamlnode.Object()
	for _, field := range pattern.Fields() {
		anchor, name := ParseKey(field.Name)
		inside := at.Field(plausible.Key(name))
		breaks := !shouldFit && !anchor.IsCondition()
		var values []*yamlnode.Node
		switch {
		case anchor == Negation && breaks:
			values = append(values, inside.Plausible().Some())
		case breaks || anchor == Plain || anchor == Conditional:
			values = m.values(field.Value, inside, !breaks)
		}
		if len(values) > 0 {
			made = made.With(inside.Name(), values[0])
		}
		shouldFit = shouldFit || breaks
	}
	return plausible.Completed(at.Type(), made)
}

// operandsOf lists what a scalar compares with: `>=2 & <10 | 20-30` has 2, 10, 20 and 30.
func operandsOf(pattern *yamlnode.Node) (operands []any) {
	if pattern.Kind() != yamlnode.String {
		return []any{pattern.Value()}
	}
	for _, term := range termsOf(pattern.Str()) {
		term = strings.TrimLeft(term, " !<>=")
		if ends := rangeForm().FindStringSubmatch(term); ends != nil {
			operands = append(operands, ends[1], ends[3])
		} else {
			operands = append(operands, term)
		}
	}
	return operands
}
