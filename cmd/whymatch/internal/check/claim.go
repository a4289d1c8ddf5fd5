package check

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"whymatch/cmd/whymatch/internal/cli"
	"whymatch/engine/report"
)

// claim is what the docs expect of one result.
type claim struct {
	line int
	// subject picks the result: the first that has all these fields, by their names in JSON.
	subject []field
	// expected has a word by the name of its aspect. It is empty for an embed that expects nothing.
	expected map[string]string
}

type field struct{ name, value string }

// aspect is one thing that can be expected of a result.
type aspect struct {
	name       string
	vocabulary cli.Vocabulary
	// label goes before an expected word in a sentence.
	label string
	read  func(report.Result, report.Admission) (word, reason string)
}

var aspects = []aspect{
	{"outcome", cli.Outcomes, "", func(r report.Result, _ report.Admission) (string, string) {
		return string(r.Outcome), r.Summary
	}},
	{"status", cli.Statuses, "the status ", func(r report.Result, _ report.Admission) (string, string) {
		return string(r.Status), cmp.Or(r.StatusSummary, r.Summary)
	}},
	{"decision", cli.Decisions, "the decision ", func(_ report.Result, a report.Admission) (string, string) {
		return string(a.Decision), a.Summary
	}},
}

func isAspect(name string) bool {
	return slices.ContainsFunc(aspects, func(a aspect) bool { return a.name == name })
}

// aspects are those that it expects something of, from the outcome on.
func (c claim) aspects() []aspect {
	return slices.DeleteFunc(slices.Clone(aspects), func(a aspect) bool {
		_, isExpected := c.expected[a.name]
		return !isExpected
	})
}

func (c claim) checkWords() (err error) {
	for _, a := range c.aspects() {
		err = cmp.Or(err, a.vocabulary.Check(c.expected[a.name]))
	}
	return err
}

func (c claim) isAbout(result report.Result) bool {
	var fields map[string]any
	encoded, _ := json.Marshal(result) // always plain data
	_ = json.Unmarshal(encoded, &fields)
	return !slices.ContainsFunc(c.subject, func(f field) bool { return fmt.Sprint(fields[f.name]) != f.value })
}

// describe is "expected the status fail for rule `a`".
func (c claim) describe(a aspect) string {
	var parts []string
	for _, f := range c.subject {
		if f.value != "" {
			parts = append(parts, f.name+" "+report.Code(f.value))
		}
	}
	text := "expected " + a.label + c.expected[a.name]
	if len(parts) > 0 {
		text += " for " + strings.Join(parts, ", ")
	}
	return text
}
