package yamlnode

import (
	"encoding/json"
	"math"
)

// WholeNumbers copies a value with its numbers as an object has them: int64 where they are whole.
func WholeNumbers(value any) any {
	switch value := value.(type) {
	case map[string]any:
		fields := make(map[string]any, len(value))
		for name, field := range value {
			fields[name] = WholeNumbers(field)
		}
		return fields
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = WholeNumbers(item)
		}
		return items
	case json.Number:
		if whole, err := value.Int64(); err == nil {
			return whole
		}
		if number, err := value.Float64(); err == nil {
			return WholeNumbers(number)
		}
		return value.String()
	case float64:
		if value == math.Trunc(value) && math.Abs(value) < math.MaxInt64 {
			return int64(value)
		}
	}
	return value
}
