package yamlnode

import (
	"maps"
	"slices"
)

// WithFields returns a map with other fields, at n's place. A field without a value is left out.
func (n *Node) WithFields(fields []Field) *Node {
	changed := n.Derive(&Node{kind: Map, fields: make([]Field, 0, len(fields))})
	for _, field := range fields {
		if field.Value != nil {
			changed.set(field)
		}
	}
	return changed
}

// Become returns a node for another value, which shares each part of n that the value still has.
// What is new gets the place of author or, if that is nil, of the part that it stands in for.
func (n *Node) Become(value any, author *Node) *Node {
	fields, isMap := value.(map[string]any)
	items, isList := value.([]any)
	switch {
	case isMap && n.Kind() == Map:
		return n.becomeMap(fields, author)
	case isList && n.Kind() == List:
		return n.becomeList(items, author)
	case !isMap && !isList && n != nil && n.Value() == value:
		return n
	case author == nil:
		return n.spread(value)
	}
	return author.spread(value)
}

// spread makes a node of which every part has n's place.
func (n *Node) spread(value any) *Node {
	switch value := value.(type) {
	case []any:
		items := make([]*Node, len(value))
		for i, item := range value {
			items[i] = n.spread(item)
		}
		return n.Derive(items)
	case map[string]any:
		var fields []Field
		for _, name := range slices.Sorted(maps.Keys(value)) {
			fields = append(fields, Field{Name: name, Value: n.spread(value[name])})
		}
		return n.WithFields(fields)
	}
	return n.Derive(value)
}

func (n *Node) becomeMap(values map[string]any, author *Node) *Node {
	var added []string
	for name := range values {
		if n.Get(name) == nil {
			added = append(added, name)
		}
	}
	slices.Sort(added)
	fields := make([]Field, 0, len(values))
	for _, field := range n.fields {
		// Without an author, a key that is gone has been given another name.
		if _, isKept := values[field.Name]; !isKept && author == nil && len(added) > 0 {
			field.Name = added[0]
			added = added[1:]
		}
		if value, isKept := values[field.Name]; isKept {
			field.Value = field.Value.Become(value, author)
			fields = append(fields, field)
		}
	}
	for _, name := range added {
		fields = append(fields, Field{Name: name, Value: author.spread(values[name])})
	}
	if slices.Equal(fields, n.fields) {
		return n
	}
	return n.WithFields(fields)
}

// becomeList pairs the items by position. Where the length changes, it keeps those that are
// unchanged at either end.
func (n *Node) becomeList(values []any, author *Node) *Node {
	items := make([]*Node, len(values))
	shift := len(n.items) - len(values)
	for i, value := range values {
		same, shifted := n.Child(i), n.Child(i+shift)
		items[i] = same.Become(value, author)
		switch {
		case shift == 0 || items[i] == same:
		case shifted != nil && shifted.Become(value, author) == shifted:
			items[i] = shifted
		default:
			items[i] = author.spread(value)
		}
	}
	if slices.Equal(items, n.items) {
		return n
	}
	return n.Derive(items)
}
