// Package lint runs the checks that find what installs and yet is probably not what was meant.
// The checks themselves belong to each policy language.
package lint

import (
	"fmt"
	"slices"

	"whymatch/engine/report"
)

// mostProblems is how many problems one document gets.
const mostProblems = 200

// Check is one lint. A Pass is what its language lets it see.
type Check[Pass any] struct {
	// Code is that of its problems, and its heading in the manual.
	Code string
	Run  func(Pass)
	// SharesPlaces is set if it has several things to say of one place.
	SharesPlaces bool
}

// Findings collects the problems of one document.
type Findings struct {
	// Manual is the page of docs/ that has a heading for each code.
	Manual   string
	Problems []report.Problem

	code         string
	sharesPlaces bool
}

// Run runs checks on a pass that reports to the findings.
func Run[Pass any](f *Findings, checks []Check[Pass], pass Pass) {
	for _, check := range checks {
		if f.Full() {
			return
		}
		f.code = check.Code
		f.sharesPlaces = check.SharesPlaces
		check.Run(pass)
	}
}

// Full reports whether no more problems would be kept.
func (f *Findings) Full() bool { return len(f.Problems) >= mostProblems }

// Warn reports something that is very likely a mistake.
func (f *Findings) Warn(at report.Range, format string, arguments ...any) *Finding {
	return f.add(report.Warning(f.code, at, fmt.Sprintf(format, arguments...)))
}

// Advise reports something that may well be meant.
func (f *Findings) Advise(at report.Range, format string, arguments ...any) *Finding {
	return f.add(report.Info(f.code, at, fmt.Sprintf(format, arguments...)))
}

// add drops a problem that is written nowhere, which is about what a fragment was completed
// with, and one that an alias or another rule has already led to, unless it is graver.
func (f *Findings) add(problem report.Problem) *Finding {
	i := slices.IndexFunc(f.Problems, func(earlier report.Problem) bool {
		return earlier.Code == problem.Code && earlier.Range == problem.Range && (!f.sharesPlaces || earlier.Message == problem.Message)
	})
	switch {
	case i >= 0 && f.Problems[i].Severity == report.SeverityInfo && problem.Severity == report.SeverityWarning:
		f.Problems = slices.Delete(f.Problems, i, i+1)
	case i >= 0 || problem.IsZero() || f.Full():
		return &Finding{}
	}
	problem.Help = f.Manual + "#" + problem.Code
	f.Problems = append(f.Problems, problem)
	return (*Finding)(&f.Problems[len(f.Problems)-1])
}

// Finding is a problem that has just been reported, to add to before the next.
type Finding report.Problem

// Fix offers edits, unless there are none.
func (f *Finding) Fix(verb, object string, edits []report.Edit) *Finding {
	f.Fixes = append(f.Fixes, report.Fixes(verb, object, edits)...)
	return f
}
