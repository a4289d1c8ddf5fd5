package pattern

import (
	"slices"

	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/yamlnode"
)

// matchFields checks a map's anchors, and its other fields only if those let it.
func (m *matcher) matchFields(pattern *yamlnode.Node, at *place.Place) finding {
	anchored, others := m.inOrder(m.withLabelKeys(pattern, at))
	m.noteAnchors(anchored, at)
	whole := finding{check: checkFields, want: pattern, at: at}
	for i, field := range anchored {
		part := m.matchField(field, at)
		if part.ending == fails && whole.hasPart(unmet) {
			continue
		}
		m.keep(&whole, part)
		if m.stopsAfter(&part, len(anchored)-1-i+len(others)) {
			return whole
		}
	}
	if whole.hasPart(unmet) || whole.hasPart(passedOver) && !whole.hasPart(fits) {
		whole.skip(passedOver)
		return whole
	}
	for i, field := range others {
		part := m.matchField(field, at)
		m.keep(&whole, part)
		if m.stopsAfter(&part, len(others)-1-i) {
			break
		}
		// Kyverno would never get past this anchor, so what follows is no violation.
		if part.mended().skips() {
			whole.skip(part.mended())
			break
		}
	}
	return whole
}

// inOrder puts the fields that hold anchors before the plain ones, in the reverse order of their names.
// Kyverno: getSortedNestedAnchorResource in pkg/engine/validate/utils.go.
func (m *matcher) inOrder(pattern *yamlnode.Node) (anchored, others []yamlnode.Field) {
	m.stopAt(m.Budget.SpendOn(pattern.Value()))
	var plain []yamlnode.Field
	for _, field := range SortedFields(pattern) {
		switch anchor := AnchorOf(field.Name); {
		case anchor.comesFirst():
			anchored = append(anchored, field)
		case anchor == Global || holdsAnchor(field.Value):
			others = append(others, field)
		default:
			plain = append(plain, field)
		}
	}
	slices.Reverse(others)
	return anchored, append(others, plain...)
}

// noteAnchors keeps track of anchors whose field is nowhere. Kyverno: pkg/engine/anchor/anchormap.go.
func (m *matcher) noteAnchors(anchored []yamlnode.Field, at *place.Place) {
	for _, field := range anchored {
		anchor, name := ParseKey(field.Name)
		if anchor != Conditional && anchor != Existence {
			continue
		}
		if m.found == nil {
			m.found = map[string]bool{}
		}
		wasFound, isKnown := m.found[field.Name]
		if !isKnown {
			m.anchors = append(m.anchors, field)
		}
		m.found[field.Name] = wasFound || at.Node.Get(name) != nil
	}
}

// unfoundAnchor returns an anchor whose field has been nowhere, or nil.
func (m *matcher) unfoundAnchor() *yamlnode.Field {
	for i, field := range m.anchors {
		if !m.found[field.Name] {
			return &m.anchors[i]
		}
	}
	return nil
}

func (m *matcher) matchField(field yamlnode.Field, holder *place.Place) finding {
	anchor, name := ParseKey(field.Name)
	if anchor == Plain || anchor == AddIfAbsent {
		return m.matchPlainField(field.Value, holder.Field(field.Name))
	}
	f := finding{want: field.Value, at: holder.Field(name), key: field.Name}
	switch {
	case f.at.Node == nil:
		f.check = checkAbsent
		if anchor == Conditional {
			f.ending = unmet
		}
	case anchor == Negation:
		f.check = checkForbidden
		f.ending = fails
	case anchor == Equality:
		return m.match(field.Value, f.at)
	case anchor == Existence:
		return m.matchExistence(f)
	default:
		f.check = checkCondition
		f.parts = []finding{m.match(field.Value, f.at)}
		if f.parts[0].ending != fits {
			f.ending = unmet
		}
	}
	return f
}

func (m *matcher) matchPlainField(pattern *yamlnode.Node, at *place.Place) finding {
	if pattern.Str() != "*" {
		return m.match(pattern, at)
	}
	f := finding{check: checkPresence, want: pattern, at: at}
	if at.Node.IsNull() {
		f.ending = fails
	}
	return f
}

// matchExistence wants, for each item of the anchor's pattern, some item of the list that fits it.
func (m *matcher) matchExistence(anchor finding) finding {
	misshapen := anchor
	misshapen.check = checkSomeShape
	misshapen.ending = fails
	if anchor.at.Node.Kind() != yamlnode.List || anchor.want.Kind() != yamlnode.List {
		return misshapen
	}
	whole := finding{check: checkFields, want: anchor.want, at: anchor.at}
	for i, want := range anchor.want.Items() {
		if want.Kind() != yamlnode.Map {
			m.keep(&whole, misshapen)
			break
		}
		some := m.matchSome(want, anchor)
		m.keep(&whole, some)
		if m.stopsAfter(&some, anchor.want.Len()-1-i) {
			break
		}
	}
	return whole
}

func (m *matcher) matchSome(want *yamlnode.Node, anchor finding) finding {
	some := finding{check: checkSome, ending: fails, want: want, at: anchor.at, key: anchor.key}
	for i := 0; i < anchor.at.Node.Len() && m.err == nil; i++ {
		item := m.match(want, anchor.at.Item(i))
		switch {
		case item.ending == fits:
			return finding{check: checkSome, want: want, at: anchor.at, key: anchor.key, parts: []finding{item}}
		case i < mostItems && m.kept <= mostFindings:
			m.kept++
			some.parts = append(some.parts, item)
		default:
			some.omitted++
		}
	}
	return some
}
