package engine_test

import (
	"testing"

	"whymatch/engine/report"
)

func TestAMapInPlaceOfAPIGroupsIsRefused(t *testing.T) {
	answer := evaluate(report.Scenario{Request: settingsMap, Policy: `{apiVersion: policies.kyverno.io/v1, kind: ValidatingPolicy, metadata: {name: p}, spec: {
  matchConstraints: {resourceRules: [{apiGroups: {apps}, apiVersions: [v1], operations: [CREATE], resources: [deployments]}]}, validations: [{expression: "true"}]}}`})
	if got := outcomesOf(answer); got != "invalid-policy" {
		t.Error(got)
	}
}
