package pattern

import (
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/report"
)

// mostQuoted is how many places a sentence names. It counts the rest.
const mostQuoted = 3

// Passing is the clause of a pattern that fits, under a name such as "the pattern".
func (r *Result) Passing(name string) string {
	f := &r.finding
	text := f.at.String() + " fits " + name
	switch counted := f.count(); {
	case counted.unchecked > 0 || r.matcher.leftOut != "":
		return text + ", but " + r.Unchecked()
	case counted.fitting == 1:
		return text + ", since " + clause(f.leaves(func(t tally) int { return t.fitting })[0])
	case counted.fitting > 1:
		return text + " in all " + strconv.Itoa(counted.fitting) + " places"
	}
	return text + ", which demands nothing of it"
}

// Unchecked tells of a place that a pattern which fits has left unchecked, and counts the others.
// It is empty if there is none.
func (r *Result) Unchecked() string {
	if key := r.matcher.leftOut; key != "" {
		return "Kyverno leaves " + report.Code(key) + " unchecked, because its value in the pattern is not a string"
	}
	leaves := r.finding.leaves(func(t tally) int { return t.unchecked })
	if len(leaves) == 0 {
		return ""
	}
	f := mostTelling(leaves)
	text := clause(f)
	if f.check == checkFields {
		text = clause(f.cause()) + ", so " + f.at.String() + " was not checked"
	}
	switch others := r.finding.count().unchecked - 1; others {
	case 0:
		return text
	case 1:
		return text + " (one more place is unchecked)"
	default:
		return text + " (" + strconv.Itoa(others) + " more places are unchecked)"
	}
}

// mostTelling passes over absent lists: that a Pod has no init containers surprises nobody.
func mostTelling(unchecked []*finding) *finding {
	return unchecked[max(0, slices.IndexFunc(unchecked, func(f *finding) bool { return f.want.Items() == nil }))]
}

// leaves returns the kept checks that have a share in one number of the tally.
func (f *finding) leaves(number func(tally) int) (found []*finding) {
	switch {
	case number(f.count()) == 0:
		return nil
	case !f.isWhole() || f.ending.skips():
		return []*finding{f}
	}
	for i := range f.parts {
		found = append(found, f.parts[i].leaves(number)...)
	}
	return found
}

// SumUp gives a step that has several reasons a clause of its own, which names some of them.
func SumUp(step *report.Step) {
	if reasons := step.Reasons(); len(reasons) > 1 {
		settle(step, quote(reasons, mostQuoted))
	}
}

// Conclude gives a step the clause of its first reason, and goes on with an ending.
func Conclude(step *report.Step, ending string) { settle(step, quote(step.Reasons(), 1)+ending) }

func settle(step *report.Step, clause string) {
	step.Want = report.Value{At: step.Reasons()[0].Want.At}
	step.Text = clause
	step.Group = false
}

// SumUpAlternatives gives an `anyPattern` that fails the first reason of each of its patterns.
func SumUpAlternatives(step *report.Step) {
	var clauses []string
	for i := range step.Children[:min(len(step.Children), mostQuoted)] {
		clauses = append(clauses, "for pattern "+strconv.Itoa(i+1)+", "+quote(step.Children[i].Reasons(), 1))
	}
	if others := len(step.Children) - len(clauses); others > 0 {
		clauses = append(clauses, "and so on for "+strconv.Itoa(others)+" more")
	}
	settle(step, "no pattern of `anyPattern` fits; "+strings.Join(clauses, "; "))
}

// quote reads "a; b; c (and 2 more)".
func quote(reasons []*report.Step, most int) string {
	var clauses []string
	others, isOpen := 0, false
	for i, reason := range reasons {
		switch {
		case reason.Kind == report.StepOmitted:
			others += reason.Count
			isOpen = isOpen || reason.Count == 0
		case len(clauses) == most:
			others++
		case i > 0 && reason.Premise != "" && reasons[i-1].Premise != "" && reasons[i-1].Want.At == reason.Want.At:
			clauses = append(clauses, reason.Premise+" either")
		default:
			clauses = append(clauses, reason.Text)
		}
	}
	text := strings.Join(clauses, "; ")
	switch {
	case others > 0 && isOpen:
		return text + " (and at least " + strconv.Itoa(others) + " more)"
	case others > 0:
		return text + " (and " + strconv.Itoa(others) + " more)"
	case isOpen:
		return text + " (and perhaps more)"
	}
	return text
}

// CountReasons counts the reasons of a step, those that it does not show too.
func CountReasons(step *report.Step) (count int) {
	for _, reason := range step.Reasons() {
		count += max(reason.Count, 1)
	}
	return count
}

// Omitted is the step that stands for checks which were made, and are left out of a long list.
func Omitted(count int, where string) report.Step {
	text := strconv.Itoa(count) + " more checks " + where + " are not shown"
	if count == 1 {
		text = "one more check " + where + " is not shown"
	}
	return report.Step{Kind: report.StepOmitted, Verdict: report.NotRun, Text: text, Count: count}
}

// OmittedFailures is Omitted for checks that fail.
func OmittedFailures(count int, where string) report.Step {
	step := Omitted(count, where+" that fail")
	if count == 1 {
		step = Omitted(count, where+" that fails")
	}
	step.Verdict = report.No
	return step
}

// GivenUp ends a list of failures where the search for more has taken too much work.
func GivenUp(whole string) report.Step {
	text := "the rest of " + whole + " is not searched for more failures, because that takes too much work"
	return report.Step{Kind: report.StepOmitted, Verdict: report.NotRun, Decisive: true, Text: text}
}
