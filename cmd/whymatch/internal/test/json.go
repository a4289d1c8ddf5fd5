package test

import (
	"cmp"

	"sigs.k8s.io/yaml"

	"whymatch/cmd/whymatch/internal/input"
	"whymatch/cmd/whymatch/internal/term"
	"whymatch/engine/report"
	"whymatch/engine/suite"
	"whymatch/engine/suite/proof"
)

// jsonFormat prints one document at the end, as JSON or as YAML. docs/test.md lists its fields.
type jsonFormat struct {
	*options
	tests []testJSON
}

type runJSON struct {
	Version int        `json:"version"`
	Target  string     `json:"target"`
	Summary tally      `json:"summary"`
	Tests   []testJSON `json:"tests"`
}

type testJSON struct {
	Name         string          `json:"name,omitempty"`
	At           suite.Place     `json:"at"`
	Problems     []suite.Problem `json:"problems"`
	Expectations []rowJSON       `json:"expectations"`
}

// rowJSON has sentences only for a row that fails or proves nothing: no other has been searched for secrets.
type rowJSON struct {
	At            suite.Place       `json:"at"`
	Policy        string            `json:"policy"`
	Rule          string            `json:"rule,omitempty"`
	Resource      suite.Resource    `json:"resource"`
	Written       *suite.Resource   `json:"written,omitempty"`
	Want          string            `json:"want"`
	Got           string            `json:"got,omitempty"`
	Verdict       suite.Verdict     `json:"verdict"`
	Reason        suite.Reason      `json:"reason"`
	Detail        string            `json:"detail,omitempty"`
	Why           *whyJSON          `json:"why,omitempty"`
	Expected      suite.Place       `json:"expected,omitzero"`
	Diff          []report.DiffLine `json:"diff,omitempty"`
	ProvesNothing *doubtJSON        `json:"provesNothing,omitempty"`
}

type whyJSON struct {
	Text string      `json:"text"`
	At   suite.Place `json:"at,omitzero"`
}

type doubtJSON struct {
	Code    proof.Code        `json:"code"`
	Message string            `json:"message"`
	Why     *whyJSON          `json:"why,omitempty"`
	Diff    []report.DiffLine `json:"diff,omitempty"`
}

func (f *jsonFormat) add(t *checked) {
	test := testJSON{Name: t.Name, At: t.At, Problems: f.shownProblems(t), Expectations: []rowJSON{}}
	for i, doubt := range f.shownRows(t) {
		test.Expectations = append(test.Expectations, t.rowJSON(t.Rows[i], doubt))
	}
	if !f.failOnly || len(test.Problems)+len(test.Expectations) > 0 {
		f.tests = append(f.tests, test)
	}
}

func (t *checked) rowJSON(row suite.Row, doubt *proof.Doubt) rowJSON {
	encoded := rowJSON{
		At: row.At, Policy: row.Policy, Rule: row.Rule, Resource: row.Resource,
		Want: row.Want, Got: row.Got, Verdict: row.Verdict, Reason: row.Reason, Expected: row.Expected,
	}
	if doubt != nil {
		encoded.ProvesNothing = &doubtJSON{doubt.Code, report.Sentence(doubt.Clause), why(t.inputOf(row), doubt.Reason, doubt.At), doubt.Diff}
	}
	if row.Verdict == suite.Met {
		return encoded
	}
	encoded.Written = row.Written
	encoded.Detail = row.Detail
	encoded.Diff = row.Diff
	if result := row.Result; result != nil {
		encoded.Why = why(t.inputOf(row), cmp.Or(result.StatusSummary, result.Summary), result.StatusAt.Or(result.At))
	}
	return encoded
}

func why(in input.Input, text string, at report.Range) *whyJSON {
	if text == "" {
		return nil
	}
	return &whyJSON{text, suite.Place(in.Locate(at))}
}

func (f *jsonFormat) end(total tally) {
	run := runJSON{report.Version, report.Target, total, append([]testJSON{}, f.tests...)}
	if f.format == formatJSON {
		term.PrintJSON(run)
		return
	}
	// Our own types always encode, and term.Close tells of a failed write.
	encoded, _ := yaml.Marshal(run)
	_, _ = term.Out().Write(encoded)
}
