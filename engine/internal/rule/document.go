package rule

import (
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

// Document is one document of the policy text. It lasts as long as its text does.
type Document struct {
	Root *yamlnode.Node
	// At most one of Policy and Exception is set.
	Policy    *policy.Policy
	Exception *policy.Exception

	// Compiled belongs to the document's dialect, and Objections are what compiling it has found.
	Compiled   any
	Objections Pinned
	Refused    bool
}

// Refusals are the reasons why the document would not install.
func (d *Document) Refusals() []report.Problem {
	isMinor := func(p report.Problem) bool { return p.Severity != report.SeverityError }
	return slices.DeleteFunc(slices.Clone(d.Placed(d.Objections)), isMinor)
}

// Pinned is a list of problems that follows its document up and down the text.
type Pinned struct {
	problems   []report.Problem
	linesAbove int
}

// Pin ties problems to the place that the document has now.
func (d *Document) Pin(problems []report.Problem) Pinned {
	return Pinned{problems, d.Root.Document().LinesAbove}
}

// Placed returns pinned problems at the place that the document has now.
func (d *Document) Placed(p Pinned) []report.Problem {
	return report.Moved(p.problems, report.SourcePolicy, d.Root.Document().LinesAbove-p.linesAbove)
}
