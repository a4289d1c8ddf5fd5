package main

import (
	"net/http"
	"slices"
	"strings"
)

// isKyvernoAnswering offers a policy that only Kyverno's webhook refuses: it has no body.
func (c *client) isKyvernoAnswering() bool {
	rule := object{"name": "probe", "match": object{"resources": object{"kinds": []string{"Pod"}}}}
	probe := object{"apiVersion": "kyverno.io/v1", "kind": "ClusterPolicy", "metadata": object{"name": "probe"}, "spec": object{"rules": []object{rule}}}
	answer := c.send(http.MethodPost, "/apis/kyverno.io/v1/clusterpolicies?dryRun=All", probe)
	return strings.Contains(answer.body.text("message"), "denied the request")
}

func (c *client) hasWebhooks() bool {
	return slices.ContainsFunc([]string{"mutating", "validating"}, func(side string) bool {
		configuration := c.get(registration + side + "webhookconfigurations/kyverno-resource-" + side + "-webhook-cfg")
		return len(configuration.body.items("webhooks")) > 0
	})
}

// isReady reads the conditions of a policy or of a CustomResourceDefinition.
func (c *client) isReady(path string) bool {
	status := c.get(path).body.field("status")
	conditions := append(status.items("conditions"), status.field("conditionStatus").items("conditions")...)
	return slices.ContainsFunc(conditions, func(condition object) bool {
		return condition.text("status") == "True" && slices.Contains([]string{"Ready", "WebhookConfigured", "Established"}, condition.text("type"))
	})
}
