package library

import (
	"fmt"
	"reflect"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
)

// Record is a value of a declared type whose fields are worked out when they are read.
type Record struct {
	Of *cel.Type
	// Field returns a field's value, and whether has() would find it.
	Field func(name string) (ref.Val, bool)
	// Content is what the record is compared by and shown as.
	Content any
}

// Get implements traits.Indexer.
func (r Record) Get(name ref.Val) ref.Val {
	value, _ := r.Field(text.of(name))
	return value
}

// IsSet implements traits.FieldTester.
func (r Record) IsSet(name ref.Val) ref.Val {
	_, set := r.Field(text.of(name))
	return types.Bool(set)
}

// Type implements ref.Val.
func (r Record) Type() ref.Type { return r.Of }

// Value implements ref.Val.
func (r Record) Value() any { return r.Content }

// Equal implements ref.Val.
func (r Record) Equal(other ref.Val) ref.Val {
	return types.Bool(r.Type() == other.Type() && reflect.DeepEqual(r.Content, other.Value()))
}

// ConvertToType implements ref.Val.
func (r Record) ConvertToType(to ref.Type) ref.Val { return convertToType(r, to) }

// ConvertToNative implements ref.Val.
func (r Record) ConvertToNative(reflect.Type) (any, error) {
	return nil, fmt.Errorf("a %s cannot be converted", r.Of)
}
