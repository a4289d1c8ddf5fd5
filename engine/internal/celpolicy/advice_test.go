package celpolicy_test

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/full"
	"whymatch/engine/report"
)

const (
	deployments = "apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments]"
	pods        = `apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]`
	deployment  = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop, labels: {tier: batch}}, spec: {replicas: 1}}"
)

func newEngine() *engine.Engine { return full.New() }

func policyWith(constraints, condition string) string {
	return `apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy
metadata: {name: guard}
spec:
  validations: [{expression: "true"}]
  matchConstraints: {` + constraints + `}
  matchConditions: [{name: wanted, expression: ` + strconv.Quote(condition) + "}]\n"
}

func policyOn(rule, condition string) string {
	return policyWith("resourceRules: [{"+rule+"}]", condition)
}

func changed(from, to string) string {
	return policyOn(strings.Replace(deployments, from, to, 1), "true")
}

func exceptionFor(reference string) string {
	return policyOn(deployments, "true") + "---\napiVersion: policies.kyverno.io/v1\nkind: PolicyException\nmetadata: {name: e}\nspec: {policyRefs: [{" + reference + "}]}\n"
}

func findings(e *engine.Engine, scenario report.Scenario) []report.Problem {
	return slices.DeleteFunc(e.Evaluate(scenario, engine.Options{}).Problems, func(p report.Problem) bool { return p.Severity == report.SeverityInfo })
}

func TestEachLintHasHelpAndAFixThatClearsIt(t *testing.T) {
	const clusterRoles = "apiGroups: [rbac.authorization.k8s.io], apiVersions: [v1], operations: [CREATE], resources: [clusterroles]"
	manual, err := os.ReadFile("../../../docs/cel.md")
	if err != nil {
		t.Fatal(err)
	}
	e := newEngine()
	for _, c := range []struct{ code, policy, fixed string }{
		{"cel-not-a-resource", changed("deployments", "Deployment"), "[deployments]"},
		{"cel-wrong-group", changed("apps", `""`), "apps"},
		{"cel-empty-rule", changed("operations: [CREATE], ", ""), "operations"},
		{"cel-wildcard-in-name", policyOn(deployments+", resourceNames: [web-*]", "true"), ""},
		{"cel-invalid-selector", policyWith("objectSelector: {matchExpressions: [{key: a, operator: In, values: [b*]}]}, resourceRules: [{"+deployments+"}]", "true"), ""},
		{"cel-selector-and-cluster-scope", policyWith("namespaceSelector: {matchLabels: {env: prod}}, resourceRules: [{"+clusterRoles+"}]", "true"), "scope: Namespaced"},
		{"cel-unguarded-field", policyOn(deployments, "object.metadata.labels.env == 'prod'"), ".?labels.env.orValue('')"},
		{"cel-unguarded-field", policyOn(deployments, "object.metadata.annotations['a/b'] == 'c'"), "orValue('')"},
		{"cel-absent-object", policyOn(strings.Replace(deployments, "CREATE", "DELETE", 1), "object.metadata.name == 'web'"), "oldObject.metadata"},
		{"cel-absent-object", policyOn(strings.Replace(deployments, "CREATE", "CREATE, DELETE", 1), "object.metadata.name == 'web'"), "request.operation != 'DELETE'"},
		{"cel-null-test", policyOn(deployments, "oldObject == null"), "request.operation == 'CREATE'"},
		{"cel-autogen-path", policyOn(pods, "object.metadata.name == 'web'"), "request.name"},
		{"cel-autogen-path", policyOn(pods, "object.?spec.hostNetwork.orValue(false) == true"), "object.spec.?hostNetwork"},
		{"cel-exception-target", exceptionFor("name: guard, kind: MutatingPolicy"), "guard, kind: ValidatingPolicy"},
		{"cel-exception-target", exceptionFor("name: g*, kind: ValidatingPolicy"), ""},
	} {
		scenario := report.Scenario{Policy: c.policy}
		found := findings(e, scenario)
		if len(found) != 1 || found[0].Code != c.code || (len(found[0].Fixes) > 0) != (c.fixed != "") {
			t.Errorf("want one %s, got %+v\n%s", c.code, found, c.policy)
			continue
		}
		if found[0].Help != "cel.md#"+c.code || !strings.Contains(string(manual), "\n### "+c.code+"\n") {
			t.Errorf("the help of %s is %q", c.code, found[0].Help)
		}
		for i, fix := range found[0].Fixes {
			after := scenario.Apply(fix.Edits)
			if left := findings(e, after); len(left) > 0 || i == 0 && !strings.Contains(after.Policy, c.fixed) {
				t.Errorf("%q leaves %+v\n%s", fix.Title, left, after.Policy)
			}
		}
	}
}

func TestAGuardedReadIsNotLinted(t *testing.T) {
	e := newEngine()
	for _, policy := range []string{
		policyOn(deployments, "has(object.metadata.labels) && 'env' in object.metadata.labels && object.metadata.labels.env == 'prod'"),
		policyOn(deployments, "object.metadata.?labels.?env.orValue('') == 'prod'"),
		policyWith("objectSelector: {matchLabels: {env: prod}}, resourceRules: [{"+deployments+"}]", "object.metadata.labels.env == 'prod'"),
		policyOn(strings.Replace(deployments, "CREATE", "CREATE, DELETE", 1), "request.operation == 'DELETE' || object.metadata.name == 'web'"),
		changed("[apps]", "[example.com]"),
		policyOn(strings.Replace(pods, "pods", "namespaces", 1), "'env' in object.metadata.labels"),
	} {
		if found := findings(e, report.Scenario{Policy: policy}); len(found) > 0 {
			t.Errorf("%+v\n%s", found, policy)
		}
	}
}

func TestAFlipTurnsAConditionAround(t *testing.T) {
	e := newEngine()
	for condition, words := range map[string]string{
		"object.spec.replicas > 1":                                "`2`",
		"object.metadata.labels.tier in ['web', 'api']":           "`tier: web`",
		"object.metadata.?labels.?env.orValue('') == 'prod'":      "`env: prod`",
		"request.name.startsWith('api-')":                         "api-",
		"request.userInfo.username == 'bob'":                      "bob",
		"'platform' in request.userInfo.groups":                   "platform",
		"request.namespace == 'lab' && object.spec.replicas >= 3": "`lab`",
	} {
		flips, err := e.Flips(report.Scenario{Policy: policyOn(deployments, condition), Request: deployment}, 0, engine.Options{})
		i := slices.IndexFunc(flips, func(f report.Flip) bool { return f.Scenario.Request != deployment && strings.Contains(f.Title, words) })
		if err != nil || i < 0 {
			t.Errorf("%s: no flip says %s (%v): %+v", condition, words, err, flips)
		} else if got := newEngine().Evaluate(flips[i].Scenario, engine.Options{}).Results[0].Outcome; got != report.OutcomeApplies {
			t.Errorf("%s: %q gives %s", condition, flips[i].Title, got)
		}
	}
}
