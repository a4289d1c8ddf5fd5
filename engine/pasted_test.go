package engine_test

import (
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

func auditLine(verb, target, more string) string {
	return `{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":"Request","verb":"` + verb + `","user":{"username":"bo","groups":["system:authenticated"]},` +
		`"objectRef":{"namespace":"team-a","name":"web","apiVersion":"v1",` + target + `}` + more + "}\n"
}

func TestAnAuditLogLineIsARequest(t *testing.T) {
	const (
		configMaps = `"resource":"configmaps"`
		object     = `{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"web","labels":{"a":"b"}}}`
	)
	labelled := matching("kinds: [ConfigMap], selector: {matchLabels: {a: b}}")
	requiring := func(kind, variable, value string) string {
		return policyFor("match: {any: [{resources: {kinds: [" + kind + "]}}]}, preconditions: {all: [{key: '{{ " + variable + " }}', operator: Equals, value: " + value + "}]}")
	}
	withCondition := func(expression string) string {
		return strings.Replace(strings.Split(celWithException, "---")[0], "  validations:", "  matchConditions: [{name: a, expression: \""+expression+"\"}]\n  validations:", 1)
	}
	for _, c := range []struct{ name, policy, line, title, outcome string }{
		{"create", labelled, auditLine("create", configMaps, `,"requestObject":`+object), "CREATE ConfigMap team-a/web", "applies"},
		{"the requester", requiring("ConfigMap", "request.userInfo.username", "bo"), auditLine("update", configMaps, `,"requestObject":`+object), "UPDATE ConfigMap team-a/web", "applies"},
		{"kubectl --as", requiring("ConfigMap", "request.userInfo.username", "cy"), auditLine("create", configMaps, `,"impersonatedUser":{"username":"cy"}`), "CREATE ConfigMap team-a/web", "applies"},
		{"a patch is not the object", labelled, auditLine("patch", configMaps, `,"requestObject":{"data":{}},"responseObject":`+object), "UPDATE ConfigMap team-a/web", "applies"},
		{"an apply that creates", guarding, auditLine("patch", configMaps, `,"responseStatus":{"code":201}`), "CREATE ConfigMap team-a/web", "applies"},
		{"the old object is never there", requiring("ConfigMap", "request.oldObject.metadata.labels.a", "b"), auditLine("update", configMaps, `,"requestObject":`+object), "UPDATE ConfigMap team-a/web", "unknown"},
		{"a dry run", requiring("ConfigMap", "request.dryRun", "true"), auditLine("create", configMaps, `,"requestURI":"/api/v1/configmaps?dryRun=All"`), "CREATE ConfigMap team-a/web", "applies"},
		{"exec", requiring("Pod/exec", "request.object.command[0]", "sh"), auditLine("get", `"resource":"pods","subresource":"exec"`, `,"requestURI":"/exec?command=sh&stdin=true"`), "CONNECT Pod/exec team-a/web", "applies"},
		{"no object, and none needed", guarding, auditLine("delete", configMaps, `,"responseObject":{"kind":"Status"}`), "DELETE ConfigMap team-a/web", "applies"},
		{"its name is known", requiring("ConfigMap", "request.object.metadata.name", "web"), auditLine("create", configMaps, ""), "CREATE ConfigMap team-a/web", "applies"},
		{"its labels are not", labelled, auditLine("create", configMaps, ""), "CREATE ConfigMap team-a/web", "unknown"},
		{"nor is its data", requiring("ConfigMap", "request.object.data || `{}`", "b"), auditLine("create", configMaps, ""), "CREATE ConfigMap team-a/web", "unknown"},
		{"nor in CEL", withCondition("has(object.data)"), auditLine("create", configMaps, ""), "CREATE ConfigMap team-a/web", "unknown"},
		{"another kind needs none", matching("kinds: [Secret], selector: {matchLabels: {a: b}}"), auditLine("create", configMaps, ""), "CREATE ConfigMap team-a/web", "not-matched"},
	} {
		answer := evaluate(report.Scenario{Policy: c.policy, Request: c.line})
		if outcomesOf(answer) != c.outcome || answer.Requests[0].Title != c.title {
			t.Errorf("%s: %q for %+v, with %+v", c.name, outcomesOf(answer), answer.Requests, answer.Problems)
		}
	}
	log := auditLine("list", configMaps, "") + auditLine("create", configMaps, "")
	answer := evaluate(report.Scenario{Policy: guarding, Request: log})
	if problem := requireProblem(t, answer, "never goes through admission"); problem.Line != 1 || outcomesOf(answer) != "applies" {
		t.Errorf("a read among writes: %q, with %+v", outcomesOf(answer), problem)
	}
}

func TestTypedListsAndJSONEscapes(t *testing.T) {
	const list = "apiVersion: v1\nkind: ConfigMapList\nitems:\n- metadata: {name: a, namespace: team-a}\n- metadata: {name: b, namespace: team-b}\n"
	inProd := matching("kinds: [ConfigMap], namespaceSelector: {matchLabels: {env: prod}}")
	namespaces := `{"apiVersion": "v1", "kind": "NamespaceList", "items": [{"metadata": {"name": "team-a", "labels": {"env": "prod"}}}]}`
	if answer := evaluate(report.Scenario{Policy: inProd, Request: list, Cluster: namespaces}); outcomesOf(answer) != "applies not-matched" {
		t.Errorf("typed lists: %q, with %+v", outcomesOf(answer), answer.Problems)
	}
	annotated := matching(`kinds: [ConfigMap], annotations: {example.com/path: 'a\/b'}`)
	for _, request := range []string{
		`{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a", "annotations": {"example.com\/path": "a\\\/b"}}}`,
		"# above\n" + `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "\ud83d\ude00", "annotations": {"example.com\/path": "a\\/b"}}} # beside`,
		`{apiVersion: v1, kind: ConfigMap, metadata: {name: a, annotations: {example.com/path: a\/b}}}`,
	} {
		if answer := evaluate(report.Scenario{Policy: annotated, Request: request}); outcomesOf(answer) != "applies" {
			t.Errorf("%s: %q, with %+v", request, outcomesOf(answer), answer.Problems)
		}
	}
}

func TestTheSenderOfAReviewHoldsTheBuiltInRoles(t *testing.T) {
	scenario := report.Scenario{
		Policy: policyFor("match: {any: [{resources: {kinds: [ConfigMap]}}]}, exclude: {any: [{clusterRoles: [cluster-admin]}]}"),
		Request: `apiVersion: admission.k8s.io/v1
kind: AdmissionReview
request:
  operation: CREATE
  userInfo: {username: root, groups: ["system:masters"]}
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: shop}}
`,
	}
	asWritten := newEngine().Evaluate(scenario, engine.Options{AsWritten: true})
	if got := outcomesOf(evaluate(scenario)) + " " + outcomesOf(asWritten); got != "excluded applies" {
		t.Errorf("in a cluster and as written: %s", got)
	}
}

func TestWhatAReviewLeavesOutStaysOut(t *testing.T) {
	const review = "kind: AdmissionReview\nrequest:\n  uid: '1'\n  operation: CREATE\n  userInfo: {username: bo}\n" +
		"  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: team-a}}\n"
	for _, field := range []string{"name", "namespace", "userInfo.groups"} {
		policy := policyFor(`match: {any: [{resources: {kinds: [ConfigMap]}}]}, preconditions: {all: [{key: "{{ request.` + field + ` || 'none' }}", operator: Equals, value: none}]}`)
		if answer := evaluate(report.Scenario{Policy: policy, Request: review}); outcomesOf(answer) != "applies" {
			t.Errorf("%s: %+v", field, answer.Results)
		}
	}
}

const dumpLine = `2026-01-05T10:00:00Z TRC dump.go:44 > admission request dump admission.request={"uid":"1","operation":"CREATE","name":"a","namespace":"team-a",` +
	`"object":{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"}}} admission.response={"allowed":true} v=4` + "\n"

func TestOtherThingsAreNamed(t *testing.T) {
	policies := strings.NewReplacer("guard", "guard-all", "name: check", "name: check-team").Replace(guarding) + "---\n" + guarding
	const guardCheck, none = 1, -1
	for _, c := range []struct {
		name, text, words string
		line, rule        int
	}{
		{"a denial", "$ kubectl apply -f a.yaml\nError from server: error when creating \"a.yaml\": admission webhook \"validate.kyverno.svc-fail\" denied the request: \n\n" +
			"resource ConfigMap/team-a/a was blocked due to the following policies \n\nguard:\n  check: 'validation error: no'\n", "was denied", 2, guardCheck},
		{"its end alone", "resource ConfigMap/team-a/a was blocked due to the following policies\n\nguard-all:\n  check-team: no\n", "was denied", 1, 0},
		{"a denial that is YAML", `admission webhook "vpol.validate.kyverno.svc-fail" denied the request: Policy other failed`, "was denied", 1, none},
		{"an indented one", "    Error from server: admission webhook \"a\" denied the request: \n\n    guard:\n      check: no\n", "was denied", 1, guardCheck},
		{"a warning", "Warning: policy guard.check: validation error: no\nconfigmap/a created\n", "policy's warning", 1, guardCheck},
		{"a diff", "diff -u -N /tmp/LIVE-1/v1.ConfigMap.team-a.a /tmp/MERGED-2/v1.ConfigMap.team-a.a\n--- /tmp/LIVE-1/v1.ConfigMap.team-a.a\n+++ /tmp/MERGED-2/v1.ConfigMap.team-a.a\n" +
			"@@ -1,3 +1,3 @@\n data:\n-  a: b\n+  a: c\n kind: ConfigMap\n", "`kubectl diff`", 1, none},
		{"a description that is YAML", "Name:         a\nNamespace:    team-a\nLabels:       <none>\n", "`kubectl describe`", 1, none},
		{"a description with an event", "Name:         a\nNamespace:    team-a\nData\n====\nEvents:\n  Warning  PolicyViolation  2s  kyverno-scan  policy guard/check fail: no\n", "`kubectl describe`", 1, guardCheck},
		{"a log line", dumpLine, "`dumpPayload`", 1, none},
		{"a report", "apiVersion: wgpolicyk8s.io/v1alpha2\nkind: PolicyReport\nscope: {kind: ConfigMap, name: a, namespace: team-a}\nresults:\n" +
			"- {policy: guard-all, rule: check-team, result: pass}\n- {policy: guard, rule: check, result: fail}\n", "`kubectl get configmap a --namespace=team-a -o yaml`", 2, guardCheck},
		{"a Chainsaw test", "apiVersion: chainsaw.kyverno.io/v1alpha1\nkind: Test\nspec: {steps: []}\n", "Chainsaw", 2, none},
		{"a test of the CLI", "apiVersion: cli.kyverno.io/v1alpha1\nkind: Test\nresults: [{policy: guard, rule: check, result: fail}]\n", "Kyverno's CLI", 2, guardCheck},
	} {
		answer := evaluate(report.Scenario{Policy: policies, Request: c.text})
		problem, named := requireProblem(t, answer, "not-a-manifest"), none
		if answer.NamedRule != nil {
			named = *answer.NamedRule
		}
		if len(answer.Results) > 0 || !strings.Contains(problem.Message, c.words) || problem.Line != c.line || named != c.rule {
			t.Errorf("%s: %d results, the rule %d, and %+v", c.name, len(answer.Results), named, problem)
		}
		for _, source := range []report.Source{report.SourcePolicy, report.SourceCluster} {
			if problem := requireProblem(t, evaluate(report.Scenario{}.WithText(source, c.text)), "not-a-manifest"); problem.Source != source {
				t.Errorf("%s in the %s: %+v", c.name, source, problem)
			}
		}
	}
}

func TestALogLineInTextIsOneClickFromARequest(t *testing.T) {
	scenario := report.Scenario{Policy: guarding, Request: dumpLine}
	fixed := scenario.Apply(requireProblem(t, evaluate(scenario), "not-a-manifest").Fixes[0].Edits)
	if answer := evaluate(fixed); outcomesOf(answer) != "applies" {
		t.Errorf("%s gives %+v", fixed.Request, answer.Problems)
	}
}

func TestAManifestMayQuoteADenial(t *testing.T) {
	request := configMap("team-a") + "data:\n  log: |\n    Error from server: admission webhook \"a\" denied the request\n    Name:  a\n"
	if answer := evaluate(report.Scenario{Policy: guarding, Request: request}); outcomesOf(answer) != "applies" {
		t.Errorf("%+v", answer.Problems)
	}
}

func TestAnAliasThatLeadsNowhereIsNoKey(t *testing.T) {
	requireProblem(t, evaluate(report.Scenario{Request: "a: &m {*m}"}), "limit-exceeded")
}
