package engine_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

// podPolicy has a rule on Pods for each line of fields.
func podPolicy(name string, rules ...string) string {
	text := "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nmetadata: {name: " + name + ", annotations: {pod-policies.kyverno.io/autogen-controllers: none}}\n" +
		"spec:\n  background: false\n  rules:\n"
	for i, fields := range rules {
		text += fmt.Sprintf("  - {name: r%d, match: {any: [{resources: {kinds: [Pod]}}]}, %s}\n", i+1, fields)
	}
	return text + "---\n"
}

const (
	webPod = `{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop}, spec: {priority: 5, containers: [` +
		`{name: app, image: "app:latest", env: [{name: A, value: "1"}]}, {name: logs, image: "logs:1"}]}}`
	goodPod    = `{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop}, spec: {containers: [{name: app, image: "app:1"}]}}`
	stillBad   = "{operation: UPDATE, object: " + webPod + ", oldObject: " + webPod + "}"
	turnsBad   = "{operation: UPDATE, object: " + webPod + ", oldObject: " + goodPod + "}"
	deletion   = "{operation: DELETE, oldObject: " + webPod + "}"
	noLatest   = `pattern: {spec: {containers: [{image: "!*:latest"}]}}`
	containers = "list: request.object.spec.containers"
	unlogged   = "{apiVersion: audit.k8s.io/v1, kind: Event, level: Metadata, stage: ResponseComplete, verb: create, user: {username: bob}, " +
		"objectRef: {resource: pods, apiVersion: v1, namespace: shop, name: web}}"
)

func enforce(fields string) string { return "validate: {failureAction: Enforce, " + fields + "}" }

func equals(key, value string) string {
	return `{key: "{{ ` + key + ` }}", operator: Equals, value: ` + value + "}"
}

// lastResult also requires that the summary is the same without a trace.
func lastResult(t *testing.T, scenario report.Scenario) report.Result {
	t.Helper()
	e := newEngine()
	traced := e.Evaluate(scenario, engine.Options{AsWritten: true, Trace: true})
	brief := e.Evaluate(scenario, engine.Options{AsWritten: true})
	last := len(traced.Results) - 1
	if last < 0 {
		t.Fatalf("there is no result: %+v", traced.Problems)
	}
	if brief.Results[last].StatusSummary != traced.Results[last].StatusSummary {
		t.Errorf("without a trace: %s", brief.Results[last].StatusSummary)
	}
	return traced.Results[last]
}

