package apiserver

import (
	"slices"

	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/yamlnode"
)

// Defaults inside the items of a default multiply, so a short schema can describe a huge object.
const mostDefaultValues = 100_000

// decodeCustom gives an object of a custom kind the defaults of its schema, which can be nil. It
// reports whether those are all that a cluster would give.
// Kubernetes: pkg/apiserver/schema/defaulting in k8s.io/apiextensions-apiserver.
func decodeCustom(object, schema *yamlnode.Node) (decoded *yamlnode.Node, isComplete bool) {
	filler := &schemaFiller{room: mostDefaultValues, defaulted: map[*yamlnode.Node][]yamlnode.Field{}}
	decoded = edited(filler.apply(object, schema), func(d draft) {
		if d.has("metadata") {
			d.set("metadata", decode(d.get("metadata"), kubetype.Metadata()))
		}
	})
	return decoded, schema != nil && filler.room > 0
}

type schemaFiller struct {
	// room is how many more values may be filled in.
	room int
	// defaulted holds each schema's properties that have a default, since a list's items share a schema.
	defaulted map[*yamlnode.Node][]yamlnode.Field
}

func (f *schemaFiller) withDefaults(schema *yamlnode.Node) []yamlnode.Field {
	if f.room <= 0 {
		return nil
	}
	properties, isKnown := f.defaulted[schema]
	if !isKnown {
		properties = slices.DeleteFunc(slices.Clone(schema.Get("properties").Fields()), func(p yamlnode.Field) bool { return !p.Value.Has("default") })
		f.defaulted[schema] = properties
	}
	return properties
}

func (f *schemaFiller) apply(n, schema *yamlnode.Node) *yamlnode.Node {
	if schema.Kind() != yamlnode.Map {
		return n
	}
	if n.Kind() == yamlnode.List {
		return mapItems(n, func(item *yamlnode.Node) *yamlnode.Node {
			if filled := f.fillNull(item, schema.Get("items")); filled != nil {
				return filled
			}
			return item
		})
	}
	if n.Kind() != yamlnode.Map {
		return n
	}
	var absent []any
	for _, property := range f.withDefaults(schema) {
		if n.Get(property.Name) == nil {
			absent = append(absent, property.Name, f.fillNull(nil, property.Value))
		}
	}
	n = mapFields(n, func(name string, value *yamlnode.Node) *yamlnode.Node {
		if property := schema.Get("properties", name); property != nil {
			return f.fillNull(value, property)
		}
		return f.fillNull(value, schema.Get("additionalProperties"))
	})
	return edited(n, func(d draft) { d.fill(absent...) })
}

// fillNull is apply for a value that may be absent or null. It returns nil for one that is to be left out.
func (f *schemaFiller) fillNull(n, schema *yamlnode.Node) *yamlnode.Node {
	switch {
	case !n.IsNull() || schema.Kind() != yamlnode.Map:
		return f.apply(n, schema)
	case n != nil && schema.Get("nullable").BoolOr(false):
		return n
	case !schema.Has("default") || f.room <= 0:
		return nil
	}
	schema.Get("default").Walk(func(*yamlnode.Node) { f.room-- })
	return f.apply(schema.Get("default"), schema)
}
