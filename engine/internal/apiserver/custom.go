package apiserver

import (
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/yamlnode"
)

// Defaults inside the items of a default multiply, so a short schema can describe a huge object.
const mostDefaultValues = 100_000

// decodeCustom gives an object of a custom kind the defaults of its schema, which can be nil. It
// reports whether those are all that a cluster would give.
// Kubernetes: pkg/apiserver/schema/defaulting in k8s.io/apiextensions-apiserver.
func decodeCustom(object, schema *yamlnode.Node) (decoded *yamlnode.Node, isComplete bool) {
	room := schemaDefaults(mostDefaultValues)
	decoded = edited(room.apply(object, schema), func(d draft) {
		if d.has("metadata") {
			d.set("metadata", decode(d.get("metadata"), kubetype.Metadata()))
		}
	})
	return decoded, schema != nil && room > 0
}

// schemaDefaults counts how many more values may be filled in.
type schemaDefaults int

func (room *schemaDefaults) apply(n, schema *yamlnode.Node) *yamlnode.Node {
	if schema.Kind() != yamlnode.Map {
		return n
	}
	if n.Kind() == yamlnode.List {
		return mapItems(n, func(item *yamlnode.Node) *yamlnode.Node {
			if filled := room.fillNull(item, schema.Get("items")); filled != nil {
				return filled
			}
			return item
		})
	}
	if n.Kind() != yamlnode.Map {
		return n
	}
	var absent []any
	for _, property := range schema.Get("properties").Fields() {
		if n.Get(property.Name) == nil && property.Value.Has("default") {
			absent = append(absent, property.Name, room.fillNull(nil, property.Value))
		}
	}
	n = mapFields(n, func(name string, value *yamlnode.Node) *yamlnode.Node {
		if property := schema.Get("properties", name); property != nil {
			return room.fillNull(value, property)
		}
		return room.fillNull(value, schema.Get("additionalProperties"))
	})
	return edited(n, func(d draft) { d.fill(absent...) })
}

// fillNull is apply for a value that may be absent or null. It returns nil for one that is to be left out.
func (room *schemaDefaults) fillNull(n, schema *yamlnode.Node) *yamlnode.Node {
	switch {
	case !n.IsNull() || schema.Kind() != yamlnode.Map:
		return room.apply(n, schema)
	case n != nil && schema.Get("nullable").BoolOr(false):
		return n
	case !schema.Has("default") || *room <= 0:
		return nil
	}
	schema.Get("default").Walk(func(*yamlnode.Node) { *room-- })
	return room.apply(schema.Get("default"), schema)
}