var validations = []struct {
	name, rule, request string
	status              report.Status
	message             string
}{
	{"a message with a variable", enforce(`message: "{{ request.name }} is bad", ` + noLatest), webPod, "fail",
		"validation error: web is bad. rule r1 failed at path /spec/containers/0/image/"},
	{"a message whose variable fails", enforce(`message: "{{ request.object.a }}", ` + noLatest), webPod, "fail",
		"validation error: variables substitution error in rule r1 execution error: resource value 'app:latest' does not match '!*:latest' at path /spec/containers/0/image/"},
	{"a reference", enforce(`pattern: {spec: {priority: "$(<./../limit)", =(limit): "5"}}`), webPod, "fail", "validation error: rule r1 failed at path /spec/priority/"},
	{"a variable that fails", enforce(`pattern: {spec: {priority: "{{ request.object.a }}"}}`), webPod, "error", ""},
	{"one of several patterns", enforce(`anyPattern: [{spec: {a: b}}, {spec: {priority: 5}}]`), webPod, "pass", ""},
	{"a failure outweighs a skip", enforce(`anyPattern: [{spec: {(a): b}}, {spec: {priority: 1}}]`), webPod, "fail", "validation error: rule r1[1] failed at path /spec/priority/"},
	{"the messages of conditions", enforce(`message: rule, deny: {conditions: {all: [{key: a, operator: Equals, value: a, message: own}]}}`), webPod, "fail", "rule; own"},
	{"a pattern on DELETE", enforce(noLatest), deletion, "none", ""},
	{"deny on DELETE", enforce("deny: {}"), deletion, "fail", "validation error: rule r1 failed"},
	{"an old violation", enforce(noLatest), stillBad, "skip", ""},
	{"a new violation", enforce(noLatest), turnsBad, "fail", ""},
	{"an old violation that is not allowed", enforce("allowExistingViolations: false, " + noLatest), stillBad, "fail", ""},
	{"an old violation under Audit", "validate: {" + noLatest + "}", stillBad, "fail", ""},
	{"an old violation with preconditions", "preconditions: {all: [" + equals("request.name", "web") + "]}, " + enforce(noLatest), stillBad, "fail", ""},
	{"the old object is taken to be created", enforce("deny: {conditions: {all: [" + equals("request.operation", "UPDATE") + "]}}"), stillBad, "fail", ""},
	{"a loop", enforce(`foreach: [{` + containers + `, pattern: {name: app}}]`), webPod, "fail", "validation failure: validation error: rule r1 failed at path /name/"},
	{"a loop on the whole object", enforce(`foreach: [{` + containers + `, elementScope: false, pattern: {kind: Pod}}]`), webPod, "pass", ""},
	{"an absent list", enforce(`foreach: [{list: request.object.spec.volumes, deny: {}}]`), webPod, "none", ""},
	{"failing preconditions pass over an element", enforce(`foreach: [{` + containers + `, preconditions: {all: [` + equals("element.a", "b") + `]}, deny: {}}]`), webPod, "none", ""},
	{"nested loops", enforce(`foreach: [{` + containers + `, foreach: [{list: element.env, deny: {conditions: {all: [` +
		`{key: a, operator: Equals, value: a, message: "{{ element0.name }} {{ element.name }} {{ elementIndex1 }}"}]}}}]}]`),
		webPod, "fail", "validation failure: validation failure: app A 0"},
	{"a loop's context is loaded for each element", enforce(`foreach: [{` + containers + `, context: [{name: own, variable: {jmesPath: element.name}}], deny: {conditions: {all: [` + equals("own", "logs") + `]}}}]`),
		webPod, "fail", ""},
	{"outside data", `context: [{name: found, apiCall: {urlPath: /api/v1/nodes}}], ` + enforce(`foreach: [{list: found.items, deny: {}}]`), webPod, "unknown", ""},
	{"an object that is not logged", enforce(noLatest), unlogged, "unknown", ""},
}

func TestValidations(t *testing.T) {
	for _, c := range validations {
		result := lastResult(t, report.Scenario{Policy: podPolicy("p", c.rule), Request: c.request})
		if result.Status != c.status || c.message != "" && result.Message != c.message {
			t.Errorf("%s: %s %q. %s %s", c.name, result.Status, result.Message, result.Summary, result.StatusSummary)
		}
	}
}

func label(value string) string {
	return `mutate: {patchStrategicMerge: {metadata: {labels: {tier: "` + value + `"}}}}`
}

const (
	addSidecar = `mutate: {patchStrategicMerge: {spec: {containers: [{name: side, image: "side:2"}]}}}`
	appendName = `patchesJson6902: '[{"op": "add", "path": "/spec/names/-", "value": "{{ element.name }}{{ elementIndex }}"}]'`
)

