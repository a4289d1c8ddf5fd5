package condition

import (
	"slices"
	"strings"
	"testing"

	"whymatch/engine/report"
)

// named spells out the conditions YES, NO, ERROR and UNKNOWN.
func named(rule string) string {
	return "context: [{name: api, apiCall: {urlPath: /api}}]\n" + strings.NewReplacer(
		"YES", is("a", "Equals", "a"), "UNKNOWN", is(`"{{ api }}"`, "Equals", "a"), "NO", is("a", "Equals", "b"), "ERROR", is(`"{{ absent }}"`, "Equals", "a"),
	).Replace(rule)
}

func inShortForm(fields string) string {
	return fields + "\nobject:\n  " + strings.ReplaceAll(pod, "\n", "\n  ")
}

func TestOrderOfConditions(t *testing.T) {
	for rule, want := range map[string]report.Verdict{
		"":                                           report.Yes,
		"preconditions: {all: []}":                   report.Yes,
		"preconditions: {any: []}":                   report.No,
		"preconditions: [YES, NO]":                   report.No,
		"preconditions: {Any: [NO]}":                 report.No,
		"preconditions: {any: [YES, ERROR]}":         report.Yes,
		"preconditions: {any: [ERROR, YES]}":         report.Failed,
		"preconditions: {all: [NO, UNKNOWN]}":        report.No,
		"preconditions: {all: [UNKNOWN, NO]}":        report.Unknown,
		"preconditions: {any: [NO], all: [YES]}":     report.No,
		"preconditions: {any: [NO], all: [ERROR]}":   report.Failed,
		"preconditions: {all: [NO], any: [ERROR]}":   report.Failed,
		"conditions: {any: []}":                      report.Yes,
		"conditions: {any: [ERROR, YES]}":            report.No,
		"conditions: {any: [UNKNOWN], all: [NO]}":    report.No,
		"conditions: {any: [UNKNOWN], all: [YES]}":   report.Unknown,
		"conditions: {all: [UNKNOWN]}\ngenerate: {}": report.No,
		`conditions: {all: [{key: "{{ merge('a') }}", operator: Equals, value: a}]}`: report.Failed,
	} {
		scenario{Policy: named(rule)}.expect(t, rule, want)
	}
}

func TestVariables(t *testing.T) {
	robot := inShortForm("userInfo: {username: 'system:serviceaccount:ci:robot'}")
	for _, c := range []struct {
		request, key, value string
		want                report.Verdict
	}{
		{robot, "serviceAccountNamespace }}/{{ serviceAccountName", "ci/robot", report.Yes},
		{pod, "serviceAccountName", `""`, report.Yes},
		{pod, "request.roles", "[]", report.Failed},
		{pod, "images.containers.a.reference", "docker.io/nginx:latest", report.Yes},
		{pod, "request.object.spec.priority > ´1´", "true", report.Yes},
		{inShortForm("background: true"), "request.object.spec.priority > ´1´", "true", report.No},
		{inShortForm("background: true"), "request.userInfo", "a", report.Failed},
		{inShortForm("operation: DELETE"), "request.object.metadata.name", "web", report.Yes},
		{inShortForm("operation: DELETE"), "images", "a", report.Failed},
	} {
		scenario{Policy: when(`"{{ `+c.key+` }}"`, "Equals", c.value), Request: c.request}.expect(t, c.key, c.want)
	}
}

const settings = "{apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: team-a}, data: {env: prod}}"

