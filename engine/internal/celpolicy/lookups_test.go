package celpolicy_test

import (
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/report"
)

const stock = `
{apiVersion: v1, kind: ConfigMap, metadata: {name: limits, namespace: shop, labels: {tier: gold}}, data: {most: "3"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: other, namespace: bank}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: shop}}
`

func TestLookupsAreAnsweredFromTheClusterText(t *testing.T) {
	e := newEngine()
	for condition, want := range map[string]report.Outcome{
		"resource.Get('v1', 'configmaps', 'shop', 'limits').data.most == '3'":                     report.OutcomeApplies,
		"resource.get(resource.ToGVR('v1', 'ConfigMap'), 'shop', 'limits').data.most == '4'":      report.OutcomeSkipped,
		"dyn(resource.Get('v1', 'configmaps', 'shop', 'absent')) == null":                         report.OutcomeApplies,
		"dyn(resource.Get('v1', 'configmaps', '', 'limits')) == null":                             report.OutcomeApplies,
		"dyn(resource.Get('v1', 'namespaces', 'shop', 'shop')) == null":                           report.OutcomeApplies,
		"resource.Get('v1', 'namespaces', '', 'shop').status.phase == 'Active'":                   report.OutcomeApplies,
		"resource.Get('v1', 'configmaps', 'shop', 'absent').data.most == '3'":                     report.OutcomeError,
		"resource.Get('v1', 'configmaps', 'shop', '').data.most == '3'":                           report.OutcomeError,
		"resource.List('v1', 'configmaps', '').items[0].metadata.name == 'other'":                 report.OutcomeApplies,
		"resource.List('v1', 'configmaps', 'bank').items.size() == 1":                             report.OutcomeApplies,
		"resource.List('v1', 'configmaps', '', {'tier': 'gold'}).items.size() == 1":               report.OutcomeApplies,
		"resource.List('v1', 'configmaps', '', {'tier': 'not a label'}).items.size() == 0":        report.OutcomeError,
		"resource.List('v1', 'configmap', '').items.size() == 0":                                  report.OutcomeError,
		"resource.List(resource.ToGVR('v1', 'Nothing'), '').items.size() == 0":                    report.OutcomeError,
		"resource.List('v1', 'pods', 'shop').items.size() == 0":                                   report.OutcomeUnknown,
		"resource.List('example.org/v1', 'widgets', 'shop').items.size() == 0":                    report.OutcomeUnknown,
		"resource.Post('authorization.k8s.io/v1', 'subjectaccessreviews', {'a': 'b'}).size() > 0": report.OutcomeUnknown,
	} {
		scenario := report.Scenario{Policy: policyOn(deployments, condition), Request: deployment, Cluster: stock}
		if result := e.Evaluate(scenario, engine.Options{}).Results[0]; result.Outcome != want {
			t.Errorf("%s\n\tgot %s, want %s: %s", condition, result.Outcome, want, result.Summary)
		}
	}
}

func TestALookupNamesTheKindToAdd(t *testing.T) {
	scenario := report.Scenario{Policy: policyOn(deployments, "resource.List('v1', 'pods', 'shop').size() > 0"), Request: deployment}
	if summary := newEngine().Evaluate(scenario, engine.Options{}).Results[0].Summary; !strings.Contains(summary, "`Pod` objects") {
		t.Error(summary)
	}
}

func TestANamespacedPolicyLooksInItsOwnNamespace(t *testing.T) {
	policy := changingPolicy("NamespacedValidatingPolicy", deployments, `validations: [{expression: "resource.List('v1', 'configmaps').items.size() == 1"}]`)
	expect(t, report.Scenario{Policy: policy, Request: deployment, Cluster: stock}, engine.Options{}, report.StatusPass, "")
}
