package yamlnode

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"whymatch/engine/report"
)

// history says who has changed a node, where that is not the user. Copies of the node share it.
type history struct {
	// origin is nil for a map that has only lost fields.
	origin  *report.Origin
	removed map[string]*report.Origin
}

// Origin says who wrote a value. It is nil for one that is as the user wrote it.
func (n *Node) Origin() *report.Origin {
	if n == nil || n.history == nil {
		return nil
	}
	return n.history.origin
}

// OriginOf is the Origin of a map's field, or says who removed it.
func (n *Node) OriginOf(name string) *report.Origin {
	if field := n.Get(name); field != nil || n == nil || n.history == nil {
		return field.Origin()
	}
	return n.history.removed[name]
}

// Attribute returns after, with each value that differs from before's remembered as the writer's.
// All else is before's own, with its places. The change is nil if there is none.
func Attribute(before, after *Node, writer *report.Writer) (*Node, *Change) {
	change := Compare(before, after)
	if change == nil {
		return before, nil
	}
	return change.attribute("", writer), change
}

// attribute also puts the nodes that it makes into the change. An item goes by the name of its list.
func (c *Change) attribute(name string, writer *report.Writer) *Node {
	switch {
	case c.After == nil:
	case c.Before == nil:
		c.After = stamp(c.After, name, report.OriginAdded, writer)
	case c.Inside == nil && c.earlier != nil:
		// Items that have only changed places are still their author's.
		paired := &Change{Before: c.Before, After: c.After, earlier: c.earlier}
		paired.comparePairs()
		c.After = paired.attributeItems(name, writer)
	case c.Inside == nil:
		c.After = stamp(c.After, name, report.OriginChanged, writer)
	case c.After.kind == List:
		c.After = c.attributeItems(name, writer)
	default:
		c.After = c.attributeFields(writer)
	}
	return c.After
}

func (c *Change) attributeFields(writer *report.Writer) *Node {
	changed := &Node{kind: Map, place: c.Before.place, style: c.Before.style}
	values := make(map[string]*Node, len(c.Inside))
	for _, inner := range c.Inside {
		name := inner.Key.(string)
		values[name] = inner.attribute(name, writer)
		if inner.After == nil {
			changed.rememberRemoval(name, inner.Before, writer)
		}
	}
	for _, field := range c.Before.fields {
		if value, isChanged := values[field.Name]; isChanged {
			field.Value = value
		}
		if field.Value != nil {
			changed.set(field)
		}
	}
	for _, inner := range c.Inside {
		if inner.Before == nil {
			changed.set(Field{Name: inner.Key.(string), Value: inner.After})
		}
	}
	return changed
}

func (n *Node) rememberRemoval(name string, value *Node, writer *report.Writer) {
	removed := map[string]*report.Origin{}
	if n.history != nil {
		maps.Copy(removed, n.history.removed)
	}
	removed[name] = &report.Origin{Action: report.OriginRemoved, Field: name, Value: value.scalarText(), By: writer, At: writer.At.Or(value.FieldRange())}
	// A map that is dropped for being empty is gone because of whoever emptied it.
	if value.Len() == 0 && value.history != nil && len(value.history.removed) > 0 {
		removed[name] = value.history.removed[slices.Min(slices.Collect(maps.Keys(value.history.removed)))]
	}
	n.history = &history{origin: n.Origin(), removed: removed}
}

func (c *Change) attributeItems(name string, writer *report.Writer) *Node {
	items := make([]*Node, len(c.After.items))
	for i, earlier := range c.earlier {
		if earlier >= 0 {
			items[i] = c.Before.items[earlier]
		}
	}
	var firstOrigin *report.Origin
	for _, inner := range c.Inside {
		item := inner.attribute(name, writer)
		if inner.Before == nil {
			item.nameOrigin()
		}
		if item != nil {
			items[inner.Key.(int)] = item
		}
		if inner.Inside == nil && firstOrigin == nil {
			firstOrigin = &report.Origin{Action: report.OriginChanged, Field: name, By: writer, At: placeOfChange(item, writer)}
		}
	}
	list := c.Before.Derive(items)
	// A list that has gained or lost an item is itself changed.
	if firstOrigin != nil {
		list.history = &history{origin: firstOrigin}
	}
	return list
}

// stamp copies a value, with all that is in it marked as the writer's.
func stamp(n *Node, name string, action report.OriginAction, writer *report.Writer) *Node {
	stamped := &Node{kind: n.kind, style: n.style, place: n.place}
	stamped.history = &history{origin: &report.Origin{Action: action, Field: name, Value: n.scalarText(), By: writer, At: placeOfChange(n, writer)}}
	if n.kind != List && n.kind != Map {
		stamped.value = n.value
	}
	for _, item := range n.items {
		item = stamp(item, name, action, writer)
		item.nameOrigin()
		stamped.items = append(stamped.items, item)
	}
	for _, field := range n.fields {
		field.Value = stamp(field.Value, field.Name, action, writer)
		stamped.set(field)
	}
	return stamped
}

// nameOrigin is for an item that has just been stamped.
func (n *Node) nameOrigin() { n.history.origin.Item = report.Shorten(n.Get("name").Str()) }

// placeOfChange is the line of a patch that has the value, or else the writer's own place.
func placeOfChange(n *Node, writer *report.Writer) report.Range {
	at := n.FieldRange()
	if at.Source == report.SourcePolicy {
		return at
	}
	return writer.At.Or(at)
}

func (n *Node) scalarText() string {
	if n.Kind() == List || n.Kind() == Map {
		return ""
	}
	return report.Shorten(fmt.Sprint(cmp.Or[any](n.value, "null")))
}
