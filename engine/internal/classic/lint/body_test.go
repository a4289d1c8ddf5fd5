package lint_test

import (
	"slices"
	"strings"
	"testing"

	"whymatch/engine/report"
)

// on is a policy with one body for some kinds.
func on(kinds, body string) string {
	return policyOf(block("match", "any", "kinds: ["+kinds+"]") + body)
}

func validating(pattern string) string { return "validate: {pattern: " + pattern + "}" }
func merging(patch string) string      { return "mutate: {patchStrategicMerge: " + patch + "}" }

func patching(operations ...string) string {
	return "mutate:\n  patchesJson6902: |\n    - {" + strings.Join(operations, "}\n    - {") + "}"
}

func looping(list, pattern string) string {
	return `validate: {foreach: [{list: "` + list + `", pattern: ` + pattern + "}]}"
}

// bodyFinding is the one problem that the lints on bodies must give.
type bodyFinding struct {
	code          string
	severity      report.Severity
	policy, marks string
	// If there is a request, the fix changes its status from before to after.
	request       string
	before, after report.Status
}

const (
	appPod        = "{apiVersion: v1, kind: Pod, metadata: {name: web, labels: {a: b}}, spec: {containers: [{name: app, image: 'app:1'}]}}"
	appDeployment = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {template: {spec: {containers: [{name: app, image: 'app:1'}]}}}}"
	anyImage      = `{spec: {containers: [{image: "?*"}]}}`
	addArgument   = "op: add, path: /spec/containers/0/args/-, value: a"

	pass, fail, skip = report.StatusPass, report.StatusFail, report.StatusSkip
)

var bodyFindings = []bodyFinding{
	{"pod-shaped", warning, on("Pod, Deployment", validating(anyImage)), "containers", appDeployment, fail, pass},
	{code: "pod-shaped", severity: warning, policy: on("CronJob", merging("{spec: {hostPID: false}}")), marks: "hostPID"},
	{code: "pod-shaped", severity: warning, policy: on("Pod, Deployment", patching("op: add, path: /spec/nodeName, value: a")), marks: "/spec/nodeName"},
	{"list-or-map", warning, on("Pod", validating(`{spec: {containers: {image: "?*"}}}`)), "containers", appPod, fail, pass},
	{"list-or-map", warning, on("Pod", validating(`{metadata: {labels: [{a: b}]}}`)), "labels", appPod, fail, pass},
	{code: "list-or-map", severity: warning, policy: on("Pod", patching("op: add, path: /spec/tolerations, value: {key: a}")), marks: "/spec/tolerations"},
	{code: "list-or-map", severity: warning, policy: on("Pod", patching("op: replace, path: /spec/containers/image, value: a")), marks: "/spec/containers/image"},
	{"unknown-path", warning, on("Pod", validating(`{spec: {containers: [{=(imag): "x"}]}}`)), "=(imag)", appPod, pass, fail},
	{code: "unknown-path", severity: warning, policy: on("Service, Ingress", merging("{spec: {replicas: 1}}")), marks: "replicas"},
	{code: "unknown-path", severity: warning, policy: on("Pod", looping("request.object.spec.[initContainers, containers][]", "{hostPID: a}")), marks: "hostPID"},
	{code: "unknown-path", severity: warning, policy: on("Pod", patching("op: add, path: /spec/containers/{{ elementIndex }}/limits, value: {{ a }}")), marks: "/spec/containers/{{ elementIndex }}/limits"},
	{"always-filled", warning, on("Pod", merging(`{spec: {containers: [{(name): "*", +(imagePullPolicy): Always}]}}`)), "+(imagePullPolicy)", appPod, skip, pass},
	{code: "always-filled", severity: info, policy: on("Pod", merging("{spec: {+(enableServiceLinks): false}}")), marks: "+(enableServiceLinks)"},
	{"dropped-false", warning, on("Pod", validating("{spec: {hostNetwork: false}}")), "hostNetwork", appPod, fail, pass},
	{"dropped-false", warning, on("Pod", validating(`{spec: {hostPID: "false"}}`)), "hostPID", appPod, fail, pass},
	{code: "repeated-patch", severity: warning, policy: on("Pod", patching(addArgument)), marks: "/spec/containers/0/args/-"},
	{code: "repeated-patch", severity: info, policy: on("Widget], operations: [CREATE", patching("op: add, path: /spec/a/0, value: a")), marks: "/spec/a/0"},
	{code: "repeated-patch", severity: warning, marks: "image", policy: on("Pod",
		`mutate: {foreach: [{list: request.object.spec.containers, patchStrategicMerge: {spec: {containers: [{name: "{{ element.name }}", image: "a/{{ element.image }}"}]}}}]}`)},
	{code: "exec-metadata", severity: warning, policy: on("Pod/exec", validating("{metadata: {name: a}}")), marks: "name"},
	{"exec-metadata", warning, on("Pod/exec", "validate: {deny: {conditions: {all: ["+equals("request.object.metadata.name", "web")+"]}}}"),
		"request.object.metadata.name", exec, report.StatusError, fail},
}

