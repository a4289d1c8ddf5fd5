package partition

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// A mutation that writes what a rule selects by can move a request into the rule, or out of it.

func (m *member) selectingKeys() (keys []report.Constraint) {
	places := []*yamlnode.Node{m.Definition.Match.Node, m.Definition.Exclude.Node, m.run().Spec.Get("matchConstraints"),
		yamlnode.Object("objectSelector", m.side.Loaded.Cluster.Settings.ObjectSelector)}
	for _, e := range m.excepting {
		places = append(places, e.Match.Node)
	}
	for _, binding := range m.bindings {
		places = append(places, binding.Spec)
	}
	yamlnode.From(places).Walk(func(n *yamlnode.Node) {
		selector := cmp.Or(n.Get("selector"), n.Get("objectSelector"))
		for _, pair := range selector.Get("matchLabels").Fields() {
			keys = append(keys, report.Constraint{Field: report.FieldLabel, Key: pair.Name})
		}
		for _, term := range selector.Get("matchExpressions").Items() {
			keys = append(keys, report.Constraint{Field: report.FieldLabel, Key: term.Get("key").Str()})
		}
		for _, pair := range n.Get("annotations").Fields() {
			keys = append(keys, report.Constraint{Field: report.FieldAnnotation, Key: pair.Name})
		}
	})
	return keys
}

// mutations returns the other rules that may write a label or an annotation which this one selects by.
func (m *member) mutations() (writing []*member) {
	for _, other := range m.side.Loaded.Rules {
		if other.Info.Origin != other.Index || other.Definition.Type() != policy.Mutate || m.is(other) || !m.mayReadFrom(other) {
			continue
		}
		writing = append(writing, &member{Rule: other, side: m.side})
	}
	return writing
}

func (m *member) mayReadFrom(mutation *rule.Rule) bool {
	body := mutation.Definition.Node.Get("mutate")
	if mutation.Policy.IsCEL() {
		body = mutation.Policy.Spec.Get("mutations")
	}
	return len(m.keys) > 0 && mentions(body, m.keys)
}

// mentions reports whether a mutation's text has one of some keys, as it is or as a JSON pointer spells it.
func mentions(body *yamlnode.Node, keys []report.Constraint) bool {
	text := strings.ReplaceAll(yamlnode.JSON(body), "~1", "/")
	return strings.Contains(text, "metadata") && slices.ContainsFunc(keys, func(c report.Constraint) bool { return kube.Wildcard("*"+c.Key+"*", text) })
}
