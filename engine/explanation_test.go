package engine_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

func TestAnAssumptionIsShownOnlyWhereItDecided(t *testing.T) {
	const bare = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n"
	for _, c := range []struct{ policy, assumed string }{
		{matching("kinds: [ConfigMap], namespaces: [team-a]"), "namespace"},
		{matching("kinds: [ConfigMap], operations: [UPDATE]"), "operation"},
		{matching("kinds: [ConfigMap], namespaceSelector: {matchLabels: {env: prod}}"), "namespaceLabels"},
		{policyFor("match: {any: [{resources: {kinds: [ConfigMap]}, subjects: [{kind: User, name: bob}]}]}"), "userInfo"},
		{policyFor("match: {any: [{resources: {kinds: [ConfigMap]}, clusterRoles: [edit]}]}"), "clusterRoles"},
		{matching("kinds: [Secret]"), ""},
	} {
		notes := evaluate(report.Scenario{Policy: c.policy, Request: bare}).Results[0].Trace.Assumptions
		if (len(notes) > 0) != (c.assumed != "") || !strings.Contains(fmt.Sprint(notes), c.assumed) {
			t.Errorf("want a note on %q, got %+v for\n%s", c.assumed, notes, c.policy)
		}
	}
}

func TestTheReasonNamesTheValuesAndItsPlace(t *testing.T) {
	result := evaluate(report.Scenario{
		Policy:  "match:\n  any:\n    - resources:\n        kinds: [ConfigMap]\n        namespaces: [team-a]\n",
		Request: configMap("team-b"),
	}).Results[0]
	if !strings.Contains(result.Summary, "`team-b`") || !strings.Contains(result.Summary, "team-a") || result.At.Line != 5 {
		t.Errorf("%s at %+v", result.Summary, result.At)
	}
}

func TestARefusedPolicyStillShowsItsChecks(t *testing.T) {
	result := evaluate(report.Scenario{Policy: matching("kinds: [ConfigMap], namespace: team-a"), Request: configMap("team-a")}).Results[0]
	if result.Outcome != report.OutcomeInvalidPolicy || result.Delivery != "" || result.Trace.WouldBe != report.OutcomeApplies {
		t.Errorf("%+v", result)
	}
}

func TestTheRuleThatConcernsTheRequestLeads(t *testing.T) {
	for kind, want := range map[string]string{"v1/Pod": "check", "apps/v1/Deployment": "autogen-check", "batch/v1/CronJob": "autogen-cronjob-check"} {
		cut := strings.LastIndexByte(kind, '/')
		answer := evaluate(report.Scenario{
			Policy:  matching("kinds: [Pod]"),
			Request: fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: web}}", kind[:cut], kind[cut+1:]),
		})
		if len(answer.Results) != 3 {
			t.Fatalf("%s: %s", kind, outcomesOf(answer))
		}
		for _, result := range answer.Results {
			if result.Secondary == (result.Rule == want) {
				t.Errorf("%s: %s has secondary=%v", kind, result.Rule, result.Secondary)
			}
		}
	}
}

func TestTracesDoNotChangeAnswers(t *testing.T) {
	e := newEngine()
	for _, name := range exampleNames(t) {
		scenario := readExample(name)
		traced, plain := e.Evaluate(scenario, engine.Options{Trace: true}), e.Evaluate(scenario, engine.Options{})
		for i, want := range traced.Results {
			if explained, err := e.Explain(scenario, i, engine.Options{}); err != nil || !reflect.DeepEqual(explained, want) {
				t.Errorf("%s: Explain differs from Evaluate on result %d: %v", name, i, err)
			}
			if got := plain.Results[i]; got.Outcome != want.Outcome || got.Delivery != want.Delivery || got.Summary == "" || got.Trace != nil {
				t.Errorf("%s: without a trace, %+v", name, got)
			}
		}
	}
}

func TestX509IsAskedForOnlyWhenCalled(t *testing.T) {
	const decode = `{key: "{{ x509_decode(request.name) }}", operator: Equals, value: a}`
	for guard, want := range map[string]bool{"a": true, "b": false} {
		policy := policyFor("match: {any: [{resources: {kinds: [ConfigMap]}}]}, preconditions: {all: [{key: a, operator: Equals, value: " + guard + "}, " + decode + "]}")
		if got := engine.New().Evaluate(report.Scenario{Policy: policy, Request: configMap("team-a")}, engine.Options{}).NeedsExtension; got != want {
			t.Errorf("with the guard %q, NeedsExtension is %t", guard, got)
		}
	}
}
