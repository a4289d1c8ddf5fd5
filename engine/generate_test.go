package engine_test

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

func triggeredBy(kind, body string) string {
	return "{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {name: later}, spec: {background: false, rules: [{name: write, " +
		"match: {any: [{resources: {kinds: [" + kind + "]}}]}, " + body + "}]}}"
}

func stored(documents ...string) string { return "---\n" + strings.Join(documents, "\n---\n") }

const (
	generatesSecret = "generate: {apiVersion: v1, kind: Secret, name: token, namespace: team-a, synchronize: true, data: {stringData: {a: b}}}"
	storedWeb       = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: team-a}, spec: {replicas: 2}}"
	storedMap       = "{apiVersion: v1, kind: ConfigMap, metadata: {name: old, namespace: team-a}}"
	backgroundAdmin = "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: all}, roleRef: {kind: ClusterRole, name: cluster-admin}, " +
		"subjects: [{kind: ServiceAccount, name: kyverno-background-controller, namespace: kyverno}]}"
)

func writtenBy(answer report.Report) string {
	text, _ := json.Marshal(answer.Admissions[0].Generated)
	return string(text)
}

func TestRolesDecideWhatInstalls(t *testing.T) {
	e := newEngine()
	scenario := report.Scenario{Policy: triggeredBy("ConfigMap", generatesSecret), Request: configMap("team-a")}
	for _, asWritten := range []bool{false, true, false} {
		want := map[bool]string{false: "invalid-policy", true: "applies"}[asWritten]
		if got := outcomesOf(e.Evaluate(scenario, engine.Options{AsWritten: asWritten})); got != want {
			t.Fatalf("asWritten %t: %s", asWritten, got)
		}
	}
	problem := requireProblem(t, e.Evaluate(scenario, engine.Options{}), "missing-permission")
	mended := e.Evaluate(scenario.Apply(problem.Fixes[0].Edits), engine.Options{})
	if written := writtenBy(mended); !strings.Contains(written, `"data":{"a":"Yg=="}`) {
		t.Errorf("after the fix: %s, %s", outcomesOf(mended), written)
	}
}

func TestANoteMendsWhatTheBackgroundControllerLacks(t *testing.T) {
	bindsAdmin := "generate: {apiVersion: rbac.authorization.k8s.io/v1, kind: \"{{ request.object.data.kind || 'RoleBinding' }}\", name: owner, namespace: team-a, data: {roleRef: {kind: ClusterRole, name: admin}}}"
	for body, codes := range map[string]string{
		bindsAdmin: "missing-permission missing-permission", // to get it, and to bind `admin`
		"generate: {apiVersion: v1, kind: LimitRange, name: limits, namespace: team-a, clone: {namespace: platform, name: limits}}":                   "missing-object",
		"mutate: {targets: [{apiVersion: apps/v1, kind: Deployment}], foreach: [{list: '`[1]`', patchStrategicMerge: {metadata: {labels: {a: b}}}}]}": "missing-object missing-permission",
	} {
		scenario := report.Scenario{Policy: triggeredBy("ConfigMap", body), Request: configMap("team-a")}
		for code := range strings.FieldsSeq(codes) {
			result := evaluate(scenario).Results[0]
			i := slices.IndexFunc(result.Trace.Notes, func(note report.Note) bool { return note.Code == code })
			if i < 0 {
				t.Fatalf("%s: no note %s: %s", body, code, result.StatusSummary)
			}
			scenario = scenario.Apply(result.Trace.Notes[i].Fixes[0].Edits)
		}
		if answer := evaluate(scenario); len(answer.Admissions[0].Generated) != 1 {
			t.Errorf("%s: %s", body, answer.Results[0].StatusSummary)
		}
	}
}

