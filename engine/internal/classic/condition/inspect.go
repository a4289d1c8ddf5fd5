package condition

import (
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
)

// List returns the conditions in either form: those of `any` and then those of `all`, or those of
// the deprecated list.
func List(conditions *yamlnode.Node) []*yamlnode.Node {
	return slices.Concat(conditions.Items(), field(conditions, "any").Items(), field(conditions, "all").Items())
}

// RequestPath returns the path below `request` that a key reads, if the key is one variable that is
// a plain path, with or without a literal default. Each step is a string key or an int index.
func RequestPath(key string) (path []any, ok bool) {
	m, whole := wholeVariable(key)
	if !whole {
		return nil, false
	}
	expression, err := jmespath.Parse(m.Expression)
	if err != nil {
		return nil, false
	}
	path, ok = expression.DefaultedPath()
	if !ok || len(path) < 2 || path[0] != "request" {
		return nil, false
	}
	return path[1:], true
}
