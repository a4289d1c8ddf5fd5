package agreement

import (
	"encoding/json"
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
	c := Case{Expect: []Answer{answerOf(a), answerOf(b)}}
	for want, results := range map[string][]report.Result{
		"": {b, a},
		"Kyverno: excluded; the engine: skipped.":   {a, result("b", "skipped", "delivered")},
		"Kyverno: delivered; the engine: not-sent":  {a, result("b", "excluded", "not-sent")},
		"Kyverno: a result; the engine: no result.": {a},
		"Kyverno: no result; the engine: applies.":  {a, b, a},
	} {
		if got := kindOf(c, report.Report{Results: results}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func kindOf(c Case, r report.Report) string {
	if d := Compare(c, r); d != nil {
		return d.Kind
	}
	return ""
}

func TestCompareBodies(t *testing.T) {
	failed := report.Report{Results: []report.Result{{Outcome: "applies", Status: "fail", Message: "no  tag\nat path /a/"}}}
	for expected, want := range map[Answer]string{
		{Outcome: "applies"}:                                                 "",
		{Outcome: "applies", Status: "fail"}:                                 "",
		{Outcome: "applies", Status: "fail", Message: "no tag at path /b/"}:  "",
		{Outcome: "applies", Status: "fail", Message: "no name at path /a/"}: "the message differs",
		{Outcome: "applies", Status: "pass"}:                                 "Kyverno: status pass; the engine: fail.",
	} {
		if got := kindOf(Case{Expect: []Answer{expected}}, failed); got != want {
			t.Errorf("%+v: got %q, want %q", expected, got, want)
		}
	}
}

func TestCompareAdmissions(t *testing.T) {
	r := report.Report{
		Results: []report.Result{
			{Policy: "team-a/p", Rule: "fails", Outcome: "applies", Status: "fail", Message: "no tag"},
			{Policy: "team-a/p", Rule: "passes", Outcome: "applies", Status: "pass"},
			{Policy: "team-a/p", Rule: "breaks", Outcome: "error"},
		},
		Admissions: []report.Admission{{
			Decision: "allowed",
			Warnings: []string{"careful"},
			Message:  "p: no tag",
			Object:   map[string]any{"replicas": 1, "uid": "a", "volumes": []string{"kube-api-access-abcde"}},
		}},
	}
	for admissions, want := range map[string]string{
		`[null]`:                   "",
		`[null, {}]`:               "the engine has no admission",
		`[{"decision": "denied"}]`: "Kyverno: denied; the engine: allowed",
		`[{"decision": "allowed", "warnings": 1}]`:                                                                                     "",
		`[{"decision": "allowed", "warnings": 0}]`:                                                                                     "the number of warnings differs",
		`[{"object": {"replicas": 1.0, "gone": null, "volumes": ["kube-api-access-xxxxx"]}}]`:                                          "",
		`[{"object": {"replicas": "1", "volumes": ["kube-api-access-xxxxx"]}}]`:                                                        "the object differs",
		`[{"object": {"replicas": 1, "spec": {}, "volumes": ["kube-api-access-xxxxx"]}}]`:                                              "the object differs",
		`[{"deniedBy": [{"policy": "p", "rule": "fails", "message": "no tag"}, {"policy": "p", "rule": "breaks", "message": "any"}]}]`: "",
		`[{"deniedBy": [{"policy": "p", "rule": "fails", "message": "no name"}]}]`:                                                     "the message of a denial differs",
		`[{"deniedBy": [{"policy": "p", "rule": "fails"}], "message": "p: no tag"}]`:                                                   "",
		`[{"deniedBy": [{"policy": "p", "rule": "fails"}], "message": "q: no tag"}]`:                                                   "what kubectl prints differs",
		`[{"deniedBy": [{"policy": "p", "rule": "breaks"}], "message": "q: oops"}]`:                                                    "",
		`[{"message": "blocked due to the following policies \n\np:\n  fails: no name\n"}]`:                                            "the message of a denial differs",
		`[{"deniedBy": [{"policy": "p", "rule": "passes"}]}]`:                                                                          "a rule that denies neither fails nor breaks",
	} {
		var c Case
		if err := json.Unmarshal([]byte(admissions), &c.Admissions); err != nil {
			t.Fatal(err)
		}
		if got := kindOf(c, r); got != want {
			t.Errorf("%s: got %q, want %q", admissions, got, want)
		}
	}
}

func TestImageNotesAreNotCompared(t *testing.T) {
	annotated := func(key string) map[string]any {
		return map[string]any{"metadata": map[string]any{"name": "web", "annotations": map[string]any{key: "{}"}}}
	}
	plain := map[string]any{"metadata": map[string]any{"name": "web"}}
	if difference := compareObjects(annotated("kyverno.io/verify-images"), plain); difference != nil {
		t.Errorf("Kyverno's own annotation is a difference: %+v", difference)
	}
	if compareObjects(annotated("team"), plain) == nil {
		t.Error("another annotation is no difference")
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

func TestCompareGenerated(t *testing.T) {
	made := func(name, mode string) map[string]any {
		return map[string]any{"kind": "ConfigMap", "metadata": map[string]any{"name": name}, "data": map[string]any{"mode": mode}}
	}
	r := report.Report{Admissions: []report.Admission{{Generated: []any{made("a", "lax"), made("b", "strict")}}}}
	for _, test := range []struct {
		generated []map[string]any
		want      string
	}{
		{nil, ""},
		{[]map[string]any{made("b", "strict"), made("a", "lax")}, ""},
		{[]map[string]any{made("a", "strict"), made("b", "lax")}, "a generated object differs"},
		{[]map[string]any{}, "the number of generated objects differs"},
	} {
		if got := kindOf(Case{Admissions: []*Admission{{Generated: test.generated}}}, r); got != test.want {
			t.Errorf("%v: got %q, want %q", test.generated, got, test.want)
		}
	}
}

func TestOnlyTheWordingOfAViolationIsCompared(t *testing.T) {
	r := report.Report{Admissions: []report.Admission{{Message: "other words"}}}
	for message, isCompared := range map[string]bool{
		`admission webhook "w" denied the request: Policy p failed: no tag`:                          true,
		`admission webhook "w" denied the request: Policy p failed: no tag; Policy q error: oops`:    false,
		`ValidatingAdmissionPolicy 'p' with binding 'b' denied request: no tag`:                      true,
		`ValidatingAdmissionPolicy 'p' with binding 'b' denied request: failed to configure binding`: false,
	} {
		if got := kindOf(Case{Admissions: []*Admission{{Message: message}}}, r); (got != "") != isCompared {
			t.Errorf("%s: got %q", message, got)
		}
	}
}

func TestTheOrderOfControlsIsNotCompared(t *testing.T) {
	const a, b, c = "(Forbidden reason: a, list: [x])", "(Forbidden reason: b, list: [y])", "(Forbidden reason: b, list: [z])"
	if steadyMessage(a+b) != steadyMessage(b+a) || steadyMessage(a+b) == steadyMessage(a+c) {
		t.Errorf("got %q, %q and %q", steadyMessage(a+b), steadyMessage(b+a), steadyMessage(a+c))
	}
}
