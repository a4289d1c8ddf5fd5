package engine_test

import (
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

func podValidation(body string) string {
	return `{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {name: p}, spec: {background: false, rules: [
  {name: check, match: {any: [{resources: {kinds: [Pod]}}]}, validate: {` + body + `}}]}}`
}

func podWith(spec string) string {
	return "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {" + spec + "}}\n"
}

// statusFlip returns the flip of the first rule that applies, after another engine has confirmed it.
func statusFlip(t *testing.T, scenario report.Scenario) report.Flip {
	t.Helper()
	for i, before := range evaluate(scenario).Results {
		if before.Status == "" {
			continue
		}
		flips, err := newEngine().StatusFlips(scenario, i, engine.Options{})
		if err != nil || len(flips) == 0 {
			return report.Flip{}
		}
		if after := evaluate(flips[0].Scenario).Results[i]; after.Status != flips[0].Status || after.Status == before.Status {
			t.Errorf("%q gives %s, which was %s", flips[0].Title, after.Status, before.Status)
		}
		return flips[0]
	}
	t.Fatalf("no rule applies: %s", outcomesOf(evaluate(scenario)))
	return report.Flip{}
}

func TestStatusFlipsNameTheirEdit(t *testing.T) {
	pod := podWith(`hostPID: true, containers: [{name: app, image: "nginx:latest", args: [-v, run]}, {name: logs, image: "logs:1"}]`)
	const eachImage = `foreach: [{list: request.object.spec.containers, deny: {conditions: {any: [{key: "{{ element.image }}", operator: Equals, value: "*:latest"}]}}}]`
	for _, c := range []struct{ body, want string }{
		{`pattern: {spec: {containers: [{image: "!*:latest"}]}}`, "pass if the `image` of `app` were `nginx:1.27`"},
		{`pattern: {spec: {containers: [{readinessProbe: {periodSeconds: ">0"}}]}}`, "pass if `app` and `logs` had a `readinessProbe`"},
		{`pattern: {spec: {containers: [{resources: {limits: {memory: "1Gi-2Gi"}}}]}}`, "pass if `app` and `logs` had `resources.limits.memory: 1Gi`"},
		{`pattern: {spec: {containers: [{=(args): ["-*"]}]}}`, "pass if the `args[1]` of `app` were `-run`"},
		{`pattern: {spec: {X(hostPID): "null"}, metadata: {labels: {"team.io/*": "?*"}}}`, "pass if the object had the label `team.io/example: example` and no `spec.hostPID`"},
		{`pattern: {spec: {^(containers): [{name: proxy}]}}`, "pass if `spec.containers` also had `{image: registry.example.com/web:1.4, name: proxy}`"},
		{`pattern: {spec: {restartPolicy: Never}}`, "pass if the object had `spec.restartPolicy: Never`"},
		{`anyPattern: [{spec: {containers: [{tty: true}]}}, {spec: {hostIPC: true}}]`, "pass if the object had `spec.hostIPC: true`"},
		{eachImage, "pass if the `image` of `app` were `nginx:1.27`"},
		{`deny: {conditions: {all: [{key: "{{ images.containers.*.tag }}", operator: AnyIn, value: [latest]}]}}`, "pass if the `image` of `app` were `nginx:1.27`"},
		{`deny: {conditions: {all: [{key: "{{ request.userInfo.username }}", operator: NotEquals, value: bob}]}}`, "pass if the user `bob` sent it"},
		{`podSecurity: {level: baseline, version: latest}`, "pass if the object had no `spec.hostPID`"},
		{`pattern: {spec: {containers: [{=(securityContext): {=(privileged): "false"}}]}}`, "fail if `app` had `securityContext.privileged: true`"},
		{`pattern: {spec: {(hostIPC): true, hostname: a}}`, "be checked, and fail, if the object had `spec.hostIPC: true`"},

		// No object can satisfy these: the field is dropped or unknown, cannot hold the value, or is in the API server's own item.
		{`pattern: {spec: {hostNetwork: false}}`, ""},
		{`pattern: {spec: {replicas: 2}}`, ""},
		{`pattern: {metadata: {labels: {owner: "*@*"}}}`, ""},
		{`pattern: {spec: {containers: {name: app}}}`, ""},
		{`pattern: {spec: {volumes: [{name: "data-*"}]}}`, ""},
	} {
		got := statusFlip(t, report.Scenario{Policy: podValidation(c.body), Request: pod})
		if strings.TrimPrefix(got.Title, "It would ") != c.want {
			t.Errorf("%s: %s", c.body, got.Title)
		}
	}
}

var pinnedImages = podValidation(`pattern: {spec: {containers: [{image: "!*:latest"}]}}`)

func TestAStatusFlipEditsTheUsersOwnLine(t *testing.T) {
	const sidecar = `
---
{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {name: inject}, spec: {rules: [{name: add, match: {any: [{resources: {kinds: [Pod]}}]},
  mutate: {patchStrategicMerge: {spec: {containers: [{name: proxy, image: "proxy:1"}]}}}}]}}`
	const deployment = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web, labels: &labels {app: web}}\nspec:\n  template:\n" +
		"    metadata: {labels: *labels}\n    spec:\n      containers:\n      - name: app\n        image: nginx:latest # ours\n"
	for name, scenario := range map[string]report.Scenario{
		"an item that a mutation has moved": {Policy: pinnedImages + sidecar, Request: podWith("containers: [{name: app, image: nginx:latest}]")},
		"autogen, beside an alias":          {Policy: pinnedImages, Request: deployment},
	} {
		got := statusFlip(t, scenario).Scenario.Request
		if strings.ReplaceAll(got, "'", "") != strings.Replace(scenario.Request, "latest", "1.27", 1) {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestAStatusFlipChangesNothingThroughAnAlias(t *testing.T) {
	pod := podWith(`initContainers: [{name: setup, image: &image "nginx:latest"}], containers: [{name: app, image: *image}]`)
	got := statusFlip(t, report.Scenario{Policy: pinnedImages, Request: pod})
	if got.Title != "It would pass if the `image` of `app` were `nginx:1.27`" || !strings.Contains(got.Scenario.Request, "nginx:latest") {
		t.Errorf("%s:\n%s", got.Title, got.Scenario.Request)
	}
}

func TestAStatusFlipMendsMoreThanATraceShows(t *testing.T) {
	var containers []string
	for _, letter := range "abcdefghijklmnopqrstuvwxyz" {
		containers = append(containers, "{name: c"+string(letter)+`, image: "nginx:latest"}`)
	}
	got := statusFlip(t, report.Scenario{Policy: pinnedImages, Request: podWith("containers: [" + strings.Join(containers, ", ") + "]")})
	if got.Title != "It would pass if the `image` of `ca`, `cb`, `cc` and 23 others were `nginx:1.27`" {
		t.Error(got.Title)
	}
}

func TestNoFlipOnlyNamesAnotherKind(t *testing.T) {
	for _, flip := range flipsOf(t, report.Scenario{Policy: pinnedImages, Request: podWith("containers: [{name: app, image: nginx}]")}) {
		if !strings.Contains(flip.Scenario.Request, "kind: Pod") {
			t.Error(flip.Title)
		}
	}
}
