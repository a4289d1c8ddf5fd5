package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"whymatch/cmd/whymatch/internal/files"
	"whymatch/engine/policyfile"
	"whymatch/engine/report"
)

// change is a fix, and the text that it is for.
type change struct {
	report.Fix
	text string
}

// safeFixes says, for each code, which of its fixes only write what the author plainly meant. One
// that picks among meanings, drops a filter or changes who is checked is left to the author.
var safeFixes = map[string]func(change) bool{
	"deprecated-form":  always,
	"deprecated-value": always,
	"curly-quotes":     always,
	"dotted-key":       always,
	"invalid-variable": always, // a key gets its quotes
	"list-or-map":      always,
	"literal-name":     always,
	"missing-braces":   always,
	"not-a-policy":     always, // `Kind` becomes `kind`
	"unresolved-kind":  always, // `v1/Deployment` gets its group

	"cel-not-a-resource":    change.respells,
	"millicores-as-minutes": change.respells,
	"type-mismatch":         change.respells,
	"unknown-api-version":   change.respells,
	"unknown-path":          change.respells,
	"wrong-operation":       change.respells,

	"any-and-all":            func(c change) bool { return c.Verb == "Remove" }, // the empty one
	"ignored-field":          func(c change) bool { return c.respells() || c.Verb == "Put" },
	"invalid-value":          func(c change) bool { return c.respells() || c.namesSign() },
	"needs-background-false": func(c change) bool { return !strings.Contains(c.replaced(), "true") },
	"unknown-field":          func(c change) bool { return c.respells() || c.onlyIndents() },
	"unknown-kind":           func(c change) bool { return c.singularizes() && len(c.Edits) == 1 || c.Verb == "Split" },
	"wrong-type":             func(c change) bool { return c.respells() || c.Verb == "Make" },
	"yaml-syntax":            change.quotesVariables,
}

func always(change) bool { return true }

// safeFix returns the edits that --fix may make for a finding, or none.
func safeFix(f finding, text string) []report.Edit {
	isSafe := safeFixes[f.Code]
	if f.isDisabled || isSafe == nil || len(f.Fixes) != 1 {
		return nil
	}
	fix := f.Fixes[0]
	if leavesPolicy(fix) || !isSafe(change{fix, text}) {
		return nil
	}
	return fix.Edits
}

// replaced is the text that the first edit takes away.
func (c change) replaced() string {
	at := c.Edits[0].Range
	return c.text[report.Offset(c.text, at.Line, at.Column):report.Offset(c.text, at.EndLine, at.EndColumn)]
}

// words are those that the first edit exchanges, in lower case and without quotes.
func (c change) words() (before, after string) {
	bare := func(word string) string { return strings.ToLower(strings.Trim(word, `"'`)) }
	return bare(c.replaced()), bare(c.Edits[0].Text)
}

// singularizes is all that a kind gets: `Endpoint` or `ClusterRule` may be a custom one.
func (c change) singularizes() bool {
	before, after := c.words()
	return before == after || isPlural(before, after)
}

// shortestTypo leaves short words alone, where one letter makes another word.
const shortestTypo = 6

// respells is true of a change of quotes, letter case or number, and of one slip of the finger.
func (c change) respells() bool {
	before, after := c.words()
	switch {
	case before == "" || after == "":
		return false
	case before == after, isPlural(before, after), isPlural(after, before):
		return true
	case len(after) < shortestTypo || before[0] != after[0]: // `NEquals` is not `Equals`
		return false
	}
	distance := levenshtein.ComputeDistance(before, after)
	return distance == 1 || distance == 2 && slices.Equal(sortedBytes(before), sortedBytes(after))
}

func isPlural(word, singular string) bool {
	return word == singular+"s" || word == singular+"es" || word == strings.TrimSuffix(singular, "y")+"ies"
}

func sortedBytes(word string) []byte { return slices.Sorted(slices.Values([]byte(word))) }

// namesSign is true where an operator such as `==` gets its name.
func (c change) namesSign() bool {
	return c.Verb == "Write" && strings.Trim(c.replaced(), `"'=!<>`) == ""
}

// onlyIndents is true of a field that moves to another level and keeps its line.
func (c change) onlyIndents() bool {
	return slices.Equal(strings.Fields(c.text), strings.Fields(report.Scenario{Policy: c.text}.Apply(c.Edits).Policy))
}

var ownVariable = regexp.MustCompile(`^["']\{\{\s*(request\.|element|images\.|serviceAccountName)`)

// quotesVariables takes only Kyverno's own: any other `{{ name }}` may be a template's.
func (c change) quotesVariables() bool {
	for i, edit := range c.Edits {
		if !ownVariable.MatchString(edit.Text) || !c.staysBrokenWithout(i) {
			return false
		}
	}
	return true
}

// staysBrokenWithout proves that an edit is not inside a string, where its quotes would become a part of the value.
func (c change) staysBrokenWithout(index int) bool {
	others := slices.Delete(slices.Clone(c.Edits), index, index+1)
	file := policyfile.Read(files.File{Text: report.Scenario{Policy: c.text}.Apply(others).Policy, AnySize: true}, false)
	at := file.DocumentAt(c.Edits[index].Range)
	return at >= 0 && file.Documents[at].Broken
}
