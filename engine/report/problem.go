package report

import (
	"slices"
	"strings"
)

// Severity says how much a problem matters.
type Severity string

// The severities. Advice is SeverityInfo.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
	SeverityInfo    Severity = "info"
)

// CodeLimitExceeded is the code of the problem that every limit gives.
const CodeLimitExceeded = "limit-exceeded"

// Problem is something wrong with a text, or advice about it. Its code is stable; its message
// gives what was found, then what to do about it.
type Problem struct {
	Severity Severity `json:"severity"`
	Code     string   `json:"code"`
	Message  string   `json:"message"`
	Range
	Fixes []Fix `json:"fixes,omitempty"`
	// Help is the page and anchor in docs/ that explains the code, such as "lints.md#unknown-kind".
	Help string `json:"help,omitempty"`
	// Finding is what a Refusal found, as a clause, for other sentences about it.
	Finding string `json:"-"`
	// RestsOnCluster is set if a cluster with other kinds or roles would not have the problem.
	RestsOnCluster bool `json:"-"`
}

// Error returns a problem that keeps something from working.
func Error(code string, at Range, message string) Problem {
	return Problem{Severity: SeverityError, Code: code, Message: message, Range: at}
}

// Refusal returns a reason why a cluster would not install a document. The finding is a clause, and
// the remedy is whole sentences, if there is one.
func Refusal(code string, at Range, finding, remedy string) Problem {
	problem := Error(code, at, strings.TrimSpace(Sentence(finding)+" "+remedy))
	problem.Finding = finding
	return problem
}

// Warning returns a problem with something that works, but probably not as meant.
func Warning(code string, at Range, message string) Problem {
	return Problem{Severity: SeverityWarning, Code: code, Message: message, Range: at}
}

// Info returns a piece of advice, or a statement of what was assumed.
func Info(code string, at Range, message string) Problem {
	return Problem{Severity: SeverityInfo, Code: code, Message: message, Range: at}
}

// WithFix returns the problem with one more fix. No edits means that there is no fix.
func (p Problem) WithFix(verb, object string, edits ...Edit) Problem {
	p.Fixes = append(slices.Clip(p.Fixes), Fixes(verb, object, edits)...)
	return p
}

// OnClusterIf returns the problem with RestsOnCluster set so.
func (p Problem) OnClusterIf(rests bool) Problem {
	p.RestsOnCluster = rests
	return p
}

// HasError reports whether any of the problems is an error.
func HasError(problems []Problem) bool {
	return slices.ContainsFunc(problems, func(p Problem) bool { return p.Severity == SeverityError })
}

// Moved returns the problems with every place in source moved down by some lines.
func Moved(problems []Problem, source Source, lines int) []Problem {
	if lines == 0 {
		return problems
	}
	move := func(r *Range) {
		if r.Source == source && !r.IsZero() {
			r.Line, r.EndLine = r.Line+lines, r.EndLine+lines
		}
	}
	problems = slices.Clone(problems)
	for i := range problems {
		move(&problems[i].Range)
		problems[i].Fixes = slices.Clone(problems[i].Fixes)
		for j := range problems[i].Fixes {
			fix := &problems[i].Fixes[j]
			fix.Edits = slices.Clone(fix.Edits)
			for k := range fix.Edits {
				move(&fix.Edits[k].Range)
			}
		}
	}
	return problems
}

// CodeMissingSeparator is the warning about two manifests that are read as one, so that the first is lost.
const CodeMissingSeparator = "missing-separator"
