package yamlnode

import "slices"

// Child returns the field for a string and the item for an int, or nil.
func (n *Node) Child(step any) *Node {
	if i, isIndex := step.(int); isIndex && 0 <= i && i < len(n.Items()) {
		return n.Items()[i]
	}
	if name, isKey := step.(string); isKey {
		return n.Get(name)
	}
	return nil
}

// WithAt is With for a path of keys and indexes. It adds what is missing on the way, and an index
// that a list does not have appends to it.
func (n *Node) WithAt(path []any, value *Node) *Node {
	if len(path) == 0 {
		return value
	}
	old := n.Child(path[0])
	value = old.WithAt(path[1:], value)
	i, isIndex := path[0].(int)
	items := slices.Clone(n.Items())
	switch {
	case !isIndex:
		return n.With(path[0].(string), value)
	case old == nil:
		items = append(items, value)
	default:
		items[i] = value
	}
	return n.Derive(slices.DeleteFunc(items, func(item *Node) bool { return item == nil }))
}
