package main

import (
	"context"
	"encoding/json"
	"slices"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/controller/openapi/builder"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
)

var builtInConverter = sync.OnceValue(func() managedfields.TypeConverter { return applyconfigurations.NewTypeConverter(scheme.Scheme) })

// customConverters are kept by their kind and schema, because they are slow to make.
var customConverters = map[string]managedfields.TypeConverter{}

// converters know how the lists and maps of each kind are merged.
type converters struct{ *cluster }

func (converters) Run(context.Context) {}

func (c *cluster) isCustom(kind schema.GroupVersionKind) bool { return !scheme.Scheme.Recognizes(kind) }

// GetTypeConverter returns nil for a schema that the API server would not publish.
func (c converters) GetTypeConverter(kind schema.GroupVersionKind) managedfields.TypeConverter {
	if _, isServed := c.findKind(kind); !isServed { // a Scale or an Eviction is published only with its parent's group
		return nil
	}
	if !c.isCustom(kind) {
		return builtInConverter()
	}
	version := apiextensionsv1.CustomResourceDefinitionVersion{Name: kind.Version, Served: true, Schema: c.schemaOf(kind)}
	definition := &apiextensionsv1.CustomResourceDefinition{Spec: apiextensionsv1.CustomResourceDefinitionSpec{
		Group:    kind.Group,
		Names:    apiextensionsv1.CustomResourceDefinitionNames{Kind: kind.Kind, ListKind: kind.Kind + "List", Plural: "any"},
		Versions: []apiextensionsv1.CustomResourceDefinitionVersion{version},
	}}
	key, _ := json.Marshal(definition) // it came from JSON
	converter, isKnown := customConverters[string(key)]
	if isKnown {
		return converter
	}
	if published, err := builder.BuildOpenAPIV3(definition, kind.Version, builder.Options{}); err == nil {
		converter, _ = managedfields.NewTypeConverter(published.Components.Schemas, false)
	}
	customConverters[string(key)] = converter
	return converter
}

// schemaOf lets a kind hold anything, unless the cluster text gives it a schema.
func (c *cluster) schemaOf(kind schema.GroupVersionKind) *apiextensionsv1.CustomResourceValidation {
	for _, definition := range slices.Backward(c.definitions) {
		for _, version := range definition.Versions {
			if definition.Group == kind.Group && definition.Names.Kind == kind.Kind && version.Name == kind.Version && version.Schema != nil {
				return version.Schema
			}
		}
	}
	return &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)}}
}