var mutations = []struct{ name, policy, want string }{
	{"a variable", podPolicy("p", label("{{ request.name }}")), "It changes the object: it adds the label `tier: web`."},
	{"a loop", podPolicy("p", `mutate: {foreach: [{`+containers+`, `+appendName+`}]}`), "It changes the object: it sets `spec.names` to `[app0, logs1]`."},
	{"a loop in descending order", podPolicy("p", `mutate: {foreach: [{`+containers+`, order: Descending, `+appendName+`}]}`),
		"It changes the object: it sets `spec.names` to `[logs1, app0]`."},
	{"a loop with a merge keeps the order", podPolicy("p", `mutate: {foreach: [{`+containers+`, patchStrategicMerge: {spec: {containers: [{name: "{{ element.name }}", tty: true}]}}}]}`),
		"It changes the object: it sets `tty` of the container `app` to `true` and sets `tty` of the container `logs` to `true`."},
	{"an absent list", podPolicy("p", `mutate: {foreach: [{list: request.object.spec.volumes, `+appendName+`}]}`),
		"The body ends in an error: `request.object.spec.volumes` fails because `request.object.spec` has no key `volumes`."},
	{"a condition that was not needed", podPolicy("p", "preconditions: {any: ["+equals("request.name", "web")+", "+equals("request.object.a", "b")+"]}, "+label("a")),
		"The body ends in an error: `request.object.a` fails because `request.object` has no key `a`."},
	{"a rule after an error", podPolicy("p", label("{{ request.object.a }}"), label("a")),
		"The body gives no result: after the error in `r1`, Kyverno has no object left for the policy's later rules."},
	{"request.object follows", podPolicy("p", addSidecar, label("{{ request.object.spec.containers[0].name }}")),
		"It changes the object: it adds the label `tier: side`; `name: side` was added by `p/r1`, line 7."},
	{"images does not follow", podPolicy("p", addSidecar, label("{{ images.containers.side.tag || 'none' }}")), "It changes the object: it adds the label `tier: none`."},
	{"it names the writer of what is there", podPolicy("p", label("a"), `mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): b}}}}`),
		"The body skips it: `metadata.labels.tier` is already there, so `+(tier)` adds nothing; `tier: a` was added by `p/r1`, line 7."},
	{"an item that has only moved is still the user's", podPolicy("p", `mutate: {patchStrategicMerge: {spec: {containers: [{name: logs, tty: true}]}}}`, enforce(noLatest)),
		"It fails: `image` of the container `app` is `app:latest`, which does not fit `!*:latest`."},
}

func TestMutations(t *testing.T) {
	for _, c := range mutations {
		if result := lastResult(t, report.Scenario{Policy: c.policy, Request: webPod}); result.StatusSummary != c.want {
			t.Errorf("%s: %s %s", c.name, result.Summary, result.StatusSummary)
		}
	}
}

func TestAGeneratedRuleLosesAnEmptyAny(t *testing.T) {
	const cronJob = "{apiVersion: batch/v1, kind: CronJob, metadata: {name: a}, spec: {jobTemplate: {spec: {template: {spec: {containers: [{name: a}]}}}}}}"
	for body, want := range map[string]report.Status{
		"deny: {conditions: {any: []}}":                                                                       "fail",
		"foreach: [{" + containers + ", preconditions: {any: []}, deny: {}}]":                                 "none",
		"foreach: [{" + containers + ", foreach: [{list: '[element]', preconditions: {any: []}, deny: {}}]}]": "fail",
	} {
		policy := strings.Replace(podPolicy("p", enforce(body)), "none", "CronJob", 1)
		if result := lastResult(t, report.Scenario{Policy: policy, Request: cronJob}); result.Status != want {
			t.Errorf("%s: %s %s", body, result.Summary, result.StatusSummary)
		}
	}
}

func TestAnErrorIsDeniedInKyvernosWords(t *testing.T) {
	answer := evaluate(report.Scenario{Policy: podPolicy("p", label("{{ request.object.a }}")), Request: webPod})
	const want = `r1: variable substitution failed: failed to resolve request.object.a at path /mutate/patchStrategicMerge/metadata/labels/tier: ` +
		`JMESPath query failed: Unknown key "a" in path]`
	if message := answer.Admissions[0].Message; !strings.HasSuffix(message, want) {
		t.Error(message)
	}
}

func TestAnOrdinaryLoopOverALargePodIsWithinTheBudget(t *testing.T) {
	var pod strings.Builder
	pod.WriteString("apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers:\n")
	for container := range 10 {
		fmt.Fprintf(&pod, "  - name: c%d\n    env:\n", container)
		for variable := range 40 {
			fmt.Fprintf(&pod, "    - {name: SOME_LONG_VARIABLE_%d, value: a}\n", variable)
		}
	}
	const replace = `patchesJson6902: "- {op: replace, path: '/spec/containers/{{ elementIndex0 }}/env/{{ elementIndex1 }}/value', value: b}"`
	policy := podPolicy("p", `mutate: {foreach: [{`+containers+`, foreach: [{list: element.env, `+replace+`}]}]}`)
	result := lastResult(t, report.Scenario{Policy: policy, Request: pod.String()})
	if !strings.HasSuffix(result.StatusSummary, "and makes 397 more changes.") {
		t.Error(result.StatusSummary)
	}
}

