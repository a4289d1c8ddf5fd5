package main

import (
	"net/http"
	"strings"
)

const (
	registration   = "/apis/admissionregistration.k8s.io/v1/"
	nativePolicies = registration + "validatingadmissionpolicies"
	nativeBindings = registration + "validatingadmissionpolicybindings"

	keeperLabel = "keeper"
	butKeepers  = "?labelSelector=%21" + keeperLabel
)

// hasNativePolicies reports whether the API server has policies of its own, written or generated.
func (c *client) hasNativePolicies() bool {
	return len(c.get(nativeBindings+butKeepers).body.items("items")) > 0
}

// hasGenerated reports whether Kyverno has handed a policy over to the API server.
func (c *client) hasGenerated(policy object) bool {
	prefix := map[string]string{"ClusterPolicy": "cpol-", "ValidatingPolicy": "vpol-"}[policy.kind()]
	return prefix != "" && c.get(nativeBindings+"/"+prefix+policy.name()+"-binding").isSuccess()
}

// removeNativePolicies takes the generated ones too: no controller is running that would collect them.
func (c *client) removeNativePolicies() {
	c.send(http.MethodDelete, nativeBindings+butKeepers, nil)
	c.send(http.MethodDelete, nativePolicies+butKeepers, nil)
}

// keepWatching installs a policy that matches nothing, and stays. When the last policy with a built-in
// paramKind goes, the API server stops watching that kind for good, and later policies get stale parameters.
func (c *client) keepWatching(paramKind object) {
	group, _, _ := strings.Cut(paramKind.text("apiVersion"), "/")
	if strings.Contains(group, ".") && !strings.HasSuffix(group, ".k8s.io") {
		return
	}
	name := "keep-" + strings.ToLower(paramKind.kind())
	metadata := object{"name": name, "labels": object{keeperLabel: ""}}
	nothing := []string{"nothing"}
	rule := object{"apiGroups": nothing, "apiVersions": nothing, "resources": nothing, "operations": []string{"CREATE"}}
	c.send(http.MethodPost, nativePolicies, object{"metadata": metadata, "spec": object{
		"paramKind":        paramKind,
		"matchConstraints": object{"resourceRules": []object{rule}},
		"validations":      []object{{"expression": "true"}},
	}})
	c.send(http.MethodPost, nativeBindings, object{"metadata": metadata, "spec": object{"policyName": name, "validationActions": []string{"Audit"}}})
}

// paramKinds lists those of a native policy, or of a ClusterPolicy's rules.
func paramKinds(policy object) []object {
	holders := []object{policy.field("spec")}
	for _, rule := range policy.field("spec").items("rules") {
		holders = append(holders, rule.field("validate").field("cel"))
	}
	var kinds []object
	for _, holder := range holders {
		if kind := holder.field("paramKind"); kind != nil {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}
