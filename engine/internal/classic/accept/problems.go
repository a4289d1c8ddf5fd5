package accept

import (
	"fmt"
	"slices"

	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// The codes of what Kyverno refuses, beyond those that it shares with the schema.
const (
	codeNeedsBackgroundFalse = "needs-background-false"
	codeVariableInSelection  = "variable-in-selection"
	codeNeedsRequest         = "needs-request"
	codeMissingKinds         = "missing-kinds"
	codeEmptyMatch           = "empty-match"
	codeWildcardKind         = "wildcard-kind"
	codeUnresolvedKind       = "unresolved-kind"
	codeInvalidSelector      = "invalid-selector"
	codeWrongScope           = "wrong-scope"
	codeInvalidVariable      = "invalid-variable"
	codeUndefinedVariable    = "undefined-variable"
	codeUnresolvedReference  = "unresolved-reference"
	codeInvalidPattern       = "invalid-pattern"
	codeInvalidPatch         = "invalid-patch"
)

// The codes of Kyverno's warnings, and of what it drops without one.
const (
	codeIgnoredField    = "ignored-field"
	codeDeprecatedValue = "deprecated-value"
	codeVariableInClone = "variable-in-clone"
)

// findings collects problems, each once: an alias or an autogen rule shows the same place again.
type findings struct {
	problems []report.Problem
	// skippedFor is the unknown kind at which Kyverno stops checking. What is found after it is no refusal.
	skippedFor *yamlnode.Node
}

func (f *findings) add(problem report.Problem) {
	if f.skippedFor != nil && problem.Severity == report.SeverityError {
		problem.Severity = report.SeverityWarning
		problem.Message += fmt.Sprintf(" Kyverno lets this through only because it stops checking at the unknown kind %s.", report.Code(f.skippedFor.Str()))
	}
	if f.saturated() || len(f.problems) >= schema.MaxProblems && problem.Severity != report.SeverityError {
		return
	}
	repeats := func(p report.Problem) bool {
		return p.Code == problem.Code && p.Range == problem.Range && p.Severity == problem.Severity
	}
	if !slices.ContainsFunc(f.problems, repeats) {
		f.problems = append(f.problems, problem)
	}
}

// saturated reports whether nothing more would be kept, so that a loop can spare itself the work of
// placing a problem. A crowd of warnings still leaves room for the one error.
func (f *findings) saturated() bool {
	return len(f.problems) >= schema.MaxProblems && (f.skippedFor != nil || report.HasError(f.problems))
}

func warning(code string, at report.Range, format string, arguments ...any) report.Problem {
	problem := report.Warning(code, at, fmt.Sprintf(format, arguments...))
	problem.Help = schema.Help(code)
	return problem
}

func (f *findings) refuse(code string, at report.Range, finding, remedy string) {
	f.add(schema.Refusal(code, at, finding, remedy))
}

// require refuses a map that lacks one of the fields. The subject names the map.
func (f *findings) require(n *yamlnode.Node, subject string, names ...string) {
	missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return n.Has(name) })
	if len(missing) > 0 {
		f.refuse(schema.CodeMissingField, n.HeadRange(), subject+" has no "+schema.Choice(missing)+", which Kyverno requires", "Fill it in.")
	}
}

// atMostOne refuses a map that has several of the fields, and returns those that it has.
func (f *findings) atMostOne(n *yamlnode.Node, subject string, names ...string) []string {
	given := schema.Present(n, names)
	if len(given) > 1 {
		f.refuse(schema.CodeConflict, n.Get(given[1]).HeadRange(), subject+" has "+report.Join(schema.Quoted(given), "and")+", and Kyverno allows only one of them", "Keep one.")
	}
	return given
}

func (f *findings) exactlyOne(n *yamlnode.Node, subject string, names ...string) {
	if len(f.atMostOne(n, subject, names...)) == 0 {
		f.refuse(schema.CodeMissingField, n.HeadRange(), subject+" needs one of "+schema.Choice(names), "Add one.")
	}
}

// withoutEmpty leaves out a field whose list is empty, for the checks that go by its length.
func withoutEmpty(n *yamlnode.Node, name string) *yamlnode.Node {
	if n.Get(name).Len() == 0 {
		return n.Without(name)
	}
	return n
}