func TestRunawayBodiesStopAtALimit(t *testing.T) {
	const forty = `list: "split('` + "a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a,a" + `', ',')"`
	nested := func(body string, depth int) string {
		return strings.Repeat("foreach: [{"+forty+", ", depth) + body + strings.Repeat("}]", depth)
	}
	doubling := `mutate: {patchStrategicMerge: {spec: {a: "{{ request.object.spec }}", b: "{{ request.object.spec }}"}}}`
	for name, policy := range map[string]string{
		"nested validations": podPolicy("p", enforce(nested(`pattern: {kind: Pod}`, 8))),
		"nested mutations":   podPolicy("p", "mutate: {"+nested(`patchesJson6902: '[{"op": "add", "path": "/spec/list/-", "value": 1}]'`, 8)+"}"),
		"a doubling loop":    podPolicy("p", "mutate: {"+nested(`patchesJson6902: '[{"op": "copy", "from": "/spec", "path": "/spec/list/-"}]'`, 1)+"}"),
		"doubling rules":     podPolicy("p", slices.Repeat([]string{doubling}, 16)...),
	} {
		answer := evaluate(report.Scenario{Policy: policy, Request: strings.Replace(webPod, "priority: 5", "list: []", 1)})
		if last := answer.Results[len(answer.Results)-1]; last.Status != report.StatusUnknown || !last.PastLimit {
			t.Errorf("%s: %s %s", name, last.Summary, last.StatusSummary)
		}
		requireProblem(t, answer, report.CodeLimitExceeded)
	}
}

func TestTheDeepestBodiesHaveAnAnswer(t *testing.T) {
	const depth = 190
	deep := func(key, leaf string) string {
		return strings.Repeat("{"+key+": ", depth) + leaf + strings.Repeat("}", depth)
	}
	loops := strings.Repeat("foreach: [{list: '[request.object]', ", depth/2) + `pattern: {spec: "{{ element.spec }}"}` + strings.Repeat("}]", depth/2)
	for _, c := range []struct {
		rule   string
		status report.Status
	}{
		{enforce("pattern: {spec: " + deep("a", "2") + "}"), report.StatusFail},
		{enforce("pattern: {spec: " + deep("(a)", "2") + "}"), report.StatusSkip},
		{"mutate: {patchStrategicMerge: {spec: " + deep("a", "2") + "}}", report.StatusPass},
		{enforce(loops), report.StatusUnknown},
	} {
		scenario := report.Scenario{Policy: podPolicy("p", c.rule), Request: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: " + deep("a", "1") + "}"}
		result := lastResult(t, scenario)
		if _, err := json.Marshal(result); err != nil || result.Status != c.status {
			t.Errorf("%.60s: %s %.200s %v", c.rule, result.Summary, result.StatusSummary, err)
		}
	}
}

// BenchmarkManyMutations judges a changed request against 100 policies that each change it, and 100 that check it.
func BenchmarkManyMutations(b *testing.B) {
	var policies strings.Builder
	for i := range 100 {
		mutation := []string{
			fmt.Sprintf(`patchStrategicMerge: {metadata: {labels: {+(l%d): "{{ request.name }}"}}}`, i),
			fmt.Sprintf(`patchStrategicMerge: {spec: {containers: [{(image): "*", env: [{name: E%d, value: a}]}]}}`, i),
			fmt.Sprintf(`patchesJson6902: "- {op: add, path: /metadata/annotations/a%d, value: a}"`, i),
			fmt.Sprintf(`foreach: [{%s, patchStrategicMerge: {spec: {containers: [{name: "{{ element.name }}", workingDir: /%d}]}}}]`, containers, i),
		}[i%4]
		policies.WriteString(podPolicy(fmt.Sprint("m", i), "mutate: {"+mutation+"}") + podPolicy(fmt.Sprint("v", i), enforce(noLatest)))
	}
	e := newEngine()
	e.Evaluate(report.Scenario{Policy: policies.String(), Request: webPod}, engine.Options{})
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		e.Evaluate(report.Scenario{Policy: policies.String(), Request: fmt.Sprintf("# %d\n%s", i, webPod)}, engine.Options{})
	}
}