func TestContextEntries(t *testing.T) {
	const configMap = `{name: x, configMap: {name: "{{ request.name }}", namespace: team-a}}`
	const call = `{name: x, apiCall: {urlPath: /api}}`
	for _, c := range []struct {
		name, entries, key, cluster string
		want                        report.Verdict
	}{
		{"a value", "{name: x, variable: {value: prod}}", "x", "", report.Yes},
		{"a path into a value", "{name: x, variable: {value: {a: prod}, jmesPath: a}}", "x", "", report.Yes},
		{"a default", "{name: x, variable: {jmesPath: absent, default: prod}}", "x", "", report.Yes},
		{"no default for a value's null", "{name: x, variable: {value: {a: null}, jmesPath: a, default: prod}}", "x", "", report.Failed},
		{"an earlier entry", "{name: w, variable: {value: prod}}, {name: x, variable: {jmesPath: w}}", "x", "", report.Yes},
		{"a later entry", "{name: x, variable: {jmesPath: w}}, {name: w, variable: {value: prod}}", "x", "", report.Failed},
		{"a name with a dot", "{name: a.b, variable: {value: prod}}", `\"a.b\"`, "", report.Yes},
		{"a name that is no pattern", "{name: 'a(', variable: {value: prod}}", "'prod'", "", report.Failed},
		{"an entry that is not named", call, "request.x || 'prod'", "", report.Yes},
		{"an entry named in a string", call, "'x'", "", report.Unknown},
		{"a default over outside data", call + ", {name: v, variable: {jmesPath: x, default: prod}}", "v", "", report.Unknown},
		{"a ConfigMap", configMap, "x.data.env", settings, report.Yes},
		{"no ConfigMap", configMap, "x.data.env || 'prod'", "", report.Failed},
		{"Values over a ConfigMap", configMap, "x.data.env", settings + "\n---\n{kind: Values, globalValues: {x.data.env: dev}}", report.No},
		{"a key that Values lacks", call, "x.b", "{kind: Values, globalValues: {x.a: prod}}", report.Failed},
		{"Values of another policy", call, "x", "{kind: Values, policies: [{name: other, rules: [{name: rule, values: {x: prod}}]}]}", report.Unknown},
		{"a rule's Values win", call, "x", `{kind: Values, globalValues: {x: a}, policies: [{name: policy,
			rules: [{name: rule, values: {x: prod}}], resources: [{name: web, values: {x: b}}]}]}`, report.Yes},
		{"maxContextSize", "{name: x, variable: {value: prod}}", "x",
			"{apiVersion: v1, kind: ConfigMap, metadata: {name: kyverno, namespace: kyverno}, data: {maxContextSize: '5'}}", report.Failed},
	} {
		rule := "context: [" + c.entries + "]\n" + when(`"{{ `+c.key+` }}"`, "Equals", "prod")
		scenario{Policy: rule, Cluster: strings.ReplaceAll(c.cluster, "\t", " ")}.expect(t, c.name, c.want)
	}
	foreign := "namespace: team-b\ncontext: [" + configMap + "]\n" + when(`"{{ x.data.env }}"`, "Equals", "prod")
	scenario{Policy: foreign, Cluster: settings}.expect(t, "another namespace's ConfigMap", report.Failed)
}

func TestImageExtractors(t *testing.T) {
	rule := `imageExtractors: {Pod: [{name: own, path: /metadata/labels, key: app, value: app, jmesPath: "join(':', [@, 'v1'])"}]}` + "\n"
	scenario{Policy: rule + when(`"{{ [images.own.web.tag, images.containers.a.tag] }}"`, "Equals", "[v1, latest]")}.expect(t, "both kinds", report.Yes)
	scenario{Policy: "imageExtractors: {Pod: [{path: /spec/containers/*/cpu/deeper}]}"}.expect(t, "a wrong path", report.Failed)
}

func TestTriggeredRuleTriesTheOldObject(t *testing.T) {
	update := inShortForm("operation: UPDATE\noldObject: {apiVersion: v1, kind: Pod, metadata: {name: web}}")
	rule := when(`"{{ request.object.metadata.labels.app }}"`, "Equals", "db")
	scenario{Policy: rule, Request: update}.expect(t, "validate", report.No)
	scenario{Policy: rule + "generate: {}", Request: update}.expect(t, "generate", report.Failed)
}

func TestSortingStaysInsideTheRule(t *testing.T) {
	first := is(`"{{ request.object.spec.containers[0].name }}"`, "Equals", "a")
	sorts := is(`"{{ length(sort_by(request.object.spec.containers, &name)) }}"`, "Equals", "2")
	rules, r, c := scenario{Policy: "{sorted: [" + sorts + ", " + first + "], other: [" + first + "]}"}.prepare(t)
	variables := environmentOf(c).Variables(r, r.Object)
	if step := variables.Scope(Rule{}).Check(rules.Get("sorted")); step.Verdict != report.Yes {
		t.Errorf("the rule that sorts: %s", step.Reasons()[0].Text)
	}
	if step := variables.Scope(Rule{}).Check(rules.Get("other")); step.Verdict != report.No {
		t.Errorf("the next rule: %s", step.Reasons()[0].Text)
	}
}

func TestRequestPath(t *testing.T) {
	for key, want := range map[string][]any{
		`{{ request.object.a."b/c"[0] || '' }}`: {"object", "a", "b/c", 0},
		"{{ length(request.roles) }}":           nil,
		"x{{ request.name }}":                   nil,
		"{{ images.containers }}":               nil,
	} {
		if got, _ := RequestPath(key); !slices.Equal(got, want) {
			t.Errorf("%s: got %v", key, got)
		}
	}
}
