package webhook

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
)

// Condition is a policy's condition as Kyverno hands it to the API server.
type Condition struct {
	definition.Condition
	// Kinds are those that it is for, if the policy could have autogen. Kyverno wraps it in a test
	// of object.apiVersion and object.kind.
	Kinds []kube.GVK
	// OnlyOnCreate is set for a GeneratingPolicy with synchronize, which must see its triggers change.
	OnlyOnCreate bool
}

// Unportable returns a condition that the API server would refuse, or nil. One is enough to keep
// them all from it.
func Unportable(rule *definition.Rule) *definition.Condition {
	conditions := rule.ServerConditions()
	for i, condition := range conditions {
		if !condition.Compiles() || !kube.IsLabelKey(condition.Name()) {
			return &conditions[i]
		}
	}
	return nil
}

// IsLeftToKyverno reports whether a condition needs what the API server does not give a webhook's.
func IsLeftToKyverno(condition definition.Condition) bool {
	return condition.Mention("namespaceObject") != nil
}

func conditionsOf(p *definition.Policy) (conditions []Condition) {
	if Unportable(p.Written()) != nil {
		return nil
	}
	for _, rule := range rulesSent(p) {
		if rule.Extracts {
			continue
		}
		kinds := guardedKinds(p, rule)
		onlyOnCreate := p.Host == expression.Generating && p.Switch("synchronize").BoolOr(false)
		for _, condition := range slices.DeleteFunc(slices.Clone(rule.ServerConditions()), IsLeftToKyverno) {
			conditions = append(conditions, Condition{condition, kinds, onlyOnCreate})
		}
	}
	return conditions
}

func guardedKinds(p *definition.Policy, rule *definition.Rule) (kinds []kube.GVK) {
	if _, obstacle := p.AutogenObstacle(); obstacle == "" && rule.Controllers == nil {
		return []kube.GVK{kube.Pod}
	}
	for _, c := range rule.Controllers {
		kinds = append(kinds, kube.GVK{Group: c.Group, Version: c.Version, Kind: c.Kind})
	}
	return kinds
}

func (c Condition) describe() *yamlnode.Node {
	name := c.Name()
	text := strings.TrimSpace(c.Text)
	if c.OnlyOnCreate {
		text = "request.operation != 'CREATE' || (" + text + ")"
	}
	if c.Kinds != nil {
		tests := make([]string, len(c.Kinds))
		for i, kind := range c.Kinds {
			tests[i] = "(object.apiVersion == '" + kind.APIVersion() + "' && object.kind == '" + kind.Kind + "')"
		}
		name = c.prefix() + name
		text = "!(" + strings.Join(tests, " || ") + ") || (" + text + ")"
	}
	return yamlnode.Object("name", name, "expression", text)
}

func (c Condition) prefix() string {
	switch c.Kinds[0].Kind {
	case "Pod":
		return "autogen-"
	case "CronJob":
		return "autogen-cronjobs-"
	}
	return "autogen-defaults-"
}
