// Package pattern matches an object against a Kyverno pattern, and says why it fits or does not.
// Kyverno: pkg/engine/validate and pkg/engine/anchor.
package pattern

import (
	"cmp"

	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

// Options say how to match.
type Options struct {
	Budget *jmespath.Budget
	// Explain asks for every check. Without it the step has only those that a summary reads.
	Explain bool
	// SeeksChanges gives steps the changes that would turn them around.
	SeeksChanges bool
	// FloatPattern and FloatValue are set for a side that Kyverno has passed through JSON, which
	// makes a float of every number.
	FloatPattern, FloatValue bool
}

// Result is the answer for one pattern.
type Result struct {
	// Status is pass, fail, skip or error, and unknown at a limit.
	Status report.Status
	// Err is the limit, if the status is unknown.
	Err error

	pattern *yamlnode.Node
	matcher *matcher
	finding finding
	// survey is set once Survey has found more than Kyverno does, and surveyLimit if it has given up.
	survey      *finding
	surveyLimit error
}

type matcher struct {
	Options
	// err is the limit that has ended the match.
	err  error
	kept int
	// goesOn is set to look past failures. Without it, hasStoppedShort says that one has left something unseen.
	goesOn, hasStoppedShort bool
	// anchors are the conditional and existence anchors met so far, and found holds the keys of
	// those whose field has been there at least once.
	anchors []yamlnode.Field
	found   map[string]bool
	// leftOut is the first key under `labels` or `annotations` that Kyverno drops from the pattern.
	leftOut string
	notes   []report.Note
}

// Match checks a place against a pattern whose variables are resolved.
func Match(pattern *yamlnode.Node, at *place.Place, options Options) Result {
	m := &matcher{Options: options}
	result := Result{pattern: pattern, matcher: m, finding: m.match(pattern, at)}
	switch ending := result.finding.ending; {
	case m.err != nil:
		result.Status = report.StatusUnknown
		result.Err = m.err
	case ending == fits:
		result.Status = report.StatusPass
	case ending.skips():
		result.Status = report.StatusSkip
	case result.Path() == "":
		result.Status = report.StatusError
	default:
		result.Status = report.StatusFail
	}
	return result
}

// Survey finds the places that do not fit after the first, where Kyverno stops. It changes the
// explanation alone, never the status or the message.
func (r *Result) Survey() {
	if r.Err != nil || r.finding.ending != fails || !r.matcher.hasStoppedShort {
		return
	}
	m := &matcher{Options: r.matcher.Options, goesOn: true}
	survey := m.match(r.pattern, r.finding.at)
	r.surveyLimit = m.err
	if m.err == nil {
		r.survey = &survey
		r.matcher.notes = m.notes
	}
}

// stopsAfter reports whether a part ends the match of its map or list, which has some parts left.
func (m *matcher) stopsAfter(part *finding, left int) bool {
	stops := part.ending == fails && (!m.goesOn || m.err != nil)
	m.hasStoppedShort = m.hasStoppedShort || stops && left > 0
	return stops
}

func (m *matcher) stopAt(limit error) { m.err = cmp.Or(m.err, limit) }

// unitsPerCheck pays for a finding.
const unitsPerCheck = 2

func (m *matcher) match(pattern *yamlnode.Node, at *place.Place) finding {
	m.stopAt(m.Budget.Spend(unitsPerCheck))
	kind := pattern.Kind()
	switch {
	case kind != yamlnode.Map && kind != yamlnode.List:
		return m.matchScalar(pattern, at)
	case kind != at.Node.Kind():
		return finding{check: checkShape, ending: fails, want: pattern, at: at}
	case m.err == nil:
		m.err = m.Budget.Enter()
	}
	if m.err != nil {
		return finding{ending: fails, want: pattern, at: at}
	}
	defer m.Budget.Leave()
	if kind == yamlnode.Map {
		return m.matchFields(pattern, at)
	}
	return m.matchItems(pattern, at)
}

// matchScalar holds each item of a list against the pattern.
func (m *matcher) matchScalar(pattern *yamlnode.Node, at *place.Place) finding {
	if at.Node.Kind() != yamlnode.List {
		return m.matchValue(pattern, at)
	}
	list := finding{check: checkValue, want: pattern, at: at}
	for i := range at.Node.Len() {
		item := m.matchValue(pattern, at.Item(i))
		if item.ending == fails {
			list.check = checkValues
			m.keep(&list, item)
		}
		if m.stopsAfter(&item, at.Node.Len()-1-i) {
			break
		}
	}
	return list
}

func (m *matcher) matchValue(pattern *yamlnode.Node, at *place.Place) finding {
	m.stopAt(m.Budget.Spend(1))
	f := finding{check: checkValue, want: pattern, at: at}
	if !m.fitsScalar(valueOf(at.Node, m.FloatValue), valueOf(pattern, m.FloatPattern)) {
		f.ending = fails
	}
	return f
}

func valueOf(n *yamlnode.Node, asFloat bool) any {
	if whole, isWhole := n.Value().(int64); isWhole && asFloat {
		return float64(whole)
	}
	return n.Value()
}

// matchItems holds every item against the first item of the pattern, and ignores the pattern's
// others. Only lists of lists are compared item by item.
func (m *matcher) matchItems(pattern *yamlnode.Node, at *place.Place) finding {
	first := pattern.Child(0)
	count := at.Node.Len()
	switch {
	case first == nil:
		return finding{check: checkEmptyList, ending: fails, want: pattern, at: at}
	case first.Kind() == yamlnode.List && count < pattern.Len():
		return finding{check: checkLength, ending: fails, want: pattern, at: at}
	case first.Kind() == yamlnode.List:
		count = pattern.Len()
	case first.Kind() != yamlnode.Map:
		return m.matchScalar(first, at)
	}
	list := finding{check: checkItems, want: pattern, at: at}
	for i := 0; i < count && m.err == nil; i++ {
		want := first
		if first.Kind() == yamlnode.List {
			want = pattern.Child(i)
		}
		item := m.match(want, at.Item(i))
		m.keep(&list, item)
		if m.stopsAfter(&item, count-1-i) {
			break
		}
	}
	if count > 0 && !list.hasPart(fits) {
		list.skip(passedOver)
	}
	return list
}
