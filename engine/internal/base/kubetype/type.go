// Package kubetype describes the fields of Kubernetes' built-in kinds: how each is written as
// JSON, and how it is merged.
package kubetype

import (
	"slices"

	"whymatch/engine/internal/base/kube"
)

// Shape is the sort of value that a type holds.
type Shape uint8

// The shapes. Unknown is that of a custom kind, and of a field that its struct lacks.
const (
	Unknown Shape = iota
	Struct
	List
	Map
	String
	Bool
	Int
	Float
	Bytes
	Quantity
	IntOrString
	Time
	Any
)

// Type describes a kind, or a value in one. No function here returns nil: a path that leaves the
// table leads to a Type whose Shape is Unknown. Types are shared, so do not change one.
type Type struct {
	Shape Shape
	// Name is a struct's, such as "v1/Container".
	Name string
	// IsPointer is true for a field whose zero value differs from its absence, and so is kept.
	IsPointer bool
	// IsAlwaysWritten is true for a field that is in the JSON even when it was not given.
	IsAlwaysWritten bool

	// PatchStrategy has "merge", "retainKeys" or "replace", and MergeKey names the field that
	// identifies a list's item. Strategic merge goes by these.
	PatchStrategy []string
	MergeKey      string

	// ListType is "atomic", "set" or "map", and ListKeys identify the items of the last.
	// Server-side apply goes by these, and by IsAtomic.
	ListType string
	ListKeys []string

	isGranular     bool
	isAtomic       bool
	writtenDefault any
	element        *Type
	body           *body
}

// Field is one field of a struct.
type Field struct {
	Name string
	*Type
}

var unknown = &Type{}

// Of returns the type of a kind.
func Of(kind kube.GVK) *Type {
	found := bodies()[kind.String()]
	if found == nil || found.self.Field("apiVersion") == unknown || found.self.Field("kind") == unknown {
		return unknown
	}
	return &found.self
}

// Metadata returns the type of `metadata`, which custom kinds have too.
func Metadata() *Type { return Of(kube.Pod).Field("metadata") }

// IsKnown reports whether the table describes the value.
func (t *Type) IsKnown() bool { return t != nil && t.Shape != Unknown }

// Fields lists a struct's fields in the order of their declaration.
func (t *Type) Fields() []Field {
	if t == nil || t.body == nil {
		return nil
	}
	return t.body.parsed().fields
}

// Field returns the type of a struct's field, or of any value of a map.
func (t *Type) Field(name string) *Type {
	switch {
	case t == nil:
		return unknown
	case t.Shape == Map:
		return t.element
	case t.Shape == Struct:
		if field := t.body.parsed().byName[name]; field != nil {
			return field
		}
	}
	return unknown
}

// Item returns the type of a list's items.
func (t *Type) Item() *Type {
	if t == nil || t.Shape != List {
		return unknown
	}
	return t.element
}

// DropsZero reports whether a field's "", 0, false, [] or {} is left out of the JSON.
func (t *Type) DropsZero() bool { return t.IsKnown() && !t.IsPointer && !t.IsAlwaysWritten }

// IsMerged reports whether strategic merge merges a list, where it would otherwise replace it.
func (t *Type) IsMerged() bool { return t != nil && slices.Contains(t.PatchStrategy, "merge") }

// IsAtomic reports whether server-side apply replaces a map or a struct as a whole.
func (t *Type) IsAtomic() bool {
	return t != nil && !t.isGranular && (t.isAtomic || t.body != nil && t.body.self.isAtomic)
}

// Default is what server-side apply takes for a list's key that an item leaves out, or nil.
func (t *Type) Default() any {
	if t.writtenDefault != nil || !t.IsAlwaysWritten || t.IsPointer {
		return t.writtenDefault
	}
	switch t.Shape {
	case String:
		return ""
	case Int:
		return 0
	default:
		return nil
	}
}
