package pattern

import (
	"cmp"

	"whymatch/engine/internal/base/show"
	"whymatch/engine/report"
)

var verdicts = [...]report.Verdict{fits: report.Yes, fails: report.No, unmet: report.No, passedOver: report.NotRun}

// Step explains the result.
func (r *Result) Step() report.Step {
	m := r.matcher
	f := cmp.Or(r.survey, &r.finding)
	step := report.Step{Kind: report.StepPattern, Want: report.Value{At: r.pattern.HeadRange()}}
	if r.Err != nil {
		step.StopAtLimit("the pattern is stopped because " + r.Err.Error())
		return step
	}
	step.Verdict = verdicts[f.ending]
	step.Notes = m.notes
	step.Children = m.appendSteps(nil, f, true, false)
	step.Text = f.at.String() + " must fit the pattern"
	step.Group = true
	if r.surveyLimit != nil {
		step.Children = append(step.Children, GivenUp("the pattern"))
	}
	if r.Status == report.StatusPass {
		step.Text = r.Passing("the pattern")
		step.Group = false
	}
	if r.Status == report.StatusPass && m.SeeksChanges {
		step.Changes = m.spoil(f)
	}
	return step
}

// Reason is the clause of the check that keeps the place from fitting.
func (r *Result) Reason() string { return clause(r.finding.cause()) }

// WhyError is what to add to the reason if the status is an error.
func (r *Result) WhyError() string {
	if anchor := r.matcher.unfoundAnchor(); anchor != nil {
		return "; Kyverno calls that an error, since the field of the anchor " + report.Code(anchor.Name) + " is absent"
	}
	return "; Kyverno calls that an error"
}

// appendSteps lays the checks of nested maps side by side, so that only lists and anchors make levels.
func (m *matcher) appendSteps(steps []report.Step, f *finding, isDecisive, isItem bool) []report.Step {
	isFlat := f.check == checkFields && !isItem || f.check == checkItems && f.ending != passedOver && f.isWhole() || f.check == checkValues
	switch {
	case !isDecisive && !m.Explain:
		return steps
	case isFlat:
		return m.appendParts(steps, f, isDecisive)
	}
	children := m.appendParts(nil, f, true)
	var origin *report.Origin
	if len(f.parts) == 0 {
		origin = f.at.Origin()
	}
	// Of what fits, a summary tells only who wrote it.
	if !m.Explain && f.ending == fits && origin == nil && children == nil {
		return steps
	}
	step := report.Step{
		Kind: kindOf(f), Verdict: verdicts[f.ending], Decisive: isDecisive, Text: clause(f), Group: f.check == checkFields,
		Want: wantOf(f), Got: f.at.Got(), Reads: f.at.Reads(), Children: children,
	}
	step.IsOr = f.check == checkSome
	if m.Explain && (len(f.parts) == 0 && f.check != checkFields || step.IsOr) {
		setSides(&step, f)
		if m.SeeksChanges && f.ending != fits {
			step.Changes = m.mend(f)
		}
	}
	if f.at.Node == nil && f.ending == fails {
		step.Premise = f.at.Lacking()
	}
	if f.isUnchecked() {
		step.Verdict = report.NotRun
	}
	step.Got.Origin = origin
	return append(steps, step)
}

// setSides gives a leaf its path, and a text on each side.
func setSides(step *report.Step, f *finding) {
	step.Path = f.at.Address()
	step.Want.Text = show.Value(f.want.Value())
	if AnchorOf(f.key) == Negation {
		step.Want.Text = absent
	}
	step.Got = report.Value{Text: absent, IsAbsent: true, At: f.at.NearestWritten()}
	if f.at.Node != nil {
		step.Got = report.Value{Text: show.Value(f.at.Node.Value()), At: f.at.Got().At.Or(step.Got.At)}
	}
}

const absent = "absent"

func (m *matcher) appendParts(steps []report.Step, f *finding, isDecisive bool) []report.Step {
	for i := range f.parts {
		part := &f.parts[i]
		steps = m.appendSteps(steps, part, isDecisive && f.isDecidedBy(part), f.check == checkItems || f.check == checkSome)
	}
	if f.omittedFailures > 0 {
		omitted := OmittedFailures(f.omittedFailures, "in "+f.at.String())
		omitted.Decisive = isDecisive
		steps = append(steps, omitted)
	}
	if f.omitted > 0 && m.Explain {
		steps = append(steps, Omitted(f.omitted, "in "+f.at.String()))
	}
	return steps
}

func kindOf(f *finding) report.StepKind {
	switch {
	case f.key != "" || f.check == checkItems && f.ending == passedOver:
		return report.StepAnchor
	case f.check == checkFields:
		return report.StepItem
	}
	return report.StepField
}

func wantOf(f *finding) report.Value {
	if f.check == checkItems && f.ending == passedOver {
		f = f.cause()
	}
	switch {
	case f.want.Len() > 0:
		return report.Value{At: f.want.HeadRange()}
	case f.key != "":
		return report.Value{Text: show.Value(f.want.Value()), At: f.want.FieldRange()}
	}
	return report.Value{Text: show.Value(f.want.Value()), At: f.want.Range()}
}
