package shape

import (
	"slices"

	"sigs.k8s.io/structured-merge-diff/v6/schema"

	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/yamlnode"
)

// custom reads a part of a CustomResourceDefinition's schema. Once a part keeps unknown fields, all below it do.
func (b *builder) custom(written *yamlnode.Node, keepsUnknown, isResource bool) schema.TypeRef {
	keepsUnknown = keepsUnknown || written.Get("x-kubernetes-preserve-unknown-fields").BoolOr(false)
	isResource = isResource || written.Get("x-kubernetes-embedded-resource").BoolOr(false)
	var atom schema.Atom
	switch written.Get("type").Str() {
	case "object":
		atom.Map = b.customMap(written, keepsUnknown, isResource)
	case "array":
		atom.List = b.customList(written, keepsUnknown)
	case "integer", "number":
		return scalar(schema.Numeric)
	case "boolean":
		return scalar(schema.Boolean)
	case "string":
		if format := written.Get("format").Str(); format != "" && format != "byte" {
			return scalar(schema.Untyped)
		}
		return scalar(schema.String)
	default:
		atom = schema.Atom{Scalar: new(schema.Untyped), List: b.customList(written, keepsUnknown), Map: b.customMap(written, keepsUnknown, isResource)}
	}
	return schema.TypeRef{Inlined: atom}
}

func (b *builder) customList(written *yamlnode.Node, keepsUnknown bool) *schema.List {
	item := untyped
	if written.Has("items") {
		item = b.custom(written.Get("items"), keepsUnknown, false)
	}
	return listOf(item, written.Get("x-kubernetes-list-type").Str(), written.Get("x-kubernetes-list-map-keys").Strings())
}

func (b *builder) customMap(written *yamlnode.Node, keepsUnknown, isResource bool) *schema.Map {
	body := &schema.Map{ElementRelationship: atomicIf(written.Get("x-kubernetes-map-type").Str() == "atomic")}
	if isResource { // the API server adds these to what it publishes
		body.Fields = []schema.StructField{
			{Name: "apiVersion", Type: scalar(schema.String)}, {Name: "kind", Type: scalar(schema.String)}, {Name: "metadata", Type: b.builtIn(kubetype.Metadata())},
		}
	}
	added := body.Fields
	for _, property := range written.Get("properties").Fields() {
		if !slices.ContainsFunc(added, func(field schema.StructField) bool { return field.Name == property.Name }) {
			body.Fields = append(body.Fields, schema.StructField{
				Name: property.Name, Type: b.custom(property.Value, keepsUnknown, false), Default: property.Value.Get("default").Value(),
			})
		}
	}
	switch others := written.Get("additionalProperties"); {
	case others.Kind() == yamlnode.Map:
		body.ElementType = b.custom(others, keepsUnknown, false)
	case others.BoolOr(keepsUnknown || body.Fields == nil):
		body.ElementType = deduced
	}
	return body
}
