package engine_test

import (
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

func TestAScanCoversOnlyWhatTheReportsControllerMayRead(t *testing.T) {
	scenario := report.Scenario{
		Policy:  strings.Replace(matching("kinds: [Secret]"), "background: false", "background: true", 1),
		Request: "{background: true, object: {apiVersion: v1, kind: Secret, metadata: {name: token, namespace: shop}}}",
	}
	result := evaluate(scenario).Results[0]
	if result.Outcome != report.OutcomeNotSent || len(result.Trace.Notes) == 0 {
		t.Fatalf("%s %+v", result.Summary, result.Trace.Notes)
	}
	if got := outcomesOf(evaluate(scenario.Apply(result.Trace.Notes[0].Fixes[0].Edits))); got != "applies" {
		t.Errorf("with the ClusterRole: %s", got)
	}
	if got := outcomesOf(newEngine().Evaluate(scenario, engine.Options{AsWritten: true})); got != "applies" {
		t.Errorf("as written: %s", got)
	}
}
