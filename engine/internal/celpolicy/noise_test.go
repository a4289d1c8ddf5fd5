package celpolicy_test

import (
	"slices"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

func TestAnotherModeGetsOneRemarkAndNoWarning(t *testing.T) {
	e := newEngine()
	for _, fields := range []string{
		"evaluation: {mode: Envoy}, validations: " + oneValidation("true"),
		`evaluation: {mode: JSON}, matchConditions: [{name: a, expression: "object.metadata.labels.env == 'a'"}], validations: ` + oneValidation("true"),
	} {
		problems := e.Evaluate(report.Scenario{Policy: validatingPolicy(fields)}, engine.Options{}).Problems
		if len(problems) != 1 || problems[0].Code != "cel-mode-not-judged" || problems[0].Severity != report.SeverityInfo {
			t.Errorf("%s: got %v", fields, problems)
		}
	}
}

func TestADeletionThatComesByDefaultIsOneProblemWithAFix(t *testing.T) {
	e := newEngine()
	withDefaults := func(expression string) report.Scenario {
		return report.Scenario{Policy: strings.Replace(celRule("expressions: "+oneValidation(expression)), ", operations: [CREATE]", "", 1)}
	}
	for expression, code := range map[string]string{"object.kind == 'a'": "cel-absent-object", "request.name == 'a'": "implicit-operations"} {
		scenario := withDefaults(expression)
		problems := e.Evaluate(scenario, engine.Options{}).Problems
		if len(problems) != 1 || problems[0].Code != code || len(problems[0].Fixes) == 0 {
			t.Fatalf("%s: want one %s with a fix, got %v", expression, code, problems)
		}
		if left := e.Evaluate(scenario.Apply(problems[0].Fixes[0].Edits), engine.Options{}).Problems; len(left) > 0 {
			t.Errorf("%s: the fix leaves %v", expression, left)
		}
	}
}

func TestASubresourceIsNeverDeleted(t *testing.T) {
	policy := strings.Replace(celRule("expressions: "+oneValidation("object.container == 'a'")), "[Deployment], operations: [CREATE]", "[Pod/exec]", 1)
	found := findings(newEngine(), report.Scenario{Policy: policy})
	if slices.ContainsFunc(found, func(p report.Problem) bool { return p.Code == "cel-absent-object" }) {
		t.Errorf("got %v", found)
	}
}

func TestTheClusterScopedExampleCanBeWritten(t *testing.T) {
	const everything = "apiGroups: ['*'], apiVersions: ['*'], operations: [CREATE], resources: ['*']"
	found := findings(newEngine(), report.Scenario{Policy: policyWith("namespaceSelector: {matchLabels: {env: prod}}, resourceRules: [{"+everything+"}]", "true")})
	if len(found) != 1 || !strings.Contains(found[0].Message, "every Node") {
		t.Errorf("got %v", found)
	}
}

func oneValidation(expression string) string { return `[{expression: "` + expression + `"}]` }
