package celpolicy_test

import (
	"slices"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

// celRule is a ClusterPolicy for Deployments. The fields go into validate.cel, and the extras into the rule.
func celRule(fields string, extras ...string) string {
	return `apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata: {name: guard}
spec:
  rules:
  - name: check
    match: {any: [{resources: {kinds: [Deployment], operations: [CREATE]}}]}
    validate: {failureAction: Enforce, cel: {` + fields + `}}
    ` + strings.Join(extras, "\n    ") + "\n"
}

func policyOfKind(kind, rule, fields string) string {
	return "apiVersion: policies.kyverno.io/v1\nkind: " + kind + "\nmetadata: {name: guard}\nspec: {matchConstraints: {resourceRules: [{" + rule + "}]}, " + fields + "}\n"
}

func validatingPolicy(fields string) string {
	return policyOfKind("ValidatingPolicy", deployments, fields)
}

// ending is a scenario with the status, or else the outcome, and the end of what kubectl prints.
type ending struct{ name, policy, cluster, want, printed string }

func requireEndings(t *testing.T, request string, endings []ending) {
	t.Helper()
	e := newEngine()
	for _, c := range endings {
		answer := e.Evaluate(report.Scenario{Policy: c.policy, Request: request, Cluster: c.cluster}, engine.Options{Trace: true})
		result, printed := answer.Results[0], answer.Admissions[0].Message
		got := string(result.Status)
		if got == "" {
			got = string(result.Outcome)
		}
		if got != c.want || !strings.Contains(strings.Join(strings.Fields(printed), " "), c.printed) {
			t.Errorf("%s: want %s and %q, got %s and %q\n%s %s", c.name, c.want, c.printed, got, printed, result.Summary, result.StatusSummary)
		}
	}
}

func TestKubernetesAndKyvernoWordTheSameValidationsDifferently(t *testing.T) {
	for _, c := range []struct{ validations, annotations, ofRule, inRule, ofPolicy, inPolicy string }{
		{`{expression: " false "}`, "", "fail", "failed expression: false", "fail", "CEL expression validation failed at index 0"},
		{`{expression: "true"}, {expression: "false", message: second}, {expression: "1/0 == 1"}`, "", "fail", "second", "fail", "failed: second"},
		{`{expression: "object.a == 1"}, {expression: "false"}`, "", "fail", "resulted in error: no such key: a", "error", "error: error: no such key: a"},
		{`{expression: "variables.broken == 1"}`, "", "fail", `composited variable "broken" fails to evaluate: no such key: a`, "error", "error: no such key: a"},
		{`{expression: "has(variables.broken)"}`, "", "fail", "no such key: a", "error", "no such key: a"},
		{`{expression: "false", message: plain, messageExpression: "string(object.a)"}`, "", "fail", "plain", "fail", "failed to evaluate message expression: no such key: a"},
		{`{expression: "false", message: plain, messageExpression: "'one\\ntwo'"}`, "", "fail", "plain", "fail", "one two"},
		{`{expression: "false", message: plain, messageExpression: "''"}`, "", "fail", "plain", "fail", "failed at index 0"},
		{`{expression: "true"}`, `{key: k, valueExpression: "string(object.a)"}`, "pass", "", "error", "failed to load context: failed to evaluate auditAnnotation 'k'"},
		{`{expression: "false"}`, `{key: k, valueExpression: "null"}`, "fail", "failed expression", "error", "error: error: failed to convert auditAnnotation 'k'"},
		{`{expression: "namespaceObject.metadata.name == 'shop' && namespaceObject.status.phase == 'Active'"}`, "", "pass", "", "pass", ""},
		{`{expression: "oldObject == null"}`, "", "pass", "", "fail", ""},
		{`{expression: "authorizer.path('/').check('get').allowed()"}`, "", "unknown", "", "invalid-policy", ""},
		{`{expression: "object.spec.paused"}`, "", "fail", "compilation error: must evaluate to bool but got dyn", "invalid-policy", ""},
	} {
		shared := `variables: [{name: broken, expression: object.a}], auditAnnotations: [` + c.annotations + "], "
		requireEndings(t, deployment, []ending{
			{"rule with " + c.validations, celRule(shared + "expressions: [" + c.validations + "]"), "", c.ofRule, c.inRule},
			{"policy with " + c.validations, validatingPolicy(shared + "validations: [" + c.validations + "]"), "", c.ofPolicy, c.inPolicy},
		})
	}
}

func TestARuleRunsWithEachOfItsParameters(t *testing.T) {
	const (
		maps = `{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop, labels: {use: it}}, data: {most: "5"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: shop, labels: {use: it}}, data: {most: "0"}}
---
{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: shop}}`
		all = "selector: {matchLabels: {use: it}}, parameterNotFoundAction: Deny"
	)
	with := func(kind, reference string, extras ...string) string {
		return celRule("paramKind: {apiVersion: v1, kind: "+kind+"}, paramRef: {"+reference+`}, expressions: [{expression: "object.spec.replicas <= int(params.data.most)"}]`, extras...)
	}
	unless := func(name string) string {
		return `celPreconditions: [{name: other, expression: "params.metadata.name != '` + name + `'"}]`
	}
	requireEndings(t, deployment, []ending{
		{"by name", with("ConfigMap", "name: a, parameterNotFoundAction: Deny"), maps, "pass", ""},
		{"each that is selected", with("ConfigMap", all), maps, "fail", "failed expression"},
		{"a name that is absent", with("ConfigMap", "name: c, parameterNotFoundAction: Allow"), maps, "error", `configmaps "c" not found`},
		{"none selected, allowed", with("ConfigMap", "selector: {matchLabels: {use: none}}, parameterNotFoundAction: Allow"), maps, "pass", ""},
		{"none selected, denied", with("ConfigMap", all+", namespace: lab"), maps, "error", "no params found"},
		{"no object of the kind", with("ConfigMap", all), "", "unknown", ""},
		{"a namespace for a kind without", with("Namespace", all+", namespace: lab"), "", "error", "must not be provided"},
		{"a kind that Kyverno may not read", with("Secret", "name: a, parameterNotFoundAction: Deny"), maps, "error", "is forbidden"},
		{"a precondition ends it at the first", with("ConfigMap", all, unless("a")), maps, "skipped", ""},
		{"a precondition ends it at the second", with("ConfigMap", all, unless("b")), maps, "skipped", ""},
		{"a violation comes before a later precondition", with("ConfigMap", all, unless("b")), strings.Replace(maps, `"5"`, `"0"`, 1), "fail", ""},
	})
}

func TestTheNoteOnMissingParametersAddsOne(t *testing.T) {
	e := newEngine()
	for _, reference := range []string{"name: limits", "selector: {matchLabels: {a: b}, matchExpressions: [{key: c, operator: In, values: [d]}]}"} {
		scenario := report.Scenario{Request: deployment, Policy: celRule(
			"paramKind: {apiVersion: example.com/v1, kind: Limit}, paramRef: {" + reference + `, parameterNotFoundAction: Deny}, expressions: [{expression: "params.kind == 'Limit'"}]`)}
		notes := e.Evaluate(scenario, engine.Options{Trace: true}).Results[0].Trace.Notes
		i := slices.IndexFunc(notes, func(note report.Note) bool { return note.Code == "missing-params" })
		if i < 0 {
			t.Fatalf("%s: the notes are %+v", reference, notes)
		}
		if after := e.Evaluate(scenario.Apply(notes[i].Fixes[0].Edits), engine.Options{AsWritten: true}).Results[0]; after.Status != report.StatusPass {
			t.Errorf("%s: after the fix, %s", reference, after.StatusSummary)
		}
	}
}

func TestAnImagePolicyHasAStatusUntilItNeedsARegistry(t *testing.T) {
	const unpinned = "validationConfigurations: {mutateDigest: false}, "
	images := func(fields, validation string) string {
		return policyOfKind("ImageValidatingPolicy", pods, fields+`attestors: [{name: key, cosign: {key: {data: none}}}], validations: [{expression: "`+validation+`"}]`)
	}
	only := func(glob string) string { return `matchImageReferences: [{glob: "` + glob + `"}], ` }
	requireEndings(t, `{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: "nginx:1.27"}]}}`, []ending{
		{"no image fits", images(only("ghcr.io/*"), "images.containers.all(i, verifyImageSignatures(i, [attestors.key]) > 0)"), "", "pass", ""},
		{"the validations run all the same", images(only("ghcr.io/*"), "images.containers.size() > 0"), "", "fail", "at index 0"},
		{"the digest is added by the full name", images(only("docker.io/*"), "true"), "", "unknown", ""},
		{"the validations go by the written name", images(only("docker.io/*")+unpinned, "images.containers == []"), "", "pass", ""},
		{"the written name alone fits", images(only("{nginx,redis}:*"), "true"), "", "fail", "image nginx:1.27 does not have a digest"},
		{"an image that fits is fetched", images("validationConfigurations: {mutateDigest: false, verifyDigest: false}, ", "true"), "", "unknown", ""},
		{"an extractor adds images", images(only("quay.io/*")+`images: [{name: more, expression: "['quay.io/tool']"}], `, "true"), "", "fail", "quay.io/tool"},
		{"an extractor fails", images(only("quay.io/*")+`images: [{name: more, expression: object.a}], `, "true"), "", "error", "failed to evaluate policy: no such key: a"},
		{"a glob with too many ways", images(only(strings.Repeat("{*,*}", 40)+"x*")+unpinned, "true"), "", "unknown", ""},
	})
}

func TestTheFirstPodTemplateThatDoesNotPassEndsThePolicy(t *testing.T) {
	const (
		template = `{spec: {containers: [{name: app, image: app}], priority: %}}`
		fields   = `autogen: {podControllers: {controllers: [widgets.v1.example.com]}}, validations: [{expression: "object.spec.priority < 2", message: high}]`
	)
	var jobs []string
	for _, priority := range []string{"1", "2", "three"} {
		jobs = append(jobs, strings.Replace(template, "%", priority, 1))
	}
	requireEndings(t, "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w, namespace: shop}, spec: {jobs: ["+strings.Join(jobs, ", ")+"]}}", []ending{
		{"the second of three", policyOfKind("ValidatingPolicy", pods, fields), "", "fail", "high (pod template at spec.jobs[1])"},
	})
}

func TestValidationsShareKubernetesBudget(t *testing.T) {
	const search = `{expression: "!object.spec.text.matches('b{1}c{1}d{1}e{1}f{1}g{1}h{1}i{1}j{1}')"}, `
	large := "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {text: " + strings.Repeat("a", 1<<20) + "}}"
	requireEndings(t, large, []ending{
		{"within it", celRule("expressions: [" + strings.Repeat(search, 3) + "]"), "", "pass", ""},
		{"past it", celRule(`expressions: [{expression: "false"}, ` + strings.Repeat(search, 11) + "]"), "", "fail", "running out of cost budget"},
	})
}

func TestTheLintsOfConditionsCoverValidations(t *testing.T) {
	e := newEngine()
	anyOperation := func(policy string) string { return strings.Replace(policy, ", operations: [CREATE]", "", 1) }
	for _, c := range []struct{ code, policy string }{
		{"cel-unguarded-field", validatingPolicy("validations: " + oneValidation("object.metadata.labels.env == 'prod'"))},
		{"cel-unguarded-field", celRule("variables: [{name: env, expression: object.metadata.labels.env}], expressions: " + oneValidation("variables.env == 'prod'"))},
		{"", celRule("expressions: "+oneValidation("object.metadata.labels.env == 'prod'"), `celPreconditions: [{name: has, expression: "object.metadata.?labels.?env.hasValue()"}]`)},
		{"cel-null-test", validatingPolicy("validations: " + oneValidation("oldObject == null"))},
		{"", celRule("expressions: " + oneValidation("oldObject == null"))},
		{"cel-absent-object", anyOperation(celRule("expressions: " + oneValidation("object.kind == 'a'")))},
		{"", anyOperation(celRule("expressions: "+oneValidation("object.kind == 'a'"), `preconditions: {all: [{key: "{{ request.operation }}", operator: NotEquals, value: DELETE}]}`))},
		{"cel-autogen-path", policyOfKind("ValidatingPolicy", pods, "validations: "+oneValidation("object.metadata.name == 'web'"))},
		{"cel-invalid", celRule("expressions: " + oneValidation("object.kind"))},
	} {
		var codes []string
		for _, problem := range findings(e, report.Scenario{Policy: c.policy}) {
			codes = append(codes, problem.Code)
		}
		if got := strings.Join(codes, " "); got != c.code {
			t.Errorf("want %q, got %q\n%s", c.code, got, c.policy)
		}
	}
}

func TestAScanGivesARuleAKindAndNoResource(t *testing.T) {
	requireEndings(t, "{background: true, object: "+deployment+"}", []ending{
		{"a scan", celRule(`expressions: [{expression: "request.kind.kind == 'Deployment' && request.resource.resource == ''"}]`), "", "pass", ""},
	})
}
