package apiserver

import (
	"slices"

	"whymatch/engine/internal/base/yamlnode"
)

// draft is a place in a value that is being changed. Nodes do not change, so each write copies the
// maps on the way to the place and shares the rest. A write through a value of the wrong type does nothing.
type draft struct {
	root **yamlnode.Node
	path []string
}

// edited returns n as change leaves it: n itself if nothing was written.
func edited(n *yamlnode.Node, change func(draft)) *yamlnode.Node {
	change(draft{root: &n})
	return n
}

func (d draft) at(path ...string) draft { return draft{d.root, slices.Concat(d.path, path)} }

func (d draft) get(path ...string) *yamlnode.Node { return (*d.root).Get(d.path...).Get(path...) }

func (d draft) has(path ...string) bool { return !d.get(path...).IsNull() }

func (d draft) str(path ...string) string { return d.get(path...).Str() }

// put replaces the value at the place, and makes the maps that lead there. A nil *Node removes it.
func (d draft) put(value *yamlnode.Node) {
	if value != d.get() {
		*d.root = withPath(*d.root, d.path, value)
	}
}

func withPath(n *yamlnode.Node, path []string, value *yamlnode.Node) *yamlnode.Node {
	switch {
	case len(path) == 0:
		return value
	case !canHoldFields(n):
		return n
	}
	return n.With(path[0], withPath(n.Get(path[0]), path[1:], value))
}

func canHoldFields(n *yamlnode.Node) bool { return n.IsNull() || n.Kind() == yamlnode.Map }

// set writes a field. The value is one that yamlnode.From takes.
func (d draft) set(name string, value any) { d.at(name).put(yamlnode.From(value)) }

func (d draft) drop(names ...string) {
	for _, name := range names {
		if d.get(name) != nil {
			d.at(name).put(nil)
		}
	}
}

// fill sets the fields that are absent, from alternating names and values.
func (d draft) fill(namesAndValues ...any) {
	var absent []any
	for pair := range slices.Chunk(namesAndValues, 2) {
		if !d.has(pair[0].(string)) {
			absent = append(absent, pair...)
		}
	}
	if absent != nil {
		d.overlay(yamlnode.Object(absent...))
	}
}

// fillFrom is fill with the fields of a map. It returns the names of those that were absent.
func (d draft) fillFrom(source *yamlnode.Node) (filled []string) {
	var pairs []any
	for _, field := range source.Fields() {
		if !d.has(field.Name) {
			filled = append(filled, field.Name)
			pairs = append(pairs, field.Name, field.Value)
		}
	}
	d.fill(pairs...)
	return filled
}

// overlay sets all the fields of a map at once.
func (d draft) overlay(fields *yamlnode.Node) {
	if n := d.get(); fields.Len() > 0 && canHoldFields(n) {
		d.put(n.Derive(yamlnode.Merge(n, fields)))
	}
}

// add appends to the list at the place.
func (d draft) add(items ...*yamlnode.Node) {
	if list := d.get(); len(items) > 0 && (list.IsNull() || list.Kind() == yamlnode.List) {
		d.put(list.Derive(slices.Concat(list.Items(), items)))
	}
}

// include appends a string that the list lacks.
func (d draft) include(value string) {
	if !slices.Contains(d.get().Strings(), value) {
		d.add(yamlnode.From(value))
	}
}

// each changes the items of the list at the place.
func (d draft) each(change func(item draft)) {
	d.put(mapItems(d.get(), func(item *yamlnode.Node) *yamlnode.Node { return edited(item, change) }))
}

// mapItems returns the list itself if no item changes.
func mapItems(list *yamlnode.Node, change func(*yamlnode.Node) *yamlnode.Node) *yamlnode.Node {
	if len(list.Items()) == 0 {
		return list
	}
	changed := list.MapItems(change)
	if slices.Equal(changed.Items(), list.Items()) {
		return list
	}
	return changed
}

// mapFields returns the map itself if no value changes. A field whose value becomes nil is left out.
func mapFields(n *yamlnode.Node, change func(name string, value *yamlnode.Node) *yamlnode.Node) *yamlnode.Node {
	var changed []yamlnode.Field
	for i, field := range n.Fields() {
		value := change(field.Name, field.Value)
		if changed == nil && value != field.Value {
			changed = slices.Clone(n.Fields())
		}
		if changed != nil {
			changed[i].Value = value
		}
	}
	if changed == nil {
		return n
	}
	return n.WithFields(changed)
}

// find returns the first item of a list with a field of that value, or nil.
func find(list *yamlnode.Node, name, value string) *yamlnode.Node {
	i := slices.IndexFunc(list.Items(), func(item *yamlnode.Node) bool { return item.Get(name).Str() == value })
	return list.Child(i)
}

func differ(a, b *yamlnode.Node) bool { return yamlnode.Compare(a, b) != nil }

// integer is 0 for a node that is no whole number.
func integer(n *yamlnode.Node) int64 {
	if n.Kind() != yamlnode.Number {
		return 0
	}
	value, _ := n.Value().(int64)
	return value
}
