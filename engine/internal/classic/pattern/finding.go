package pattern

import "whymatch/engine/internal/base/yamlnode"

// ending is how a part of a pattern ends.
type ending uint8

const (
	fits ending = iota
	fails
	// unmet is the ending of a conditional or a global anchor that does not hold.
	unmet
	// passedOver is the ending of a map or a list that such anchors take out of the check.
	passedOver
)

func (e ending) skips() bool { return e == unmet || e == passedOver }

// check says what a finding is about.
type check uint8

const (
	checkValue     check = iota // a value against a scalar
	checkPresence               // a field against `*`
	checkShape                  // the pattern is a map or a list, and the value is not
	checkAbsent                 // the field of an anchor is absent
	checkForbidden              // the field of a negation anchor is there
	checkCondition              // the field of a conditional or a global anchor
	checkSome                   // the list of an existence anchor, against one item of its pattern
	checkFields                 // a map
	checkItems                  // a list
	checkEmptyList              // the pattern is `[]`
	checkLength                 // a list of lists is shorter than its pattern
	checkSomeShape              // an existence anchor with something other than a list of maps, or on no list
)

// finding is one check, not yet put into words.
type finding struct {
	check  check
	ending ending
	want   *yamlnode.Node
	at     *Place
	// key is the key of an anchor, as it is written.
	key string
	// parts end with the one that fails, if one does. omitted counts those that are not kept.
	parts   []finding
	omitted int
}

const (
	// mostItems and mostFindings bound the explanation of a large object.
	mostItems    = 12
	mostFindings = 400
)

// keep adds a part, or only counts it where there are many and it settles nothing new.
func (m *matcher) keep(whole *finding, part finding) {
	isFull := m.kept > mostFindings || whole.check != checkFields && len(whole.parts) >= mostItems
	if isFull && part.ending != fails && whole.hasPart(part.ending) {
		whole.omitted++
		return
	}
	m.kept++
	whole.parts = append(whole.parts, part)
}

func (f *finding) hasPart(e ending) bool {
	for i := range f.parts {
		if f.parts[i].ending == e {
			return true
		}
	}
	return false
}

// isDecidedBy reports whether a part has a share in the ending.
func (f *finding) isDecidedBy(part *finding) bool {
	switch {
	case f.check == checkCondition, f.check == checkSome && f.ending == fails:
		return true
	case f.ending.skips():
		return part.ending.skips()
	}
	return part.ending == f.ending
}

// cause is the innermost check behind the ending of a map or a list that does not fit.
func (f *finding) cause() *finding {
	if f.check != checkFields && f.check != checkItems {
		return f
	}
	for i := range f.parts {
		if f.isDecidedBy(&f.parts[i]) {
			return f.parts[i].cause()
		}
	}
	return f
}
