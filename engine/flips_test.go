package engine_test

import (
	"slices"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
	"whymatch/engine/verify/agreement"
)

// confirmedFlips evaluates each flip again, in another engine.
func confirmedFlips(t *testing.T, e, judge *engine.Engine, scenario report.Scenario, index int, before report.Result) []report.Flip {
	t.Helper()
	flips, err := e.Flips(scenario, index, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, flip := range flips {
		after := judge.Evaluate(flip.Scenario, engine.Options{}).Results[index]
		if after.Outcome != flip.Outcome || after.Outcome == before.Outcome || after.Rule != before.Rule || after.Request != before.Request {
			t.Errorf("%q gives %s for %s, which was %s\n%+v", flip.Title, after.Outcome, after.Rule, before.Outcome, flip.Scenario)
		}
	}
	return flips
}

func flipsOf(t *testing.T, scenario report.Scenario) []report.Flip {
	t.Helper()
	return confirmedFlips(t, newEngine(), newEngine(), scenario, 0, evaluate(scenario).Results[0])
}

func TestFlipsNameTheSmallestChange(t *testing.T) {
	const replicas = `match: {any: [{resources: {kinds: [Deployment]}}]}, preconditions: {all: [{key: "{{ request.object.spec.replicas }}", operator: GreaterThan, value: 1}]}`
	for words, scenario := range map[string]report.Scenario{
		"the namespace were `team-a`": {Policy: matching("kinds: [ConfigMap], namespaces: [team-a]"), Request: configMap("team-b")},
		"sent it":                     readExample("availability-guardrail"),
		"replicas` were `2`":          {Policy: policyFor(replicas), Request: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 1}}"},
		"removed `[Event,*,*]`":       {Policy: matching("kinds: [v1/Event]"), Request: "{apiVersion: v1, kind: Event, metadata: {name: e}}"},
	} {
		flips := flipsOf(t, scenario)
		if !slices.ContainsFunc(flips, func(f report.Flip) bool {
			return f.Outcome == report.OutcomeApplies && strings.Contains(f.Title, words)
		}) {
			t.Errorf("no flip says %q: %+v", words, flips)
		}
	}
}

func TestOneFlipGetsPastEveryStageWithTheRequestUnchanged(t *testing.T) {
	scenario := report.Scenario{Policy: "# why\n" + matching("kinds: [ConfigMap], namespaces: [team-a]"), Request: configMap("kube-system")}
	flips := flipsOf(t, scenario)
	repair := flips[len(flips)-1]
	if repair.Outcome != report.OutcomeApplies || repair.Scenario.Request != scenario.Request || !strings.HasPrefix(repair.Scenario.Policy, "# why\n") ||
		!slices.Equal(repair.Changed, []report.Source{report.SourcePolicy, report.SourceCluster}) {
		t.Errorf("%+v", repair)
	}
}

func TestNoFlipOfAnExampleIsWrong(t *testing.T) {
	e, judge := newEngine(), newEngine()
	for _, name := range exampleNames(t) {
		scenario := readExample(name)
		for i, result := range e.Evaluate(scenario, engine.Options{}).Results {
			confirmedFlips(t, e, judge, scenario, i, result)
		}
	}
}

func TestNineResultsInTenHaveAFlip(t *testing.T) {
	const everyNth = 7
	for _, file := range conformanceFiles(t) {
		if theme := themeOf(file); theme != "match" && theme != "delivery" {
			continue
		}
		e, judge, cases, results, flipped := newEngine(), newEngine(), 0, 0, 0
		for c, err := range agreement.ReadCases(file) {
			if err != nil {
				t.Fatal(err)
			}
			if cases++; cases%everyNth != 0 {
				continue
			}
			for i, result := range e.Evaluate(c.Scenario, engine.Options{}).Results {
				results++
				flipped += min(1, len(confirmedFlips(t, e, judge, c.Scenario, i, result)))
			}
		}
		if t.Logf("%s: %d of %d results have a flip", themeOf(file), flipped, results); flipped*10 < results*9 {
			t.Fail()
		}
	}
}

func TestNoFlipInventsAKindFromAMisspelling(t *testing.T) {
	const scale = "{subResource: scale, operation: UPDATE, resource: {group: apps, version: v1, resource: deployments}, object: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: web}}}"
	for _, kind := range []string{"Scale", "deployments", "deployment", "Deployments/scale"} {
		for _, flip := range flipsOf(t, report.Scenario{Policy: matching("kinds: [" + kind + "]"), Request: scale}) {
			if flip.Scenario.Request != scale {
				t.Errorf("%s: %s", kind, flip.Title)
			}
		}
	}
}

func TestFlipsAreTheSameWithAnyLineEnds(t *testing.T) {
	withEnds := func(s report.Scenario, end string) report.Scenario {
		return report.Scenario{Policy: strings.ReplaceAll(s.Policy, "\n", end), Request: strings.ReplaceAll(s.Request, "\n", end)}
	}
	scenario := readExample("availability-guardrail")
	for _, end := range []string{"\r\n", "\r"} {
		if got := flipsOf(t, withEnds(scenario, end)); !slices.EqualFunc(flipsOf(t, scenario), got, func(plain, other report.Flip) bool {
			return withEnds(plain.Scenario, end) == other.Scenario
		}) {
			t.Errorf("with %q: %+v", end, got)
		}
	}
}

func TestNoFlipWritesAnObjectThatCannotExist(t *testing.T) {
	const pod = "{apiVersion: v1, kind: Pod, metadata: {name: web, labels: {acme.tier: gold}}, spec: {hostNetwork: true}}"
	for path, value := range map[string]string{"metadata.labels.acme.tier || ''": "gold", "spec.hostNetwork": `"true"`} {
		policy := policyFor(`match: {any: [{resources: {kinds: [Pod]}}]}, preconditions: {all: [{key: "{{ request.object.` + path + ` }}", operator: Equals, value: ` + value + "}]}")
		for _, flip := range flipsOf(t, report.Scenario{Policy: policy, Request: pod}) {
			if flip.Outcome == report.OutcomeApplies && flip.Scenario.Request != pod {
				t.Errorf("%s: %s", path, flip.Title)
			}
		}
	}
}

func TestNoFlipUsesANameThatCannotExist(t *testing.T) {
	for _, filter := range []string{`kinds: ["ConfigMap, Secret"]`, `kinds: [ConfigMap], namespaces: ["team-a, team-b"]`, `kinds: [ConfigMap], names: ["^web-.*$"]`} {
		scenario := report.Scenario{Policy: matching(filter), Request: configMap("team-a")}
		flips := flipsOf(t, scenario)
		if len(flips) == 0 || slices.ContainsFunc(flips, func(f report.Flip) bool { return f.Scenario.Request != scenario.Request }) {
			t.Errorf("%s: %+v", filter, flips)
		}
	}
}

func TestWideningAPodRuleByHandComesWithACaveat(t *testing.T) {
	flips := flipsOf(t, report.Scenario{Policy: matching("kinds: [Pod], names: [web]"), Request: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}"})
	if repair := flips[len(flips)-1]; !strings.Contains(repair.Title, "still be written for a Pod") {
		t.Errorf("the repair is %q", repair.Title)
	}
}
