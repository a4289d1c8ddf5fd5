package cluster

import (
	"encoding/json"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Kyverno decodes two of its settings into Go structs. So the letter case of a field does not
// count, and one value of the wrong type loses the whole setting. Kyverno: pkg/config/types.go.
type (
	webhookSelectors struct {
		NamespaceSelector *labelSelector `json:"namespaceSelector,omitempty"`
		ObjectSelector    *labelSelector `json:"objectSelector,omitempty"`
	}
	labelSelector struct {
		MatchLabels      map[string]string `json:"matchLabels,omitempty"`
		MatchExpressions []struct {
			Key      string   `json:"key"`
			Operator string   `json:"operator"`
			Values   []string `json:"values,omitempty"`
		} `json:"matchExpressions,omitempty"`
	}
	matchCondition struct {
		Name       string `json:"name"`
		Expression string `json:"expression"`
	}
)

// structure reads a key that holds JSON, or the Helm value that is made into it. What is read from
// JSON is placed at the key's value.
func structure[T any](s *Settings, key, wanted string) (*yamlnode.Node, []report.Problem) {
	written := s.values[key].node
	isText := written.Kind() == yamlnode.String
	text := []byte(written.Str())
	if !isText {
		text = []byte(yamlnode.JSON(written))
	}
	var typed T
	if json.Unmarshal(text, &typed) != nil {
		return nil, []report.Problem{report.Warning(codeInvalid, written.HeadRange(),
			"`"+key+"` must be "+wanted+", with a string for each value, and in the ConfigMap it must be JSON. Kyverno logs an error and goes on as if the key were empty.")}
	}
	if !isText {
		return written, nil
	}
	var value any
	text, _ = json.Marshal(typed)
	_ = json.Unmarshal(text, &value)
	return placed(written, yamlnode.From(value)), nil
}

func placed(at, n *yamlnode.Node) *yamlnode.Node {
	switch n.Kind() {
	case yamlnode.List:
		return at.Derive(n.MapItems(func(item *yamlnode.Node) *yamlnode.Node { return placed(at, item) }))
	case yamlnode.Map:
		var fields []any
		for _, field := range n.Fields() {
			fields = append(fields, field.Name, placed(at, field.Value))
		}
		return at.Derive(yamlnode.Object(fields...))
	}
	return at.Derive(n)
}
