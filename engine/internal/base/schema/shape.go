// Package schema knows the shapes of Kyverno's custom resources and of Kubernetes' own admission
// policy, and checks a document against its shape as the API server does on `kubectl apply`.
package schema

import (
	_ "embed"
	"encoding/json"
	"maps"
	"slices"
	"sync"
)

//go:generate go run ./generate

//go:embed table.json
var tableJSON []byte

// The types of a Shape. A shape with no type takes any value.
const (
	Object  = "object"
	Array   = "array"
	String  = "string"
	Integer = "integer"
	Boolean = "boolean"
)

// Shape says what may be written at one place. Shapes are shared: do not change one.
type Shape struct {
	Type    string
	Format  string // "int32" or "date-time"
	Enum    []string
	Default any

	Fields      map[string]*Shape
	Values      *Shape // the values of a map whose keys are free
	Open        bool   // other fields are kept, unchecked
	Required    []string
	ExactlyOne  []string
	NotTogether []string

	Items  *Shape
	Unique bool     // no two items are the same
	Keys   []string // the fields that tell items apart, if they are objects

	Minimum                        *int
	MinItems, MinLength, MaxLength int
}

// Kind is one served version of one of those kinds.
type Kind struct {
	APIVersion, Kind string
	Namespaced       bool
	Shape            *Shape
}

// Kinds lists every served version of every policy and exception kind.
var Kinds = sync.OnceValue(readTable)

func readTable() []Kind {
	var table struct {
		Kinds []struct {
			APIVersion, Kind string
			Namespaced       bool
			Shape            int
		}
		Shapes []struct {
			Shape
			Fields        map[string]int
			Items, Values int
		}
	}
	if err := json.Unmarshal(tableJSON, &table); err != nil {
		panic(err)
	}
	shapes := []*Shape{nil} // rows count from 1, and children come first
	for _, row := range table.Shapes {
		shape := row.Shape
		shape.Items = shapes[row.Items]
		shape.Values = shapes[row.Values]
		shape.Fields = make(map[string]*Shape, len(row.Fields))
		for name, child := range row.Fields {
			shape.Fields[name] = shapes[child]
		}
		shapes = append(shapes, &shape)
	}
	kinds := make([]Kind, len(table.Kinds))
	for i, row := range table.Kinds {
		kinds[i] = Kind{row.APIVersion, row.Kind, row.Namespaced, shapes[row.Shape]}
	}
	return kinds
}

// Of returns the shape of a whole document, or nil if a cluster does not serve that kind and version.
func Of(apiVersion, kind string) *Shape { return find(apiVersion, kind).Shape }

func find(apiVersion, kind string) Kind {
	for _, k := range Kinds() {
		if k.APIVersion == apiVersion && k.Kind == kind {
			return k
		}
	}
	return Kind{}
}

// At follows field names and steps through lists on the way, as in At("spec", "rules", "match").
// It returns nil where the schema says nothing.
func (s *Shape) At(path ...string) *Shape {
	for _, name := range path {
		s = s.Element().field(name)
	}
	return s
}

// Element returns the shape of a list's items. Any other shape is its own element.
func (s *Shape) Element() *Shape {
	if s != nil && s.Items != nil {
		return s.Items
	}
	return s
}

// FieldNames lists the fields of an object in alphabetical order.
func (s *Shape) FieldNames() []string {
	if s == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(s.Fields))
}

func (s *Shape) field(name string) *Shape {
	if s == nil {
		return nil
	}
	if field, found := s.Fields[name]; found {
		return field
	}
	return s.Values
}
