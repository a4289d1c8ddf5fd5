package engine_test

import (
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

func TestARequestThatIsConverted(t *testing.T) {
	const widgets = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
  spec: {group: example.com, names: {kind: Widget, plural: widgets}, versions: [{name: v1}, {name: v2}]}}`
	const newer = "kinds: [autoscaling/v2/HorizontalPodAutoscaler]"
	const older = "apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler"
	e := newEngine()
	for _, c := range []struct {
		rules, object string
		asWritten     bool
		want          report.Outcome
	}{
		{newer, older, false, report.OutcomeUnknown},
		{newer, older, true, report.OutcomeNotMatched},
		{newer + ", names: [other]", older, false, report.OutcomeNotMatched},
		{newer + "; kinds: [autoscaling/v1/HorizontalPodAutoscaler]", older, false, report.OutcomeNotMatched},
		{"kinds: [HorizontalPodAutoscaler]", older, false, report.OutcomeApplies},
		{"kinds: [example.com/v2/Widget]", "apiVersion: example.com/v1, kind: Widget", false, report.OutcomeUnknown},
		{"kinds: [events.k8s.io/v1/Event]", "apiVersion: v1, kind: Event", false, report.OutcomeUnknown},
		{"kinds: [apps/v1/Deployment]", "apiVersion: apps/v1beta1, kind: Deployment", false, report.OutcomeNotMatched},
	} {
		policy := "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nmetadata: {name: p}\nspec:\n  background: false\n  rules:\n"
		for i, resources := range strings.Split(c.rules, "; ") {
			policy += "  - {name: " + strings.Repeat("r", i+1) + ", match: {any: [{resources: {" + resources + "}}]}, validate: {deny: {}}}\n"
		}
		scenario := report.Scenario{Policy: policy, Request: "{" + c.object + ", metadata: {name: web, namespace: shop}}", Cluster: widgets}
		if got := e.Evaluate(scenario, engine.Options{AsWritten: c.asWritten}).Results[0]; got.Outcome != c.want {
			t.Errorf("%+v: %s: %s", c, got.Outcome, got.Summary)
		}
	}
}
