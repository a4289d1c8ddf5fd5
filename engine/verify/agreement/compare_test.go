package agreement

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"whymatch/engine/report"
)

func TestCompare(t *testing.T) {
	result := func(rule string, outcome report.Outcome, delivery report.Delivery) report.Result {
		return report.Result{Policy: "p", Rule: rule, Outcome: outcome, Delivery: delivery}
	}
	a, b := result("a", "applies", "delivered"), result("b", "excluded", "delivered")
	c := Case{Expect: []Answer{{0, "p", "a", "applies", "delivered"}, {0, "p", "b", "excluded", "delivered"}}}
	for want, results := range map[string][]report.Result{
		"": {b, a},
		"Kyverno: excluded; the engine: skipped.":   {a, result("b", "skipped", "delivered")},
		"Kyverno: delivered; the engine: not-sent":  {a, result("b", "excluded", "not-sent")},
		"Kyverno: a result; the engine: no result.": {a},
		"Kyverno: no result; the engine: applies.":  {a, b, a},
	} {
		got := ""
		if d := Compare(c, report.Report{Results: results}); d != nil {
			got = d.Kind()
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestShrinkKeepsOnlyTheCause(t *testing.T) {
	judge := func(c Case) *Difference {
		if !strings.Contains(c.Policy, "cause") {
			return nil
		}
		return &Difference{Case: c}
	}
	large := Case{Scenario: report.Scenario{
		Policy:  "kind: Other\n---\nkind: Policy\nspec:\n  background: no\n  rules:\n  - {name: a}\n  - {name: b, match: [x, cause, y], exclude: {}}\n",
		Cluster: "kind: Namespace\n",
	}}
	want := report.Scenario{Policy: "kind: Policy\nspec:\n  rules:\n  - name: b\n    match: [cause]\n"}
	if got := Shrink(judge(large), judge).Case.Scenario; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestCasesAreReadAsWritten(t *testing.T) {
	want := []Case{{Name: "a/1", Scenario: report.Scenario{Policy: "a: <b>\n"}, Expect: []Answer{{Policy: "p", Outcome: "applies"}}}, {Name: "a/2"}}
	for _, name := range []string{"cases.jsonl", "cases.jsonl.gz"} {
		path := filepath.Join(t.TempDir(), name)
		if err := WriteCases(path, want); err != nil {
			t.Fatal(err)
		}
		if got := readAll(t, path); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func readAll(t testing.TB, path string) []Case {
	var cases []Case
	for c, err := range ReadCases(path) {
		if err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		t.Fatalf("%s is empty", path)
	}
	return cases
}
