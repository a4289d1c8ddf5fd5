// Package cli has the exercises on `kyverno test`. It links the suite runner, so only the larger module has it.
package cli

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine"
	"whymatch/engine/practice"
	"whymatch/engine/report"
	"whymatch/engine/suite"
)

// The files that every exercise has beside its test.
const (
	PolicyFile    = "policy.yaml"
	ResourcesFile = "resources.yaml"
)

// Run is what `kyverno test` makes of a test file.
type Run struct {
	// Passes is set if the command ends with 0.
	Passes   bool            `json:"passes"`
	Problems []suite.Problem `json:"problems"`
	Rows     []Row           `json:"rows"`
}

// Result is a word of the column RESULT. It says whether an expectation is met, and not what the rule gave.
type Result string

// The results. The CLI has all but the last, which is for what the engine cannot judge.
const (
	ResultPass    Result = "Pass"
	ResultFail    Result = "Fail"
	ResultSkip    Result = "Skip"
	ResultUnknown Result = "Unknown"
)

// Row is a row of the CLI's table, with what the CLI leaves unsaid.
type Row struct {
	Policy   string `json:"policy"`
	Rule     string `json:"rule"`
	Resource string `json:"resource"`
	Result   Result `json:"result"`
	Reason   string `json:"reason"`
	// Line is that of the test file.
	Line int `json:"line"`
	// Compared is false if any expectation would have had this result.
	Compared bool `json:"compared"`
	// Why is the engine's reason for what the rule gave.
	Why string `json:"why"`
	// Diff leads from the expected object to the rule's.
	Diff []report.DiffLine `json:"diff,omitempty"`
	// got is the rule's result, or empty if it has none.
	got string
}

// RunTest runs a test file in a folder.
func RunTest(e *engine.Engine, folder []practice.File, test string) Run {
	files := suite.Texts{suite.DefaultFileName: test}
	for _, file := range folder {
		files[file.Name] = file.Text
	}
	run := Run{Passes: true, Problems: []suite.Problem{}, Rows: []Row{}}
	for _, result := range suite.Run(e, files, suite.DefaultFileName, suite.Options{}) {
		run.Passes = run.Passes && result.Passes()
		run.Problems = append(run.Problems, result.Problems...)
		for i := range result.Rows {
			run.add(&result.Rows[i])
		}
	}
	// The CLI then prints an error, and no summary.
	if slices.ContainsFunc(run.Problems, func(p suite.Problem) bool { return p.Severity == report.SeverityError }) {
		run.Rows = []Row{}
	}
	return run
}

func (r *Run) add(row *suite.Row) {
	if row.Reason == suite.ReasonNotCompared { // the CLI prints no row for it
		r.Problems = append(r.Problems, suite.Problem{Severity: report.SeverityWarning, Code: string(row.Reason), Message: row.Detail, At: row.At})
		return
	}
	r.Rows = append(r.Rows, Row{
		Policy: row.Policy, Rule: row.Rule, Resource: resourceOf(row), Result: resultOf(row), Reason: row.ReasonText(),
		Line: row.At.Line, Compared: row.Verdict == suite.NotMet || row.Reason == suite.ReasonOK,
		Why: whyOf(row), Diff: row.Diff, got: row.Got,
	})
}

// resourceOf names a generated object by its name alone. Kyverno: printTestResult in cmd/cli/kubectl-kyverno/commands/test.
func resourceOf(row *suite.Row) string {
	if row.Written != nil && *row.Written != row.Resource {
		return "/" + row.Written.Name
	}
	return row.Resource.String()
}

func resultOf(row *suite.Row) Result {
	switch {
	case row.Reason == suite.ReasonInvalidPolicy:
		return ResultSkip
	case row.Verdict == suite.Met:
		return ResultPass
	case row.Verdict == suite.NotMet:
		return ResultFail
	}
	return ResultUnknown
}

func whyOf(row *suite.Row) string {
	if row.Result == nil {
		return row.Detail
	}
	return strings.TrimSpace(cmp.Or(row.Result.StatusSummary, row.Result.Summary) + " " + row.Detail)
}
