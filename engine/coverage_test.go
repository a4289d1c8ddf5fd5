package engine_test

import (
	"slices"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/report"
)

func drawMap(t *testing.T, e *engine.Engine, scenario report.Scenario, chosen engine.Map) report.Coverage {
	t.Helper()
	drawn, err := e.Coverage(scenario, chosen, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return drawn
}

func examplesOf(drawn report.Coverage) []report.Example {
	examples := slices.Concat(drawn.Undecided, collect.Map(drawn.Holes, func(hole report.Hole) report.Example { return hole.Example }))
	for _, row := range drawn.Rows {
		examples = append(examples, collect.Map(row.Cells, func(cell report.Cell) report.Example { return cell.Example })...)
	}
	return examples
}

// leadingOutcome is that of the first written rule, or of its generated rule that concerns the request.
func leadingOutcome(e *engine.Engine, scenario report.Scenario) report.Outcome {
	answer := e.Evaluate(scenario, engine.Options{})
	i := slices.IndexFunc(answer.Results, func(r report.Result) bool { return !r.Secondary && answer.Rules[r.RuleIndex].Origin == 0 })
	if i < 0 {
		return ""
	}
	return answer.Results[i].Outcome
}

func TestAnExampleHasTheOutcomeOfItsRequest(t *testing.T) {
	const everyNth = 5
	e := newEngine()
	for _, name := range exampleNames(t) {
		scenario := readExample(name)
		examples := examplesOf(drawMap(t, e, scenario, engine.Map{}))
		for i := 0; i < len(examples); i += everyNth {
			request, err := engine.PutRequest(scenario, 0, examples[i].Request)
			if got := leadingOutcome(e, scenario.WithText(report.SourceRequest, request)); err != nil || got != examples[i].Outcome {
				t.Errorf("%s: the map says %s and its request gives %s (%v)\n%s", name, examples[i].Outcome, got, err, request)
			}
		}
	}
}

const (
	configMaps    = "match: {any: [{resources: {kinds: [ConfigMap]}}]}"
	ownFilters    = "config: {resourceFilters: ['[ConfigMap,legacy,old-*]'], excludeUsernames: [robot]}\n"
	forDebugNames = `---
apiVersion: kyverno.io/v2
kind: PolicyException
metadata: {name: debugging, namespace: ops}
spec:
  exceptions: [{policyName: guard, ruleNames: [check]}]
  match: {any: [{resources: {kinds: [ConfigMap], names: [debug-*]}}]}
`
)

func excluding(entries string) string {
	return policyFor(configMaps + ", exclude: {any: [" + entries + "]}")
}

func TestTheMapNamesEveryHole(t *testing.T) {
	for name, c := range map[string]struct {
		scenario report.Scenario
		holes    []string
	}{
		"a long list": {report.Scenario{Policy: excluding("{resources: {namespaces: [a, b, c, d, e, f, g, h, legacy-*]}}")},
			[]string{"rule: Anything in `a`, `b`, `c`, `d`, `e`, `f`, `g`, `h` or `legacy-*`"}},
		"a namespaceSelector": {report.Scenario{Policy: excluding("{resources: {namespaceSelector: {matchLabels: {env: dev}}}}")},
			[]string{"rule: Anything in a namespace labelled `env: dev`"}},
		"two labels of a namespace, and one of the object": {report.Scenario{Policy: excluding("{resources: {namespaceSelector: {matchLabels: {env: dev, team: a}}, selector: {matchLabels: {tier: db}}}}")},
			[]string{"rule: Anything labelled `tier: db`, in a namespace labelled `env: dev` that is also labelled `team: a`"}},
		"a namespaceSelector for a kind without a namespace": {report.Scenario{Policy: matching("kinds: [ConfigMap, ClusterRole], namespaceSelector: {matchLabels: {env: prod}}")},
			[]string{"rule: Anything in a namespace without the label `env: prod`", "scope: Any request for `ClusterRole`"}},
		"a group but for one user": {report.Scenario{Policy: policyFor(configMaps), Cluster: "config: {excludeGroups: [ops], excludeUsernames: ['!ann']}\n"},
			[]string{"cluster: Anything from someone in the group `ops` and who is not the user `ann`"}},
		"identities": {report.Scenario{Policy: excluding("{subjects: [{kind: User, name: ann}, {kind: Group, name: ops}]}, {clusterRoles: [admin]}, {roles: ['a:b']}")},
			[]string{"rule: Anything from the user `ann`", "rule: Anything from someone in the group `ops`", "rule: Anything from someone with the ClusterRole `admin`", "rule: Anything from someone with the Role `a:b`"}},
		"an exception": {report.Scenario{Policy: policyFor(configMaps) + forDebugNames, Cluster: exceptionsOn},
			[]string{"exception: Anything named `debug-*`"}},
		"settings": {report.Scenario{Policy: policyFor(configMaps), Cluster: ownFilters},
			[]string{"cluster: Anything in `legacy`, named `old-*`", "cluster: Anything from the user `robot`", "cluster: Anything in `kube-system` or `kyverno`"}},
		"a narrow match": {readExample("narrow-match"),
			[]string{"rule: Anything outside `team-a` and `team-b`", "scope: DELETE of `Deployment`", "scope: Any request for `Pod`", "scope: Any other kind or subresource"}},
		"a precondition": {readExample("availability-guardrail"),
			[]string{"rule: Anything that fails the precondition that `request.object.spec.replicas` is greater than `1`"}},
	} {
		drawn := drawMap(t, newEngine(), c.scenario, engine.Map{})
		titles := collect.Map(drawn.Holes, func(hole report.Hole) string { return string(hole.Cause) + ": " + hole.Title })
		for _, hole := range c.holes {
			if !slices.Contains(titles, hole) || len(drawn.Gaps) > 0 {
				t.Errorf("%s: want %s, and no gap, in\n%s\n%+v", name, hole, strings.Join(titles, "\n"), drawn.Gaps)
			}
		}
	}
}

func validatingPolicy(constraints string) string {
	return "apiVersion: policies.kyverno.io/v1\nkind: ValidatingPolicy\nmetadata: {name: guard}\n" +
		"spec: {validations: [{expression: 'false'}], matchConstraints: {" + constraints + "}}\n"
}

func TestAnotherVersionOfASelectedKindDoesNotStandForOtherKinds(t *testing.T) {
	policy := validatingPolicy("resourceRules: [{apiGroups: ['*'], apiVersions: [v1], operations: [CREATE], resources: ['*/*']}]")
	scenario := report.Scenario{Policy: policy, Request: "{apiVersion: example.com/v2, kind: Widget, metadata: {name: a}}"}
	holes := drawMap(t, newEngine(), scenario, engine.Map{}).Holes
	i := slices.IndexFunc(holes, func(hole report.Hole) bool { return hole.Title == "Any other kind or subresource" })
	// Nor is it said to be outside a hole, since what becomes of it is unknown.
	sparesIt := func(hole report.Hole) bool { return strings.Contains(hole.Title, "other than `autoscaling/v2/") }
	if i < 0 || holes[i].Example.Outcome != report.OutcomeNotMatched || slices.ContainsFunc(holes, sparesIt) {
		t.Errorf("holes: %q", collect.Map(holes, func(hole report.Hole) string { return hole.Title }))
	}
}

func TestTheSentenceClaimsNoMoreThanTheRuleSelects(t *testing.T) {
	equals := func(key string) string { return "{key: '{{ " + key + " }}', operator: Equals, value: a}" }
	for policy, want := range map[string]string{
		policyFor(configMaps + ", preconditions: {any: [" + equals("request.name") + ", " + equals("request.uid") + "], all: [" + equals("request.namespace") + "]}"): "" +
			"only if `request.namespace` equals `a` and either `request.name` equals `a` or `request.uid` equals `a`.",
		validatingPolicy("objectSelector: {matchLabels: {tier: db}}, resourceRules: [" +
			"{apiGroups: [batch], apiVersions: [v1], operations: [CREATE], resources: ['*']}, {apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [secrets]}]"): "" +
			"`*` of the API group `batch` in the version `v1` on `CREATE`, or `secrets` on `CREATE`, in each case labelled `tier: db`.",
	} {
		if got := drawMap(t, newEngine(), report.Scenario{Policy: policy}, engine.Map{}).Sentence; !strings.HasSuffix(got, want) {
			t.Errorf("got\n%s\nwant it to end with\n%s", got, want)
		}
	}
}

func TestAnUnknownIsNoHoleAndItsConditionIsAGap(t *testing.T) {
	policy := policyFor(configMaps + `, context: [{name: pods, apiCall: {urlPath: /api/v1/pods, jmesPath: "items | length(@)"}}]` +
		`, preconditions: {all: [{key: "{{ pods }}", operator: GreaterThan, value: 3}]}`)
	drawn := drawMap(t, newEngine(), report.Scenario{Policy: policy, Cluster: ownFilters}, engine.Map{})
	if len(drawn.Undecided) != 1 || drawn.Undecided[0].Outcome != report.OutcomeUnknown {
		t.Errorf("undecided: %+v", drawn.Undecided)
	}
	if slices.ContainsFunc(drawn.Holes, func(hole report.Hole) bool { return hole.Cause == report.CauseRule }) {
		t.Errorf("holes: %+v", drawn.Holes)
	}
	if len(drawn.Gaps) != 1 || !strings.Contains(drawn.Gaps[0].Text, "`pods` is greater than `3`") {
		t.Errorf("gaps: %+v", drawn.Gaps)
	}
}

func TestARequestThatTheAPIServerRefusesIsNoHole(t *testing.T) {
	policy := strings.Replace(policyFor(configMaps), "  rules:", "  webhookConfiguration: {matchConditions: [{name: c, expression: \"object.data.a == 'b'\"}]}\n  rules:", 1)
	drawn := drawMap(t, newEngine(), report.Scenario{Policy: policy}, engine.Map{})
	isRefused := func(example report.Example) bool { return strings.Contains(example.Summary, "refuses the request") }
	if !slices.ContainsFunc(drawn.Undecided, isRefused) || slices.ContainsFunc(drawn.Holes, func(hole report.Hole) bool { return isRefused(hole.Example) }) {
		t.Errorf("%+v", drawn)
	}
}

func TestTheNearestRequestSaysWhetherItIsSelected(t *testing.T) {
	e := newEngine()
	for policy, want := range map[string]report.Outcome{
		readExample("availability-guardrail").Policy:                                                                                     report.OutcomeApplies,
		matching("kinds: [Pod/exec], namespaces: [prod-*]"):                                                                              report.OutcomeApplies,
		matching("kinds: [ClusterRole], names: ['team-?'], operations: [DELETE], selector: {matchLabels: {tier: a}}"):                    report.OutcomeApplies,
		policyFor("match: {all: [{resources: {kinds: [Secret], namespaceSelector: {matchLabels: {env: prod}}}, clusterRoles: [edit]}]}"): report.OutcomeApplies,
		matching("kinds: [ConfigMap], namespaces: [kube-system]"):                                                                        report.OutcomeNotSent,
	} {
		nearest, err := e.NearestRequest(report.Scenario{Policy: policy}, 0, engine.Options{})
		if got := leadingOutcome(e, report.Scenario{Policy: policy, Request: nearest.Request}); err != nil || got != want || nearest.Outcome != want {
			t.Errorf("it says %s and gives %s (%v) for\n%s\n%s", nearest.Outcome, got, err, policy, nearest.Request)
		}
	}
}

func TestAnExampleReplacesOnlyTheSelectedRequest(t *testing.T) {
	const before = "kind: List\nitems:\n# first\n- {apiVersion: v1, kind: Secret, metadata: {name: a}}\n- no request\n- "
	const own = "apiVersion: v1\n  kind: ConfigMap\n  metadata:\n    name: b # mine\n    namespace: team-a"
	const after = "\n# last\n---\n{apiVersion: v1, kind: Secret, metadata: {name: c}}\n"
	e := newEngine()
	scenario := report.Scenario{Policy: matching("kinds: [ConfigMap], namespaces: [team-a]"), Request: before + own + after}
	for _, example := range examplesOf(drawMap(t, e, scenario, engine.Map{Request: 1})) {
		text, err := engine.PutRequest(scenario, 1, example.Request)
		if err != nil || !strings.HasPrefix(text, before) || !strings.HasSuffix(text, after) || !strings.Contains(text, "name: b # mine") {
			t.Fatalf("%s (%v) gives\n%s", example.Title, err, text)
		}
		if results := e.Evaluate(scenario.WithText(report.SourceRequest, text), engine.Options{}).Results; len(results) != 3 || results[1].Outcome != example.Outcome {
			t.Errorf("the map says %s:\n%s", example.Outcome, text)
		}
	}
}

func TestANewRequestJoinsWhatWasTyped(t *testing.T) {
	scenario := report.Scenario{Policy: matching("kinds: [ConfigMap]"), Request: "# to do: the staging ConfigMap"}
	text, err := engine.PutRequest(scenario, -1, configMap("staging"))
	if got := leadingOutcome(newEngine(), scenario.WithText(report.SourceRequest, text)); got != report.OutcomeApplies || !strings.HasPrefix(text, scenario.Request) {
		t.Errorf("%s (%v) for\n%s", got, err, text)
	}
}

func BenchmarkCoverage(b *testing.B) {
	for name, scenario := range map[string]report.Scenario{"one kind": readExample("availability-guardrail"), "autogen": readExample("autogen"), "every kind": {Policy: matching("kinds: ['*']")}} {
		b.Run(name, func(b *testing.B) {
			e := newEngine()
			for b.Loop() {
				if _, err := e.Coverage(scenario, engine.Map{}, engine.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
