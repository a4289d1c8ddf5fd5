package engine_test

import (
	"testing"

	"whymatch/engine/report"
)

// celPolicyOf is a policy of a CEL kind on the creation of a core resource.
func celPolicyOf(kind, resource, spec string) string {
	return `{apiVersion: policies.kyverno.io/v1, kind: ` + kind + `, metadata: {name: cel}, spec: {
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [` + resource + `]}]}, ` + spec + "}}\n---\n"
}

func TestAnUnknownMutationLeavesAWebhooksConditionsOpen(t *testing.T) {
	unknown := policyOf("m", ignoring, outsideKey+labelling(`tier: "{{ team }}"`))
	for name, later := range map[string]string{
		"false": policyOf("v", `webhookConfiguration: {matchConditions: [{name: c, expression: "has(object.metadata.labels)"}]}`, "validate: {failureAction: Enforce, deny: {}}"),
		"fails": celPolicyOf("ValidatingPolicy", "configmaps", `matchConditions: [{name: c, expression: "object.metadata.labels.tier == 'web'"}], validations: [{expression: "true"}]`),
	} {
		if got := evaluate(report.Scenario{Policy: unknown + later, Request: settingsMap}).Admissions[0]; got.Decision != report.DecisionUnknown {
			t.Errorf("%s: %s", name, got.Summary)
		}
	}
}

func TestADigestThatAnImagePolicyAddsLeavesLaterRulesOpen(t *testing.T) {
	answer := evaluate(report.Scenario{
		Policy: celPolicyOf("ImageValidatingPolicy", "pods", `validationActions: [Audit], matchImageReferences: [{glob: "ghcr.io/*"}],
  attestors: [{name: k, cosign: {keyless: {identities: [{subject: a, issuer: b}]}}}], validations: [{expression: "true"}]`) +
			celPolicyOf("ValidatingPolicy", "pods", `validations: [{expression: "object.spec.containers.all(c, c.image.contains('@'))"}]`),
		Request: "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: ghcr.io/shop/web:1}]}}",
	})
	if got := answer.Admissions[0]; got.Decision != report.DecisionUnknown {
		t.Error(got.Summary)
	}
}
