package patch

import (
	"encoding/json"
	"math"
	"strconv"

	"whymatch/engine/internal/base/yamlnode"
)

// wholeNumbers copies a value with its numbers as an object has them: int64 where they are whole.
func wholeNumbers(value any) any {
	switch value := value.(type) {
	case map[string]any:
		fields := make(map[string]any, len(value))
		for name, field := range value {
			fields[name] = wholeNumbers(field)
		}
		return fields
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = wholeNumbers(item)
		}
		return items
	case json.Number:
		if whole, err := value.Int64(); err == nil {
			return whole
		}
		if number, err := value.Float64(); err == nil {
			return wholeNumbers(number)
		}
		return value.String()
	case float64:
		if value == math.Trunc(value) && math.Abs(value) < math.MaxInt64 {
			return int64(value)
		}
	}
	return value
}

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
