package engine_test

import (
	"os"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

// policyFor is a policy with one rule, `check`, whose first fields are given on one line.
func policyFor(fields string) string {
	return `apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: guard}
spec:
  background: false
  rules:
    - {name: check, ` + fields + `, validate: {failureAction: Enforce, deny: {}}}
`
}

// matching is a policy that selects by one `resources` block.
func matching(resources string) string {
	return policyFor("match: {any: [{resources: {" + resources + "}}]}")
}

func configMap(namespace string) string {
	return "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n  namespace: " + namespace + "\n"
}

func evaluate(scenario report.Scenario) report.Report {
	return newEngine().Evaluate(scenario, engine.Options{Trace: true})
}

// outcomesOf joins the outcomes with spaces.
func outcomesOf(answer report.Report) string {
	words := make([]string, len(answer.Results))
	for i, result := range answer.Results {
		words[i] = string(result.Outcome)
	}
	return strings.Join(words, " ")
}

func requireProblem(t *testing.T, answer report.Report, words string) report.Problem {
	t.Helper()
	for _, problem := range answer.Problems {
		if problem.Code == words || strings.Contains(problem.Message, words) {
			return problem
		}
	}
	t.Fatalf("no problem says %q: %+v", words, answer.Problems)
	return report.Problem{}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
