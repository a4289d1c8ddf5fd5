// Package yamlnode reads YAML into values that know where they were written.
package yamlnode

import (
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/report"
)

// Kind is the JSON type of a node.
type Kind uint8

// The kinds. A node that is absent is Null too.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Map
)

// String names the kind with its article, for a message.
func (k Kind) String() string {
	return [...]string{"nothing", "a boolean", "a number", "a string", "a list", "a map"}[k]
}

// Node is a value and its place. Every method works on a nil Node, which is an absent value, and a
// method for one kind gives the zero value for the others. Nodes do not change once made.
type Node struct {
	kind   Kind
	style  style
	value  any // a scalar's value, or a collection's once it has been asked for
	items  []*Node
	fields []Field
	index  map[string]int // only for a large map
	place
}

// place is where a node is written. An alias shares the node of its anchor, and so its place.
type place struct {
	document    *Document
	start, end  int32 // in runes
	parent, key *Node
	history     *history
}

// Field is one entry of a map.
type Field struct {
	Name  string
	Value *Node
	// Key is where the name is written. It is nil in a map that was not read from a text.
	Key *Node
}

// Kind returns the node's type.
func (n *Node) Kind() Kind {
	if n == nil {
		return Null
	}
	return n.kind
}

// IsNull reports whether the node is absent or null. The API server treats the two alike.
func (n *Node) IsNull() bool { return n.Kind() == Null }

// Len is the number of a list's items or a map's fields.
func (n *Node) Len() int { return len(n.Items()) + len(n.Fields()) }

// Items returns a list's items.
func (n *Node) Items() []*Node {
	if n == nil {
		return nil
	}
	return n.items
}

// Fields returns a map's fields in their written order, with merge keys and repeats resolved.
func (n *Node) Fields() []Field {
	if n == nil {
		return nil
	}
	return n.fields
}

// Get follows field names, and returns nil if one is absent.
func (n *Node) Get(path ...string) *Node {
	for _, name := range path {
		i := n.find(name)
		if i < 0 {
			return nil
		}
		n = n.fields[i].Value
	}
	return n
}

// Has reports whether the path leads to something other than null.
func (n *Node) Has(path ...string) bool { return !n.Get(path...).IsNull() }

// Nearest follows field names as far as they go: the place to point at for an absent field.
func (n *Node) Nearest(path ...string) *Node {
	for _, name := range path {
		next := n.Get(name)
		if next == nil {
			break
		}
		n = next
	}
	return n
}

func (n *Node) find(name string) int {
	if n == nil {
		return -1
	}
	if n.index != nil {
		if i, ok := n.index[name]; ok {
			return i
		}
		return -1
	}
	for i := range n.fields {
		if n.fields[i].Name == name {
			return i
		}
	}
	return -1
}

// Str returns a string's value.
func (n *Node) Str() string {
	if n.Kind() != String {
		return ""
	}
	return n.value.(string)
}

// Strings returns the Str of each of a list's items.
func (n *Node) Strings() []string { return collect.Map(n.Items(), (*Node).Str) }

// BoolOr returns a boolean's value, or fallback for any other node.
func (n *Node) BoolOr(fallback bool) bool {
	if n.Kind() != Bool {
		return fallback
	}
	return n.value.(bool)
}

// Value returns the node as Kubernetes decodes JSON: nil, bool, int64, float64, string, []any or
// map[string]any. The result is shared, so do not change it.
func (n *Node) Value() any {
	switch {
	case n == nil:
		return nil
	case n.value == nil && n.kind == List:
		list := make([]any, len(n.items))
		for i, item := range n.items {
			list[i] = item.Value()
		}
		n.value = list
	case n.value == nil && n.kind == Map:
		fields := make(map[string]any, len(n.fields))
		for _, field := range n.fields {
			fields[field.Name] = field.Value.Value()
		}
		n.value = fields
	}
	return n.value
}

// Shared readies a node for several goroutines, which would else each store its Value.
func (n *Node) Shared() *Node {
	n.Value()
	return n
}

// Size is about how many bytes the value has as JSON.
func (n *Node) Size() int {
	const punctuation = 4
	size := punctuation + len(n.Str())
	for _, item := range n.Items() {
		size += item.Size()
	}
	for _, field := range n.Fields() {
		size += len(field.Name) + field.Value.Size()
	}
	return size
}

// Walk visits the node and all that is in it, parents first.
func (n *Node) Walk(visit func(*Node)) {
	if n == nil {
		return
	}
	visit(n)
	for _, item := range n.items {
		item.Walk(visit)
	}
	for _, field := range n.fields {
		field.Value.Walk(visit)
	}
}

// Around returns the innermost node, from n down, whose key and value hold all of a range, or nil.
func (n *Node) Around(at report.Range) (found *Node) {
	n.Walk(func(candidate *Node) {
		if candidate.FieldRange().Contains(at) {
			found = candidate
		}
	})
	return found
}

// Located pairs a text to show with the node's place, as one side of a check.
func (n *Node) Located(text string) report.Value {
	return report.Value{Text: report.Shorten(text), At: n.Range(), Origin: n.Origin()}
}

// UnlessEmpty returns the node if it is a string that is not empty, and otherwise nil.
func (n *Node) UnlessEmpty() *Node {
	if n.Str() == "" {
		return nil
	}
	return n
}
