package practice

import (
	"os"
	"strings"
)

// pool returns the words for one kind of placeholder. A pool can be added, but never changed:
// every link to a drill that draws from it would open another drill.
func pool(name string) string {
	switch name {
	case "ns":
		return "payments shop billing search media analytics support logistics identity catalog"
	case "app":
		return "web api cart ledger worker gateway checkout mailer indexer portal"
	case "user":
		return "amara bruno chen dana emeka farah goran hana ivan jules"
	case "group":
		return "developers auditors release-managers sre contractors data-team"
	case "robot":
		return "deployer migrator syncer releaser backup provisioner"
	case "tools":
		return "ci gitops platform automation tooling"
	case "env":
		return "prod staging dev qa"
	case "tier":
		return "frontend backend cache batch edge"
	case "kind":
		return "ConfigMap Secret Service Ingress Deployment StatefulSet"
	case "core":
		return "ConfigMap Secret Service"
	case "apps":
		return "Deployment StatefulSet"
	case "controller":
		return "Deployment StatefulSet DaemonSet Job CronJob"
	case "count":
		return "3 4 5 6 7"
	case "check":
		return "require-owner require-team require-cost-centre require-contact"
	}
	panic("practice: no pool is named " + name)
}

// fill replaces placeholders. $ns1 and $ns2 are two different words of the pool "ns", and
// $core1_plural is the resource that serves the kind $core1. $$ is a dollar sign.
func fill(text string, own map[string][]string, d dice) string {
	return os.Expand(text, func(placeholder string) string {
		if placeholder == "$" {
			return placeholder
		}
		placeholder, plural := strings.CutSuffix(placeholder, "_plural")
		last := len(placeholder) - 1
		name := placeholder[:last]
		words := own[name]
		if words == nil {
			words = strings.Fields(pool(name))
		}
		word := words[d.order(name, len(words))[placeholder[last]-'1']]
		if plural {
			return strings.ToLower(word) + "s"
		}
		return word
	})
}
