package yamlnode

import (
	"fmt"
	"maps"
	"slices"

	"whymatch/engine/internal/base/collect"
)

// A map with more fields than this gets an index.
const largeMap = 16

// From makes a node that is written nowhere. It takes what Value returns, and also int, []string,
// map[string]string, []*Node and *Node. A Go map's keys are sorted; Object keeps an order.
func From(value any) *Node {
	switch v := value.(type) {
	case nil:
		return &Node{}
	case *Node:
		return v
	case bool:
		return &Node{kind: Bool, value: v}
	case int:
		return &Node{kind: Number, value: int64(v)}
	case int64, float64:
		return &Node{kind: Number, value: v}
	case string:
		return &Node{kind: String, value: v}
	case []*Node:
		return &Node{kind: List, items: v}
	case []string:
		return listFrom(v)
	case []any:
		return listFrom(v)
	case map[string]string:
		return mapFrom(v)
	case map[string]any:
		return mapFrom(v)
	}
	panic(fmt.Sprintf("yamlnode.From: a %T is not a JSON value", value))
}

func listFrom[T any](values []T) *Node {
	list := &Node{kind: List, items: make([]*Node, len(values))}
	for i, value := range values {
		list.items[i] = From(value)
	}
	return list
}

func mapFrom[T any](values map[string]T) *Node {
	n := &Node{kind: Map}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		n.set(Field{Name: name, Value: From(values[name])})
	}
	return n
}

// Object makes a map from alternating names and values, in that order. A nil *Node is left out.
func Object(namesAndValues ...any) *Node {
	n := &Node{kind: Map, fields: make([]Field, 0, len(namesAndValues)/2)}
	for pair := range slices.Chunk(namesAndValues, 2) {
		if value := From(pair[1]); value != nil {
			n.set(Field{Name: pair[0].(string), Value: value})
		}
	}
	return n
}

// set is for a map that is still being made.
func (n *Node) set(field Field) {
	if i := n.find(field.Name); i >= 0 {
		n.fields[i] = field
		return
	}
	n.fields = append(n.fields, field)
	switch {
	case n.index != nil:
		n.index[field.Name] = len(n.fields) - 1
	case len(n.fields) > largeMap:
		n.index = make(map[string]int, 2*largeMap)
		for i := range n.fields {
			n.index[n.fields[i].Name] = i
		}
	}
}

// Derive makes a node for another value that keeps n's place, so that marks lead back to n.
func (n *Node) Derive(value any) *Node {
	derived := *From(value)
	if n != nil {
		derived.place, derived.style = n.place, n.style
	}
	return &derived
}

// With returns a copy of a map with one field set, or removed if value is a nil *Node.
func (n *Node) With(name string, value any) *Node {
	replacement := From(value)
	found := false
	changed := &Node{kind: Map, fields: make([]Field, 0, n.Len()+1)}
	if n != nil {
		changed.place, changed.style = n.place, n.style
	}
	for _, field := range n.Fields() {
		if field.Name == name {
			field.Value = replacement
			found = true
		}
		if field.Value != nil {
			changed.set(field)
		}
	}
	if !found && replacement != nil {
		changed.set(Field{Name: name, Value: replacement})
	}
	return changed
}

// WithPath is With for a path of keys. It adds the maps that are missing on the way.
func (n *Node) WithPath(path []string, value any) *Node {
	if len(path) == 0 {
		return From(value)
	}
	return n.With(path[0], n.Get(path[0]).WithPath(path[1:], value))
}

// Without returns a copy of a map without the named field.
func (n *Node) Without(name string) *Node { return n.With(name, (*Node)(nil)) }

// MapItems returns a copy of a list with each item passed through change.
func (n *Node) MapItems(change func(*Node) *Node) *Node {
	return n.Derive(collect.Map(n.Items(), change))
}

// Nested puts a value at the end of a path of maps, each at the value's place.
func Nested(path []string, value *Node) *Node {
	inner := value
	for _, name := range slices.Backward(path) {
		inner = value.Derive(Object(name, inner))
	}
	return inner
}

// Merge lays one map over another, level by level, at the place of the upper one. Any other value
// replaces what is under it.
func Merge(base, over *Node) *Node {
	switch {
	case over == nil:
		return base
	case base.Kind() != Map || over.Kind() != Map:
		return over
	}
	merged := &Node{kind: Map, place: over.place, style: over.style}
	for _, field := range base.fields {
		merged.set(field)
	}
	for _, field := range over.fields {
		field.Value = Merge(base.Get(field.Name), field.Value)
		merged.set(field)
	}
	return merged
}

// Rewrite returns the node with every string and every key passed through change. Each part keeps
// its place, and a part in which nothing changes is shared.
func (n *Node) Rewrite(change func(string) string) *Node {
	switch n.Kind() {
	case String:
		if text := change(n.Str()); text != n.Str() {
			return n.Derive(text)
		}
	case List:
		items := collect.Map(n.items, func(item *Node) *Node { return item.Rewrite(change) })
		if !slices.Equal(items, n.items) {
			return n.Derive(items)
		}
	case Map:
		changed := &Node{kind: Map, place: n.place, style: n.style, fields: make([]Field, 0, len(n.fields))}
		for _, field := range n.fields {
			changed.set(Field{Name: change(field.Name), Key: field.Key, Value: field.Value.Rewrite(change)})
		}
		if !slices.Equal(changed.fields, n.fields) {
			return changed
		}
	}
	return n
}
