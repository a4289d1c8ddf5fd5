package cluster

import (
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// From says whose value of a key is in use: "the chart's defaults", "your Helm values".
func (s *Settings) From(key string) string {
	switch value := s.values[key]; {
	case value.node.IsWritten():
		return value.from
	case s.isComplete:
		return s.fromConfigMap()
	}
	return fromDefaults
}

func (s *Settings) fromConfigMap() string {
	return "your ConfigMap " + s.configMap.Get("metadata", "name").Str()
}

// Describe lists the keys and the flags that take part in an answer.
func (s *Settings) Describe() (described []report.Setting) {
	for _, key := range deliveryKeys {
		node := s.values[key].node
		described = append(described, report.Setting{Key: key, HelmValue: "config." + key, Value: asData(key, node), From: s.From(key), At: node.HeadRange()})
	}
	for _, f := range flags {
		if given := s.flagOf(f, f.controllers[0]); f.unread == "" {
			described = append(described, report.Setting{
				Key: "--" + f.name, HelmValue: strings.Join(given.helmPath, "."), Value: given.Text(), From: given.From, At: given.Node.FieldRange(),
			})
		}
	}
	return described
}

// meaning is equal for two spellings of one value of a key.
func (s *Settings) meaning(key string) string {
	switch key {
	case KeyResourceFilters:
		return strings.Join(filterEntry().FindAllString(asData(key, s.values[key].node), -1), "")
	case KeyWebhooks:
		return selectorMeaning(s.NamespaceSelector) + selectorMeaning(s.ObjectSelector)
	case KeyMatchConditions:
		return asData(key, s.MatchConditions)
	}
	return asData(key, s.values[key].node)
}

func selectorMeaning(selector *yamlnode.Node) string {
	return asData(KeyWebhooks, selector.Get("matchLabels")) + asData(KeyWebhooks, selector.Get("matchExpressions"))
}

// asData writes a value as the ConfigMap holds it.
func asData(key string, n *yamlnode.Node) string {
	switch {
	case n.Len() == 0:
		return n.Str()
	case key == KeyResourceFilters:
		return strings.Join(n.Strings(), " ")
	case key == KeyWebhooks || key == KeyMatchConditions:
		return yamlnode.JSON(n)
	}
	return strings.Join(n.Strings(), ",")
}
