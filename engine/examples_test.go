package engine_test

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"sigs.k8s.io/yaml"

	"whymatch/engine"
	"whymatch/engine/report"
)

func readExample(name string) report.Scenario {
	read := func(file string) string {
		text, _ := os.ReadFile(filepath.Join("../examples", name, file)) // cluster.yaml is optional
		return string(text)
	}
	return report.Scenario{Policy: read("policy.yaml"), Request: read("request.yaml"), Cluster: read("cluster.yaml")}
}

func exampleNames(t testing.TB) []string {
	files, _ := filepath.Glob("../examples/*/example.yaml")
	if len(files) == 0 {
		t.Fatal("there are no examples")
	}
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = filepath.Base(filepath.Dir(file))
	}
	return names
}

func TestExamples(t *testing.T) {
	type expectation struct {
		Request      int
		Policy, Rule string
		Outcome      report.Outcome
		// Status and Decision are checked where they are given.
		Status   report.Status
		Decision report.Decision
	}
	for _, name := range exampleNames(t) {
		t.Run(name, func(t *testing.T) {
			var example struct {
				Title, Lesson, Group string
				Order                int
				Expect               []expectation
			}
			text, _ := os.ReadFile(filepath.Join("../examples", name, "example.yaml"))
			if err := yaml.UnmarshalStrict(text, &example); err != nil || example.Title == "" || example.Lesson == "" || len(example.Expect) == 0 {
				t.Fatalf("example.yaml needs a title, a lesson and expectations: %v", err)
			}
			answer := newEngine().Evaluate(readExample(name), engine.Options{Trace: true})
			var got []expectation
			for _, r := range answer.Results {
				got = append(got, expectation{r.Request, r.Policy, r.Rule, r.Outcome, r.Status, answer.Admissions[r.Request].Decision})
			}
			for _, want := range example.Expect {
				meets := func(answered expectation) bool {
					whole := want
					whole.Status = cmp.Or(want.Status, answered.Status)
					whole.Decision = cmp.Or(want.Decision, answered.Decision)
					return whole == answered
				}
				if !slices.ContainsFunc(got, meets) {
					t.Errorf("want %v among %v\n%v", want, got, answer.Problems)
				}
			}
			if refused := example.Expect[0].Outcome == report.OutcomeInvalidPolicy; report.HasError(answer.Problems) != refused {
				t.Errorf("problems: %v", answer.Problems)
			}
		})
	}
}
