package answer

import (
	"reflect"
	"slices"

	"whymatch/engine/report"
)

const howToSee = "which is left out. Add `--include-secrets` to see it."

// RestsOnSecret stands in for a reason that cannot be told without a secret.
const RestsOnSecret = "The reason rests on a secret, " + howToSee

// concealment says how far the report of the texts with placeholders can stand in for the real one.
type concealment struct {
	// linesUp is set if both have the same results, by number.
	linesUp bool
	// isToldAlike has an item for each request.
	isToldAlike []bool
}

// conceal replaces the words of the answer's report, which is the real one.
func (a *Answer) conceal(told report.Report) {
	truth := a.Report
	linesUp := len(told.Requests) == len(truth.Requests) && len(told.Rules) == len(truth.Rules)
	a.concealed = &concealment{linesUp: linesUp, isToldAlike: make([]bool, len(truth.Admissions))}
	a.RestsOnSecrets = !slices.EqualFunc(truth.Results, told.Results, endsAlike) || !slices.EqualFunc(truth.Admissions, told.Admissions, isDecidedAlike)
	if linesUp {
		a.Report.Requests = told.Requests
		a.Report.Rules = told.Rules
	}
	for i, result := range truth.Results {
		if linesUp && hasSameVerdicts(told.Results[i], result) {
			a.Report.Results[i] = told.Results[i]
		} else {
			a.Report.Results[i] = verdictsOnly(result)
		}
	}
	for i, admission := range truth.Admissions {
		if linesUp && reflect.DeepEqual(courseOf(told.Admissions[i]), courseOf(admission)) {
			a.concealed.isToldAlike[i] = true
			a.Report.Admissions[i] = told.Admissions[i]
		} else {
			a.Report.Admissions[i] = courseOnly(admission)
		}
	}
	a.Report.Problems = a.question.ConcealProblems(truth.Problems, told.Problems)
}

func endsAlike(a, b report.Result) bool {
	return a.Outcome == b.Outcome && a.Delivery == b.Delivery && a.Status == b.Status
}

func isDecidedAlike(a, b report.Admission) bool {
	return a.Decision == b.Decision && len(a.Afterwards) == len(b.Afterwards)
}

// hasSameVerdicts compares two results that both have a trace, or both have none.
func hasSameVerdicts(a, b report.Result) bool {
	if !endsAlike(a, b) || a.At.Line != b.At.Line || a.StatusAt.Line != b.StatusAt.Line {
		return false
	}
	return a.Trace == nil || a.Trace.WouldBe == b.Trace.WouldBe && slices.EqualFunc(a.Trace.Stages, b.Trace.Stages, isStageAlike)
}

func isStageAlike(a, b report.Stage) bool {
	if a.Step == nil || b.Step == nil {
		return a.State == b.State && a.Step == b.Step
	}
	return a.State == b.State && isStepAlike(*a.Step, *b.Step)
}

func isStepAlike(a, b report.Step) bool {
	return a.Verdict == b.Verdict && slices.EqualFunc(a.Children, b.Children, isStepAlike)
}

// verdictsOnly names the fields one by one, so that a new one stays out until it is known to be safe.
func verdictsOnly(r report.Result) report.Result {
	brief := report.Result{
		Request: r.Request, RuleIndex: r.RuleIndex, PolicyKind: r.PolicyKind, Policy: r.Policy, Rule: r.Rule,
		Outcome: r.Outcome, Delivery: r.Delivery, Status: r.Status, At: r.At, StatusAt: r.StatusAt, Secondary: r.Secondary,
		Summary: RestsOnSecret,
	}
	if r.Trace != nil {
		brief.Trace = &report.Trace{Recorded: r.Trace.Recorded}
		for _, stage := range r.Trace.Stages {
			brief.Trace.Stages = append(brief.Trace.Stages, report.Stage{Name: stage.Name, Label: stage.Label, State: stage.State, Deciding: stage.Deciding})
		}
	}
	return brief
}

// courseOf is where a request stops and how it ends, without a word of what is in it.
func courseOf(a report.Admission) report.Admission {
	course := report.Admission{Decision: a.Decision, DecidedBy: a.DecidedBy, Warnings: make([]string, len(a.Warnings))}
	for _, stop := range a.Way {
		course.Way = append(course.Way, report.Stop{By: stop.By, Summary: stop.Summary, Again: stop.Again, Dropped: stop.Dropped})
	}
	for _, written := range a.Afterwards {
		course.Afterwards = append(course.Afterwards, report.Afterward{By: written.By, Summary: written.Summary})
	}
	for _, note := range a.Notes {
		course.Notes = append(course.Notes, report.Note{Code: note.Code})
	}
	return course
}

// courseOnly leaves out the object, the diffs, the message, the warnings and what is written afterwards.
func courseOnly(a report.Admission) report.Admission {
	note := report.Note{Code: "rests-on-secret", Text: "What becomes of this request rests on a secret, " + howToSee}
	return report.Admission{Decision: a.Decision, DecidedBy: a.DecidedBy, Way: courseOf(a).Way, Notes: []report.Note{note}}
}
