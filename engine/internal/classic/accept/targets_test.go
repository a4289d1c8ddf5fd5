package accept

import (
	"strings"
	"testing"

	"whymatch/engine/report"
)

func TestAVariableSourceIsFineWithoutSynchronize(t *testing.T) {
	if problems := problemsOf(t, policyOf(maps+"generate: {apiVersion: v1, kind: Secret, name: a, namespace: b, clone: {name: '{{request.name}}'}}")); len(problems) > 0 {
		t.Errorf("got %v", problems)
	}
}

func TestAClusterScopedTargetNeedsItsPreferredVersion(t *testing.T) {
	text := policyOf(maps + "generate: {apiVersion: kyverno.io/v2beta1, kind: ClusterCleanupPolicy, name: a, data: {}}")
	problems := problemsOf(t, text)
	if len(problems) != 1 || len(problems[0].Fixes) != 1 {
		t.Fatalf("got %v", problems)
	}
	if fixed := (report.Scenario{Policy: text}).Apply(problems[0].Fixes[0].Edits).Policy; len(problemsOf(t, fixed)) > 0 {
		t.Errorf("%s\nis still refused", fixed)
	}
}

func TestAnotherProjectsKindIsNotTakenForABuiltInOne(t *testing.T) {
	for apiVersion, isSlip := range map[string]bool{"backup.example.com/v1": false, "kyverno.io/v9": true} {
		problems := problemsOf(t, policyOf(maps+"generate: {apiVersion: "+apiVersion+", kind: Policy, name: a, namespace: b, data: {}}"))
		if len(problems) != 1 || strings.Contains(problems[0].Message, "built-in kind") != isSlip {
			t.Errorf("%s: got %v", apiVersion, problems)
		}
	}
}

func TestTheSpecOfAGeneratedObjectMovesUnderData(t *testing.T) {
	text := policyOf(maps + "generate:\n  apiVersion: v1\n  kind: ResourceQuota\n  name: a\n  namespace: b\n  spec:\n    hard: {pods: '5'}")
	problems := problemsOf(t, text)
	if len(problems) != 1 || !strings.Contains(problems[0].Message, "under `data`") || len(problems[0].Fixes) != 1 {
		t.Fatalf("got %v", problems)
	}
	if fixed := (report.Scenario{Policy: text}).Apply(problems[0].Fixes[0].Edits).Policy; len(problemsOf(t, fixed)) > 0 {
		t.Errorf("%s\nis still refused", fixed)
	}
}
