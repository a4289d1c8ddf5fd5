package pattern

import (
	"strconv"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

var verdicts = [...]report.Verdict{fits: report.Yes, fails: report.No, unmet: report.No, passedOver: report.NotRun}

// Step explains the result.
func (r *Result) Step() report.Step {
	m := r.matcher
	f := &r.finding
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
	switch r.Status {
	case report.StatusPass:
		step.Text = f.at.String() + " fits the pattern"
		step.Group = false
	case report.StatusError:
		step.Verdict = report.Failed
		step.Text = r.Reason() + m.whyError()
		step.Want = wantOf(f.cause())
		step.Group = false
	}
	return step
}

// Reason is the clause of the check that keeps the place from fitting.
func (r *Result) Reason() string { return clause(r.finding.cause()) }

func (m *matcher) whyError() string {
	if anchor := m.unfoundAnchor(); anchor != nil {
		return "; Kyverno calls that an error, since the field of the anchor " + report.Code(anchor.Name) + " is absent"
	}
	return "; Kyverno calls that an error"
}

// appendSteps lays the checks of nested maps side by side, so that only lists and anchors make levels.
func (m *matcher) appendSteps(steps []report.Step, f *finding, isDecisive, isItem bool) []report.Step {
	isFlat := f.check == checkFields && !isItem || f.check == checkItems && f.ending != passedOver && f.at.Node.Len() > 0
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
	step.Got.Origin = origin
	return append(steps, step)
}

func (m *matcher) appendParts(steps []report.Step, f *finding, isDecisive bool) []report.Step {
	for i := range f.parts {
		part := &f.parts[i]
		steps = m.appendSteps(steps, part, isDecisive && f.isDecidedBy(part), f.check == checkItems || f.check == checkSome)
	}
	if f.omitted > 0 && m.Explain {
		steps = append(steps, Omitted(f.omitted, "in "+f.at.String()))
	}
	return steps
}

// Omitted is the step that stands for checks which were made, and are left out of a long list.
func Omitted(count int, where string) report.Step {
	text := strconv.Itoa(count) + " more checks " + where + " are not shown"
	if count == 1 {
		text = "one more check " + where + " is not shown"
	}
	return report.Step{Kind: report.StepOmitted, Verdict: report.NotRun, Text: text}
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
		return report.Value{Text: jmespath.Show(f.want.Value()), At: f.want.FieldRange()}
	}
	return report.Value{Text: jmespath.Show(f.want.Value()), At: f.want.Range()}
}

// Quote shows a field of a pattern inside a sentence, with its value if that is a scalar.
func Quote(key string, value *yamlnode.Node) string {
	if value.Kind() == yamlnode.Map || value.Kind() == yamlnode.List {
		return report.Code(key)
	}
	return report.Code(key + ": " + jmespath.Show(value.Value()))
}
