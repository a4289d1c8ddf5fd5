package main

import (
	"encoding/json"
	"strings"
	"testing"

	"whymatch/engine/report"
)

func TestWhatReachesOutsideIsRefused(t *testing.T) {
	const policy = "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nspec: "
	for _, s := range []report.Scenario{
		{Policy: policy + `{rules: [{verifyImages: []}]}`},
		{Policy: policy + `{rules: [{context: [{apiCall: {"service": {}}}]}]}`},
		{Policy: policy + `{rules: [{context: [{imageRegistry: {}}]}]}`},
		{Policy: policy + `{validations: [{expression: "http\n  .Get(address)"}]}`},
		{Policy: policy + `{rules: [{preconditions: [{key: "{{ is_external_url(address) }}"}]}]}`},
		{Policy: "apiVersion: policies.kyverno.io/v1\nkind: ImageValidatingPolicy"},
		{Cluster: policy + `{rules: [{verifyImages: []}]}`},
		{Cluster: "kind: GlobalContextEntry"},
		{Request: "operation: UPDATE\noldObject: {kind: ValidatingWebhookConfiguration, webhooks: [{clientConfig: {}}]}"},
	} {
		if _, err := readScenario(s, false); err == nil || !strings.Contains(err.Error(), "needs a network") {
			t.Errorf("%+v: got %v", s, err)
		}
	}
	ingress := report.Scenario{Policy: policy + "{}", Request: "kind: Ingress\nspec: {defaultBackend: {service: {name: web}}}"}
	if _, err := readScenario(ingress, false); err != nil {
		t.Error(err)
	}
}

func TestMergePatch(t *testing.T) {
	both, err := documents("{kept: 1, gone: 2, inner: {a: 1, b: [1]}}\n---\n{kept: 1, new: yes, inner: {a: 1, b: [2]}}")
	if err != nil {
		t.Fatal(err)
	}
	got, _ := json.Marshal(mergePatch(both[0], both[1]))
	if want := `{"gone":null,"inner":{"b":[2]},"new":true}`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
