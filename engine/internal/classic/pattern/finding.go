package pattern

import (
	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/yamlnode"
)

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
	checkValues                 // the items of a list against a scalar, where some do not fit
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
	at     *place.Place
	// key is the key of an anchor, as it is written.
	key string
	// onceMended is how a part that fails would end without its failures.
	onceMended ending
	// tally counts the leaves of a map or a list, those of the parts that are not kept too.
	tally tally
	parts []finding
	// omitted counts the parts that are not kept, but for those that fail. Of these, omittedFailures counts the places.
	omitted, omittedFailures int
}

// tally counts the places that fail, the values that fit, and the places that are left unchecked.
type tally struct{ failed, fitting, unchecked int }

const (
	// mostItems and mostFindings bound the explanation of a large object.
	mostItems    = 12
	mostFindings = 400
)

// isWhole reports whether the finding only gathers its parts.
func (f *finding) isWhole() bool {
	return f.check == checkFields || f.check == checkItems && len(f.parts) > 0 || f.check == checkValues
}

// isUnchecked is true where an anchor or an empty list lets a place through with nothing compared.
func (f *finding) isUnchecked() bool {
	switch f.check {
	case checkAbsent:
		return f.ending == fits && AnchorOf(f.key) != Negation
	case checkItems:
		return f.at.Node.Len() == 0
	}
	return false
}

func (f *finding) count() tally {
	switch {
	case f.ending.skips():
		return tally{unchecked: 1}
	case f.isWhole():
		return f.tally
	case f.ending == fails:
		return tally{failed: 1}
	case f.isUnchecked():
		return tally{unchecked: 1}
	case f.check == checkCondition:
		return tally{}
	}
	return tally{fitting: 1}
}

// keep adds a part, or only counts it where there are many and it tells nothing new.
func (m *matcher) keep(whole *finding, part finding) {
	before, added := whole.tally, part.count()
	whole.tally = tally{before.failed + added.failed, before.fitting + added.fitting, before.unchecked + added.unchecked}
	isFull := m.kept > mostFindings || whole.check != checkFields && len(whole.parts) >= mostItems
	isNew := before.failed < mostQuoted && added.failed > 0 || before.fitting == 0 && added.fitting > 0 || before.unchecked == 0 && added.unchecked > 0
	// Items that fit leave the failures their own room.
	hasRoom := added.failed > 0 && before.failed < mostItems && m.kept <= mostFindings
	switch {
	case !isFull || isNew || hasRoom || !whole.hasPart(part.mended()):
		m.kept++
		whole.parts = append(whole.parts, part)
	case part.ending == fails:
		whole.omittedFailures += added.failed
	default:
		whole.omitted++
	}
	if part.ending == fails {
		whole.ending = fails
	}
}

func (f *finding) mended() ending {
	if f.ending == fails {
		return f.onceMended
	}
	return f.ending
}

// skip ends a map or a list at an anchor. A failure that has come before it still stands.
func (f *finding) skip(e ending) {
	if f.ending == fails {
		f.onceMended = e
	} else {
		f.ending = e
	}
}

// hasPart goes by how the parts would end without their failures.
func (f *finding) hasPart(e ending) bool {
	for i := range f.parts {
		if f.parts[i].mended() == e {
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