func bodyProblems(answer report.Report) []report.Problem {
	return slices.DeleteFunc(answer.Problems, func(p report.Problem) bool {
		return !slices.ContainsFunc(bodyFindings, func(f bodyFinding) bool { return f.code == p.Code })
	})
}

func statusOf(answer report.Report) (status report.Status) {
	for _, result := range answer.Results {
		status += result.Status
	}
	return status
}

func TestBodyFindings(t *testing.T) {
	for _, f := range bodyFindings {
		t.Run(f.code, func(t *testing.T) {
			scenario := report.Scenario{Policy: f.policy, Request: f.request}
			answer := evaluate(scenario)
			found := bodyProblems(answer)
			if len(found) != 1 {
				t.Fatalf("%s\nwant one problem, got %v", f.policy, found)
			}
			problem := found[0]
			marked := f.policy[report.Offset(f.policy, problem.Line, problem.Column):report.Offset(f.policy, problem.EndLine, problem.EndColumn)]
			if problem.Code != f.code || problem.Severity != f.severity || marked != f.marks {
				t.Errorf("%s\nwant %s at %q, got %v at %q", f.policy, f.severity, f.marks, problem, marked)
			}
			if f.request == "" {
				return
			}
			fixed := evaluate(scenario.Apply(problem.Fixes[0].Edits))
			if before, after := statusOf(answer), statusOf(fixed); before != f.before || after != f.after || len(bodyProblems(fixed)) > 0 {
				t.Errorf("%s\nwent from %s to %s, with %v", f.policy, before, after, fixed.Problems)
			}
		})
	}
}

func TestNoFalseAlarmsInBodies(t *testing.T) {
	for _, policy := range []string{
		on("Pod", validating(anyImage)),
		on("Pod, Deployment", "validate: {anyPattern: ["+anyImage+", {spec: {template: "+anyImage+"}}]}"),
		on("Pod, Deployment", validating("{metadata: {labels: {any.thing/at-all: a}}}")),
		on("Job", validating("{spec: {activeDeadlineSeconds: 1}}")),
		on("Service, Ingress", validating("{spec: {=(rules): [{host: a}], =(type): a}}")),
		on("Pod, Widget", validating("{spec: {size: 1}}")),
		on("Pod", validating(`{spec: {X(volumes): {}, "{{ request.name }}": a, automountServiceAccountToken: false, =(hostPID): false}}`)),
		on("Pod", "validate: {anyPattern: [{spec: {hostPID: false}}, {spec: {X(hostPID): 'null'}}]}"),
		on("Pod", looping("request.object.spec.containers[?name != 'a'].securityContext", "{privileged: false}")),
		on("Pod", looping("request.object.spec.containers[].ports[]", "{containerPort: 1}")),
		on("Pod", merging("{spec: {+(nodeName): a, volumes: [{name: a, $patch: delete}], $setElementOrder/volumes: []}}")),
		on("Pod", patching("op: add, path: /spec/containers/0/args, value: []", addArgument)),
		on("Pod", patching(addArgument)+"\npreconditions: {all: ["+equals("request.name", "a")+"]}"),
		on("Pod", patching("op: add, path: /metadata/labels/a~1b, value: c")),
		on("Pod", merging(`{spec: {hostname: "{{ to_lower('{{ request.object.spec.hostname }}') }}"}}`)),
		on("Pod/exec", validating("{metadata: {namespace: a}, container: b}")),
		on("Deployment/scale", validating("{metadata: {name: a}, spec: {replicas: 1}}")),
		on("Secret", "mutate: {targets: [{apiVersion: apps/v1, kind: Deployment}], patchStrategicMerge: {spec: {replicas: 1}}}"),
	} {
		if found := bodyProblems(evaluate(report.Scenario{Policy: policy})); len(found) > 0 {
			t.Errorf("%s\ngot %v", policy, found)
		}
	}
}
