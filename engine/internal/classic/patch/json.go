package patch

import (
	"encoding/json"
	"strconv"

	"whymatch/engine/internal/base/yamlnode"
)

// textOf is a scalar as kyaml holds it: its JSON, without quotes. It is empty for a map or a list.
func textOf(n *yamlnode.Node) string {
	switch value := n.Value().(type) {
	case string:
		return value
	case int64:
		return strconv.FormatInt(value, 10)
	case map[string]any, []any:
		return ""
	default:
		text, _ := json.Marshal(value) // null, a boolean or a finite number
		return string(text)
	}
}

func isCollection(n *yamlnode.Node) bool {
	return n.Kind() == yamlnode.Map || n.Kind() == yamlnode.List
}

func isEmptyMap(n *yamlnode.Node) bool { return n.Kind() == yamlnode.Map && n.Len() == 0 }
