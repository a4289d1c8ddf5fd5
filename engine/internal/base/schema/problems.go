package schema

import (
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/report"
)

// The codes of what a schema refuses. Kyverno's own validation uses them for the same mistakes.
const (
	CodeUnknownVersion = "unknown-api-version"
	CodeUnknownField   = "unknown-field"
	CodeMissingField   = "missing-field"
	CodeWrongType      = "wrong-type"
	CodeInvalidValue   = "invalid-value"
	CodeInvalidName    = "invalid-name"
	CodeAnyAndAll      = "any-and-all"
	CodeConflict       = "conflicting-fields"
	CodeDuplicate      = "duplicate"
)

// MaxProblems is how many problems one document gets. More would help nobody, and a fix takes time to write.
const MaxProblems = 50

// Manual is the page of docs/ that explains the codes of the classic kinds.
const Manual = "lints.md"

// Help returns the place in the manual that explains a code.
func Help(code string) string { return Manual + "#" + code }

// Refusal returns an error that leads to its place in the manual.
func Refusal(code string, at report.Range, finding, remedy string) report.Problem {
	problem := report.Refusal(code, at, finding, remedy)
	problem.Help = Help(code)
	return problem
}

// Choice lists names as alternatives: "`a`, `b` or `c`".
func Choice(names []string) string { return report.Join(Quoted(names), "or") }

// Quoted marks each name as code.
func Quoted(names []string) []string { return collect.Map(names, report.Code) }
