package podsecurity

import (
	"slices"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// miss is why an exclusion leaves a violation of its own control standing.
type miss struct {
	// nearness is the number of the exclusion's conditions that the violation meets.
	nearness int
	clause   string
	at       *yamlnode.Node
	fixes    []report.Fix
}

func (j *judgement) idleStep(e *exclusion, standing []*violation) report.Step {
	m, _ := j.nearestMiss(e, standing)
	return report.Step{
		Kind: report.StepControl, Verdict: report.NotRun, Text: e.name + " pardons nothing: " + m.clause,
		Want: report.Value{Text: e.control, At: m.at.FieldRange()},
	}
}

func (j *judgement) nearMisses(standing []*violation) (notes []report.Note) {
	for _, e := range j.exclusions[:min(len(j.exclusions), mostShown)] {
		if m, missed := j.nearestMiss(e, standing); missed != nil {
			notes = append(notes, report.Note{Code: "exclusion-near-miss", At: m.at.FieldRange(), Fixes: m.fixes,
				Text: report.Sentence(e.name + " does not pardon " + missed.String() + ": " + m.clause)})
		}
	}
	return notes
}

// nearestMiss returns no violation if none of the exclusion's control stands.
func (j *judgement) nearestMiss(e *exclusion, standing []*violation) (nearest miss, missed *violation) {
	for _, v := range standing[:min(len(standing), mostShown)] {
		if v.of.control != e.control {
			continue
		}
		if m := e.miss(v); missed == nil || m.nearness > nearest.nearness {
			nearest = m
			missed = v
		}
	}
	switch {
	case missed != nil:
		return nearest, missed
	case slices.ContainsFunc(j.failures, func(f *failure) bool { return f.control == e.control }):
		nearest.clause = "it describes no violation of " + report.Code(e.control) + " that is left"
	default:
		nearest.clause = "the Pod meets " + report.Code(e.control)
	}
	nearest.at = e.node.Get("controlName")
	return nearest, nil
}

func (e *exclusion) miss(v *violation) miss {
	control := e.node.Get("controlName")
	images := e.node.Get("images")
	switch {
	case len(e.images) == 0 && v.container != nil && e.isUsed && v.lacksInherited():
		return miss{0, "without `images` it pardons only the first of `containers` that lacks the field", control, nil}
	case len(e.images) == 0 && v.container != nil:
		return miss{0, "without `images` it is about the Pod's own fields, and a container needs an entry with `images`", control, nil}
	case len(e.images) > 0 && v.container == nil:
		return miss{0, "with `images` it is only about containers, and a field of the Pod needs an entry without `images`", images, nil}
	case len(e.images) > 0 && !e.fits(e.images, v.image()):
		return miss{1, "the image " + report.Code(v.image()) + ", taken as it is written, is not in " + report.Code(report.List(e.images)), images, nil}
	case !e.takesField(v):
		return e.otherField(v)
	case e.missingValue(v) != "":
		return e.otherValue(v)
	}
	return miss{2, "Kyverno checks the containers that fit once more without the rest of the Pod, and then finds another violation in its place", control, nil}
}

func (e *exclusion) otherField(v *violation) miss {
	written := e.node.Get("restrictedField")
	m := miss{2, "its `restrictedField` would have to be exactly " + report.Code(v.pattern), written, nil}
	if !e.isUsed {
		m.fixes = report.Fixes("Write", v.pattern, edit.Replace(written, v.pattern))
	}
	return m
}

func (e *exclusion) otherValue(v *violation) miss {
	written := e.node.Get("values")
	value := e.missingValue(v)
	clause := "its `values` do not have " + report.Code(value)
	if value == absentValue {
		clause += ", which stands for the absent field"
	}
	return miss{3, clause, written, report.Fixes("Add", value+" to values", edit.Append(written, value))}
}