// The oracle has no API server, so these follow a real cluster.
func TestWhatTheAPIServerMakesOfAWrite(t *testing.T) {
	const makes = "generate: {apiVersion: v1, kind: ConfigMap, name: old, synchronize: true, "
	const patches = ", name: web}], patchStrategicMerge: {spec: {replicas: 3}, status: {replicas: 7}}}"
	scale := "{subResource: scale, operation: UPDATE, resource: {group: apps, version: v1, resource: deployments}, object: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: web, namespace: team-a}}}"
	for name, c := range map[string]struct {
		policy, request string
		status          report.Status
		has, lacks      string
	}{
		"an empty namespace":  {policy: triggeredBy("ConfigMap", makes+`namespace: "{{ request.object.data.home || '' }}"}`), status: report.StatusError, has: "null"},
		"an invalid label":    {policy: triggeredBy("ConfigMap", makes+"namespace: team-a, data: {metadata: {labels: {a: b c}}}}"), status: report.StatusError, has: "null"},
		"a Scale for trigger": {policy: triggeredBy("Deployment/scale", makes+"namespace: team-a}"), request: scale, status: report.StatusError, has: "null"},
		"a server-side apply": {policy: strings.Replace(triggeredBy("ConfigMap", makes+"namespace: team-a}"), "background: false", "useServerSideApply: true", 1), status: report.StatusUnknown, has: "null"},
		"an update":           {policy: triggeredBy("ConfigMap", "mutate: {targets: [{apiVersion: apps/v1, kind: Deployment"+patches), status: report.StatusPass, has: `"replicas":3`, lacks: `"replicas":7`},
		"one of the status":   {policy: triggeredBy("ConfigMap", "mutate: {targets: [{apiVersion: apps/v1, kind: Deployment/status"+patches), status: report.StatusPass, has: `"replicas":7`, lacks: `"replicas":3`},
	} {
		answer := evaluate(report.Scenario{Policy: c.policy, Request: cmp.Or(c.request, configMap("team-a")), Cluster: stored(storedWeb, storedMap, backgroundAdmin)})
		written := writtenBy(answer)
		if result := answer.Results[0]; result.Status != c.status || !strings.Contains(written, c.has) || c.lacks != "" && strings.Contains(written, c.lacks) {
			t.Errorf("%s: %s %s\n%s", name, result.Summary, result.StatusSummary, written)
		}
	}
}

func TestEndlessGenerationMeetsTheBudget(t *testing.T) {
	loop := `generate: {foreach: [{list: "split(request.object.data.many, '')", apiVersion: v1, kind: ConfigMap, name: "n{{ elementIndex }}", namespace: team-a}]}`
	request := configMap("team-a") + "data: {many: " + strings.Repeat("x", 3_000) + "}"
	answer := evaluate(report.Scenario{Policy: triggeredBy("ConfigMap", loop), Request: request})
	if result := answer.Results[0]; !result.PastLimit || len(answer.Admissions[0].Generated) > 2_000 {
		t.Errorf("%s, with %d objects", result.StatusSummary, len(answer.Admissions[0].Generated))
	}
}

func TestAnAPICallTakesTheOptionsOfAList(t *testing.T) {
	objects := stored(storedMap, strings.Replace(storedMap, "old", "new", 1), strings.Replace(storedMap, "team-a", "team-b", 1))
	for query, want := range map[string]string{
		"?limit=1":                         `[["new"],2]`,
		"?limit=5":                         `[["new","old","old"],"all"]`,
		"?fieldSelector=metadata.name=old": `[["old","old"],"all"]`,
		"?fieldSelector=metadata.namespace!=team-b&limit=1": `[["new"],"all"]`,
		"?fieldSelector=data.mode=strict":                   "",
		"?labelSelector=size>1":                             "",
		"?watch=true":                                       "",
	} {
		body := `context: [{name: found, apiCall: {urlPath: "/api/v1/configmaps` + query + `", jmesPath: "[items[].metadata.name, metadata.remainingItemCount || 'all']"}}], ` +
			`validate: {message: "{{ to_string(found) }}", deny: {conditions: {all: [{key: "{{ length(found) }}", operator: Equals, value: 2}]}}}`
		result := evaluate(report.Scenario{Policy: triggeredBy("ConfigMap", body), Request: configMap("team-a"), Cluster: objects}).Results[0]
		if result.Message != want || (want == "") != (result.Status == report.StatusUnknown) {
			t.Errorf("%s: %s %q, want %q", query, result.Status, result.Message, want)
		}
	}
}
