package engine_test

import (
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

func TestACELFlipGivesAQuantityToAResource(t *testing.T) {
	scenario := report.Scenario{
		Policy: `{apiVersion: policies.kyverno.io/v1, kind: ValidatingPolicy, metadata: {name: limits}, spec: {
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]},
  validations: [{expression: "object.spec.containers.all(c, has(c.resources.requests) && has(c.resources.requests.cpu) && has(c.resources.requests.memory))"}]}}`,
		Request: "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: nginx}]}}",
	}
	flips, err := newEngine().StatusFlips(scenario, 0, engine.Options{})
	if err != nil || len(flips) == 0 {
		t.Fatal(flips, err)
	}
	if changed := flips[0].Scenario.Request; !strings.Contains(changed, "cpu: 100m") || !strings.Contains(changed, "memory: 128Mi") {
		t.Error(changed)
	}
}
