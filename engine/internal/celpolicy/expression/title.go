package expression

import (
	"whymatch/engine/report"
)

// A sentence about an expression quotes at most this many of its parts.
const mostReasons = 2

var predicates = map[report.Verdict]string{
	report.Yes: " holds", report.No: " does not hold", report.Failed: " fails", report.Unknown: " cannot be judged",
}

// Titled turns an expression's step into that of the entry that has it, such as "validation 2". It
// gives the whole reason, and points at the part that decided. Where can say who runs it: " inside Kyverno".
func Titled(kind report.StepKind, subject, where string, inside report.Step) report.Step {
	reasons := inside.Reasons()
	step := inside
	step.Kind = kind
	step.Group = false
	step.Want = reasons[0].Want
	step.Got = reasons[0].Got
	step.Text = subject + predicates[inside.Verdict]
	if inside.Verdict == report.Failed && kind == report.StepValidation { // an object fails one that does not hold
		step.Text = subject + " ends in an error"
	}
	if inside.Verdict != report.Unknown {
		step.Text += where
	}
	if len(reasons) > 1 {
		step.Want = inside.Want
	}
	switch {
	case inside.Kind == report.StepEach: // the items read much alike
		step.Text += ": " + report.Clauses(reasons, 1)
	case !inside.Group || !inside.Holds() || kind == report.StepValidation:
		step.Text += ": " + Clauses(reasons)
	}
	return step
}

// Lead starts a step's sentence, and its first reason, with a clause that says what it is about.
func Lead(clause string, step report.Step) report.Step {
	if first := step.Reasons()[0]; first != &step {
		first.Text = clause + first.Text
	}
	step.Text = clause + step.Text
	return step
}

// Clauses joins the first reasons, and counts the rest.
func Clauses(reasons []*report.Step) string { return report.Clauses(reasons, mostReasons) }
