package compare

import (
	"fmt"
	"slices"

	"whymatch/engine/internal/advice/partition"
	"whymatch/engine/internal/base/collect"
)

// finding is some classes that differ for the same reason.
type finding struct {
	sort sort
	key  string
	// fields are those that a mutation or a generation writes differently.
	fields  []string
	example *trial
	classes []*partition.Class
}

// sort is what makes a difference.
type sort uint8

const (
	ofClass        sort = iota // the selection, or the action
	ofBody                     // the example's object
	ofOldViolation             // only one side lets an UPDATE keep a violation
	ofStray                    // the example's object, which has taken the request out of its class
)

// whyUnselected is the same for two requests that get past a side at the same place.
func whyUnselected(answers [2]answer) string {
	result := answers[1-gravest(answers)].result
	if result == nil || !isOfSelection(answers) {
		return ""
	}
	return fmt.Sprint(result.Outcome, result.At.Source, result.At.Line)
}

// weight is highest for a request that one side denies.
func weight(t *trial) int {
	old, now := t.answers[before], t.answers[after]
	return int(max(old.level, now.level))<<4 + int(max(old.consequence, now.consequence))
}

func (x *explorer) record(class *partition.Class, f *finding) {
	alike := slices.DeleteFunc(slices.Clone(x.findings), func(known *finding) bool {
		a, b := known.example.answers, f.example.answers
		return known.sort != f.sort || known.key != f.key || a[before].state != b[before].state || a[after].state != b[after].state
	})
	// Only a new field makes a new finding: each combination of fields would make hundreds.
	isNew := func(field string) bool {
		return !slices.ContainsFunc(alike, func(known *finding) bool { return slices.Contains(known.fields, field) })
	}
	if len(alike) == 0 || slices.ContainsFunc(f.fields, isNew) {
		x.findings = append(x.findings, f)
	} else {
		isNearest := func(known *finding) bool { return len(f.fields) > 0 && slices.Contains(known.fields, f.fields[0]) }
		f = alike[max(slices.IndexFunc(alike, isNearest), 0)]
	}
	if !slices.Contains(f.classes, class) {
		f.classes = append(f.classes, class)
	}
}

// rankFindings puts the gravest first, and leaves out those that only repeat another.
func (x *explorer) rankFindings() {
	all := x.findings
	collect.Sort(all, func(a, b *finding) int { return weight(b.example) - weight(a.example) })
	x.findings = nil
	for _, f := range all {
		answers := f.example.answers
		hasSameCause := func(other *finding) bool {
			others := other.example.answers
			return isOfSelection(others) == isOfSelection(answers) && whyUnselected(others) == whyUnselected(answers)
		}
		isOfClasses := func(other *finding) bool { return hasSameCause(other) && other.sort != ofStray }
		isGraver := func(other *finding) bool { return hasSameCause(other) && other.example.objects() }
		switch {
		case f.sort == ofStray && slices.ContainsFunc(all, isOfClasses):
		case !x.pair.writes() && !f.example.objects() && slices.ContainsFunc(all, isGraver):
			x.part.Fold(foldHarmless, len(f.classes))
		default:
			x.findings = append(x.findings, f)
		}
	}
}
