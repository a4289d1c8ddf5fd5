package condition

import (
	"maps"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
)

// field finds a field as Go's JSON decoder does. Preconditions have no schema to refuse `Any`.
func field(node *yamlnode.Node, name string) *yamlnode.Node {
	if exact := node.Get(name); exact != nil {
		return exact
	}
	for _, f := range node.Fields() {
		if strings.EqualFold(f.Name, name) {
			return f.Value
		}
	}
	return nil
}

// asWritten gives a precondition's key or value the number types that it has in Kyverno: a number
// alone is a float, and whole numbers inside a list or a map stay integers.
func asWritten(value any) any {
	if whole, ok := asInteger(value); ok {
		return float64(whole)
	}
	return value
}

// asFloats makes every number a float, as Go's JSON decoder does.
func asFloats(value any) any { return mapScalars(value, asWritten) }

// mapScalars copies a JSON value, with each scalar passed through change.
func mapScalars(value any, change func(any) any) any {
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = mapScalars(item, change)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(value))
		for name, field := range value {
			fields[name] = mapScalars(field, change)
		}
		return fields
	}
	return change(value)
}

// merged lays one map over another, level by level, and changes neither. Any other value replaces.
func merged(base, over any) any {
	baseFields, isBaseMap := base.(map[string]any)
	overFields, isOverMap := over.(map[string]any)
	if !isBaseMap || !isOverMap {
		return over
	}
	fields := maps.Clone(baseFields)
	for name, field := range overFields {
		fields[name] = merged(fields[name], field)
	}
	return fields
}
