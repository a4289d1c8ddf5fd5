package library

import (
	"errors"
	"reflect"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"google.golang.org/protobuf/types/known/structpb"

	"whymatch/engine/internal/base/yamlnode"
)

// Struct is an Object{…} or a JSONPatch{…}: a map that remembers the name in front of its brace.
type Struct struct {
	traits.Mapper
	Name   string
	Fields map[string]ref.Val
}

// NewStruct is what a literal evaluates to.
func NewStruct(name string, fields map[string]ref.Val) *Struct {
	return &Struct{types.DefaultTypeAdapter.NativeToValue(fields).(traits.Mapper), name, fields}
}

// Type implements ref.Val.
func (s *Struct) Type() ref.Type { return cel.ObjectType(s.Name) }

// Value implements ref.Val.
func (s *Struct) Value() any { return s }

// ErrNestedStruct is the error of JSON for a value that has a Struct in it.
var ErrNestedStruct = errors.New("an Object cannot be converted inside a list or a map")

// ConvertToNative implements ref.Val.
func (*Struct) ConvertToNative(reflect.Type) (any, error) { return nil, ErrNestedStruct }

// DeepestValue is the most levels that a value may have when it leaves CEL.
const DeepestValue = 200

// Unwieldy says, as a clause, which limit of whymatch keeps a value from leaving CEL. It is "" if none does.
func Unwieldy(value ref.Val) string {
	left := largestValue
	switch {
	case fits(value, DeepestValue, &left):
		return ""
	case left < 0:
		return "its value is too large"
	}
	return "its value has more than 200 levels"
}

func fits(value ref.Val, levels int, left *int) bool {
	if optional, isOptional := value.(*types.Optional); isOptional && optional.HasValue() {
		return levels > 0 && fits(optional.GetValue(), levels-1, left)
	}
	*left -= 1 + length(value)/charactersPerUnit
	iterable, isIterable := value.(traits.Iterable)
	if !isIterable || levels == 0 {
		return *left >= 0 && !isIterable
	}
	for it := iterable.Iterator(); it.HasNext() == types.True; {
		part := it.Next()
		if fields, isMap := value.(traits.Mapper); isMap {
			*left -= length(part) / charactersPerUnit
			part = fields.Get(part)
		}
		if !fits(part, levels-1, left) {
			return false
		}
	}
	return *left >= 0
}

// JSON converts a value as cel-go does, to what yamlnode.From takes. Ask Unwieldy first.
func JSON(value ref.Val) (any, error) {
	converted, err := value.ConvertToNative(reflect.TypeFor[*structpb.Value]())
	if err != nil {
		return nil, err
	}
	return yamlnode.WholeNumbers(converted.(*structpb.Value).AsInterface()), nil
}
