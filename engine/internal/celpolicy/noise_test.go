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

func TestAPolicyOfAnotherModeNeedNotSuitACluster(t *testing.T) {
	e := newEngine()
	isFault := func(p report.Problem) bool { return p.Severity == report.SeverityError && !p.RestsOnCluster }
	for _, c := range []struct {
		mode, expression string
		hasFault         bool
	}{
		{"JSON", "has(object.stages)", false},
		{"Envoy", "envoy.Allowed().Response()", false},
		{"HTTP", "http.Allowed().Response()", false},
		{"JSON", "has(objct.stages)", true},
		{"Kubernetes", "has(object.spec)", true},
	} {
		policy := "apiVersion: policies.kyverno.io/v1\nkind: ValidatingPolicy\nmetadata: {name: guard}\n" +
			"spec: {evaluation: {mode: " + c.mode + "}, validations: " + oneValidation(c.expression) + "}"
		problems := findings(e, report.Scenario{Policy: policy})
		if !report.HasError(problems) || slices.ContainsFunc(problems, isFault) != c.hasFault {
			t.Errorf("%s with %s: got %v", c.mode, c.expression, problems)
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

func TestAFailedDeletionIsAWarningWhereItIsBlockedOrAskedFor(t *testing.T) {
	e := newEngine()
	written := celRule("expressions: " + oneValidation("object.kind == 'a'"))
	for _, c := range []struct {
		action, operations string
		severity           report.Severity
		decision           report.Decision
	}{
		{"Enforce", "", report.SeverityWarning, report.DecisionDenied},
		{"Audit", "", report.SeverityInfo, report.DecisionAllowed},
		{"Audit", ", operations: [CREATE, DELETE]", report.SeverityWarning, report.DecisionAllowed},
	} {
		policy := strings.NewReplacer("Enforce", c.action, ", operations: [CREATE]", c.operations).Replace(written)
		answer := e.Evaluate(report.Scenario{Policy: policy, Request: "{operation: DELETE, object: " + deployment + "}"}, engine.Options{})
		i := slices.IndexFunc(answer.Problems, func(p report.Problem) bool { return p.Code == "cel-absent-object" })
		if i < 0 || answer.Problems[i].Severity != c.severity || answer.Admissions[0].Decision != c.decision {
			t.Errorf("%s%s: the deletion is %s, with %v", c.action, c.operations, answer.Admissions[0].Decision, answer.Problems)
		}
	}
}

func TestAKeyMayBeTestedInAMapWithADefault(t *testing.T) {
	e := newEngine()
	for guard, isReported := range map[string]bool{
		"'env' in object.metadata.?labels.orValue({})":      false,
		"'env' in variables.labels":                         false,
		"'team' in object.metadata.?labels.orValue({})":     true,
		"'team' in variables.labels":                        true,
		"'env' in object.metadata.?annotations.orValue({})": true,
	} {
		policy := validatingPolicy(`variables: [{name: labels, expression: "object.metadata.?labels.orValue({})"}], validations: ` +
			oneValidation(guard+" && object.metadata.labels['env'] == 'prod'"))
		found := findings(e, report.Scenario{Policy: policy})
		if isReported != (len(found) == 1 && found[0].Code == "cel-unguarded-field") || len(found) > 1 {
			t.Errorf("%s: got %v", guard, found)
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

func TestOneSlipInAnExpressionIsOneProblem(t *testing.T) {
	e := newEngine()
	for slip, fields := range map[string]string{
		"`al`":    "expressions: " + oneValidation("object.spec.containers.al(c, c.image == c.name)"),
		"`objct`": `variables: [{name: ok, expression: "has(objct.metadata.labels.a)"}], expressions: [{expression: variables.ok}, {expression: "object.metadata.labels.a == 'b'"}]`,
	} {
		problems := e.Evaluate(report.Scenario{Policy: celRule(fields)}, engine.Options{}).Problems
		if len(problems) != 1 || !strings.Contains(problems[0].Message, slip) {
			t.Errorf("want one problem about %s, got %v", slip, problems)
		}
	}
}
