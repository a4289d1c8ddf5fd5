package pattern

import (
	"strings"
	"testing"

	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

func read(t *testing.T, source report.Source, text string) *yamlnode.Node {
	t.Helper()
	read := yamlnode.Read(source, text)
	if len(read.Objects) != 1 {
		t.Fatalf("%s: %v", text, read.Problems)
	}
	return read.Objects[0]
}

func match(t *testing.T, pattern, object string, explain bool) Result {
	t.Helper()
	options := Options{Budget: jmespath.NewBudget(), Explain: explain}
	return Match(read(t, report.SourcePolicy, pattern), place.Object(read(t, report.SourceRequest, object)), options)
}

func TestValues(t *testing.T) {
	for _, c := range []struct{ pattern, fitting, others string }{
		{`"nginx:*"`, `"nginx:1", "nginx:"`, `nginx, 1, null, {}`},
		{`"?*"`, `a, 0, false`, `"", null`},
		{`"!*:latest"`, `"a:1", 5`, `"a:latest", null`},
		{`"a | b & !c"`, `a, b`, `c, "a|b"`},
		{`">=2 & <10"`, `2, 9.5, "3", "2000m"`, `1, 10, a, null, true`},
		{`"<5"`, `null, 4`, `5`},
		{`"1-3"`, `1, 3, "2"`, `0, 4`},
		{`"1!-3"`, `0, 4`, `1, 3`},
		{`"<=1Gi"`, `1024Mi, 1G`, `1025Mi`},
		{`">1h"`, `61m, 2h`, `60m, "7200"`},
		{`"1"`, `1, 1000m, "1.0"`, `2`},
		{`80`, `80, "80"`, `"80.0", 81, null`},
		{`0.5`, `0.5, "0.5"`, `500m, 0`},
		{`false`, `false`, `"false", null, 0`},
		{`"false"`, `false, "false"`, `true, null`},
		{`null`, `null, 0, "", false`, `a, {}`},
		{`">"`, `">"`, `1`},
		{`"-*"`, `[-a, -b], []`, `[-a, b]`},
		{`[a, b]`, `[a, a], []`, `[a, b], a`},
	} {
		for want, values := range map[report.Status]string{report.StatusPass: c.fitting, report.StatusFail: c.others} {
			for _, value := range read(t, report.SourceRequest, "v: ["+values+"]").Get("v").Items() {
				if got := match(t, "v: "+c.pattern, "v: "+value.Written(), false); got.Status != want {
					t.Errorf("%s against %s gives %s", value.Written(), c.pattern, got.Status)
				}
			}
		}
	}
}

const pod = `
metadata: {labels: {app: web, team.io/owner: ops}}
spec:
  hostPID: true
  containers:
  - {name: app, image: "app:latest", ports: [{containerPort: 80}]}
  - {name: logs, image: "logs:1", imagePullPolicy: Never}`

func TestAnchors(t *testing.T) {
	for _, c := range []struct {
		pattern      string
		status       report.Status
		path, reason string
	}{
		{`spec: {containers: [{readinessProbe: {periodSeconds: ">0"}}]}`, "fail", "/spec/containers/0/readinessProbe/",
			"the container `app` has no `readinessProbe`, which the pattern asks for"},
		{`spec: {containers: [{imagePullPolicy: "*"}]}`, "fail", "/spec/containers/0/",
			"the container `app` has no `imagePullPolicy`, which the pattern asks for"},
		{`spec: {containers: [{=(ports): [{containerPort: 443}]}]}`, "fail", "/spec/containers/0/ports/0/containerPort/",
			"`containerPort` of item 1 of `ports` in the container `app` is `80`, which does not fit `443`"},
		{`spec: {containers: [{(image): "*:1", imagePullPolicy: Always}]}`, "fail", "/spec/containers/1/imagePullPolicy/",
			"`imagePullPolicy` of the container `logs` is `Never`, which does not fit `Always`"},
		{`spec: {containers: [{(image): "*:1", imagePullPolicy: Never}]}`, "pass", "",
			"the object fits the pattern, but the anchor `(image)` does not hold, since `image` of the container `app` is `app:latest`, which does not fit `*:1`, so the container `app` was not checked"},
		{`spec: {containers: [{(image): "*:2", imagePullPolicy: Always}]}`, "skip", "", "the anchor `(image): *:2` does not hold for any container"},
		{`spec: {(hostIPC): true, a: b}`, "skip", "", "the anchor `(hostIPC)` does not hold, since the object has no `spec.hostIPC`"},
		{`{metadata: {name: x}, spec: {<(hostPID): false}}`, "skip", "",
			"the anchor `<(hostPID)` does not hold, since `spec.hostPID` is `true`, which does not fit `false`"},
		{`spec: {<(hostIPC): true, hostPID: false}`, "fail", "/spec/hostPID/", "`spec.hostPID` is `true`, which does not fit `false`"},
		{`spec: {X(hostPID): "null"}`, "fail", "/spec/hostPID/", "the object has `spec.hostPID`, which `X(hostPID)` forbids"},
		{`spec: {X(hostIPC): "null", =(hostNetwork): false}`, "pass", "",
			"the object fits the pattern, but `=(hostNetwork)` is absent from `spec`, so it was not checked"},
		{`spec: {^(containers): [{name: logs}]}`, "pass", "",
			"the object fits the pattern, since the container `logs` fits, and `^(containers)` asks for only one that does"},
		{`spec: {^(containers): [{name: logs}, {name: db}]}`, "fail", "/spec/containers/",
			"no item of `spec.containers` fits, and `^(containers)` asks for at least one"},
		{`spec: {^(volumes): [{name: a}], hostPID: false}`, "error", "", "`spec.hostPID` is `true`, which does not fit `false`"},
		{`metadata: {labels: {"team.io/*": dev}}`, "fail", "/metadata/labels/team.io/owner/",
			"`metadata.labels.\"team.io/owner\"` is `ops`, which does not fit `dev`"},
		{`metadata: {labels: {X(app): null}}`, "pass", "",
			"the object fits the pattern, but Kyverno leaves `X(app)` unchecked, because its value in the pattern is not a string"},
		{`spec: {(hostPID): true}`, "pass", "", "the object fits the pattern, which demands nothing of it"},
		{`spec: {containers: {name: app}}`, "fail", "/spec/containers/", "`spec.containers` is a list, where the pattern has a map"},
	} {
		for _, explain := range []bool{false, true} {
			result := match(t, c.pattern, pod, explain)
			step := result.Step()
			if reason := step.Reasons()[0].Text; result.Status != c.status || reason != c.reason {
				t.Errorf("%s gives %s: %s", c.pattern, result.Status, reason)
			}
			if c.status == report.StatusFail && result.Path() != c.path {
				t.Errorf("%s fails at %s", c.pattern, result.Path())
			}
		}
	}
}

func TestOnlyAMissingFieldOutsideMetadataMayHaveADefault(t *testing.T) {
	for pattern, want := range map[string]report.Facts{
		`spec: {replicas: 1}`:           report.FactDefaults,
		`spec: {hostPID: false}`:        0,
		`metadata: {labels: {tier: a}}`: 0,
	} {
		result := match(t, pattern, pod, true)
		step := result.Step()
		if got := step.Reasons()[0].Reads; got != want {
			t.Errorf("%s reads %b", pattern, got)
		}
	}
}

func TestALongListIsCutAndKeepsItsFailure(t *testing.T) {
	result := match(t, "list: [{a: 1}]", "list: ["+strings.Repeat("{a: 1}, ", 5000)+"{a: 2}]", true)
	step := result.Step()
	if len(step.Children) != mostItems+2 {
		t.Fatalf("there are %d steps", len(step.Children))
	}
	if got := step.Children[mostItems+1].Text; got != "4988 more checks in `list` are not shown" {
		t.Error(got)
	}
	if got := step.Reasons()[0].Text; got != "`a` of item 5001 of `list` is `2`, which does not fit `1`" {
		t.Error(got)
	}
}

func TestTooMuchWorkIsUnknown(t *testing.T) {
	alternatives := strings.Repeat("x* | ", 2000) + "a"
	result := match(t, "list: '"+alternatives+"'", "list: ["+strings.Repeat("a, ", 2000)+"]", false)
	step := result.Step()
	if result.Status != report.StatusUnknown || step.Limit() == nil {
		t.Errorf("it gives %s: %s", result.Status, step.Text)
	}
}
