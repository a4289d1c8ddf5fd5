// Package library holds the CEL functions that Kubernetes and Kyverno add to the language. They are
// written here because the originals bring in more code than a page can download.
package library

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
)

// Library is a set of declarations with their implementations.
type Library = []cel.EnvOption

// sort ties a CEL type to the Go type that stands for it in a function's body.
type sort[T any] struct {
	*cel.Type
	wrap func(T) ref.Val
}

func (s sort[T]) result(value T, err error) ref.Val {
	if err != nil {
		return types.WrapErr(err)
	}
	return s.wrap(value)
}

// of unwraps an argument. CEL has checked its type by the time a body runs.
func (sort[T]) of(value ref.Val) T {
	native, _ := value.Value().(T)
	return native
}

var (
	text     = sort[string]{cel.StringType, func(s string) ref.Val { return types.String(s) }}
	octets   = sort[[]byte]{cel.BytesType, func(b []byte) ref.Val { return types.Bytes(b) }}
	truth    = sort[bool]{cel.BoolType, func(b bool) ref.Val { return types.Bool(b) }}
	integer  = sort[int64]{cel.IntType, func(n int64) ref.Val { return types.Int(n) }}
	double   = sort[float64]{cel.DoubleType, func(n float64) ref.Val { return types.Double(n) }}
	anything = sort[any]{cel.DynType, types.DefaultTypeAdapter.NativeToValue}
	texts    = cel.ListType(cel.StringType)
)

// function declares name(a).
func function[A, R any](name string, a sort[A], r sort[R], body func(A) (R, error)) cel.EnvOption {
	return global(name, r.Type, func(args ...ref.Val) ref.Val { return r.result(body(a.of(args[0]))) }, a.Type)
}

// function2 declares name(a, b).
func function2[A, B, R any](name string, a sort[A], b sort[B], r sort[R], body func(A, B) (R, error)) cel.EnvOption {
	return global(name, r.Type, func(args ...ref.Val) ref.Val { return r.result(body(a.of(args[0]), b.of(args[1]))) }, a.Type, b.Type)
}

// method declares a.name(), which cannot fail.
func method[A, R any](name string, a sort[A], r sort[R], body func(A) R) cel.EnvOption {
	return member(name, r.Type, func(args ...ref.Val) ref.Val { return r.wrap(body(a.of(args[0]))) }, a.Type)
}

// method2 declares a.name(b).
func method2[A, B, R any](name string, a sort[A], b sort[B], r sort[R], body func(A, B) (R, error)) cel.EnvOption {
	return member(name, r.Type, func(args ...ref.Val) ref.Val { return r.result(body(a.of(args[0]), b.of(args[1]))) }, a.Type, b.Type)
}

// parser declares name(string), and testName(string) to say whether that would succeed.
func parser[T any](name, testName string, s sort[T], parse func(string) (T, error)) Library {
	return Library{
		function(name, text, s, parse),
		function(testName, text, truth, func(written string) (bool, error) {
			_, err := parse(written)
			return err == nil, nil
		}),
	}
}

// ordered declares the three comparisons that quantities and versions share.
func ordered[T any](s sort[T], compare func(a, b T) int) Library {
	return Library{
		method2("isGreaterThan", s, s, truth, func(a, b T) (bool, error) { return compare(a, b) > 0, nil }),
		method2("isLessThan", s, s, truth, func(a, b T) (bool, error) { return compare(a, b) < 0, nil }),
		method2("compareTo", s, s, integer, func(a, b T) (int64, error) { return int64(compare(a, b)), nil }),
	}
}

type binding = func(args ...ref.Val) ref.Val

func global(name string, result *cel.Type, body binding, params ...*cel.Type) cel.EnvOption {
	return cel.Function(name, cel.Overload(overloadID(name, params), params, result, cel.FunctionBinding(body)))
}

// member declares a function whose first parameter is written before the dot.
func member(name string, result *cel.Type, body binding, params ...*cel.Type) cel.EnvOption {
	return cel.Function(name, cel.MemberOverload(overloadID("."+name, params), params, result, cel.FunctionBinding(body)))
}

func overloadID(name string, params []*cel.Type) string {
	names := collect.Map(params, (*cel.Type).String)
	return name + "(" + strings.Join(names, ",") + ")"
}

// opaque is a value of a type that only its library's functions can look into.
type opaque[T any] struct {
	celType *cel.Type
	value   T
	equal   func(a, b T) bool
}

func opaqueSort[T any](celType *cel.Type, equal func(a, b T) bool) sort[T] {
	return sort[T]{celType, func(value T) ref.Val { return opaque[T]{celType, value, equal} }}
}

func same[T comparable](a, b T) bool { return a == b }

func (o opaque[T]) Type() ref.Type { return o.celType }
func (o opaque[T]) Value() any     { return o.value }

func (o opaque[T]) Equal(other ref.Val) ref.Val {
	if peer, ok := other.(opaque[T]); ok {
		return types.Bool(o.equal(o.value, peer.value))
	}
	return types.MaybeNoSuchOverloadErr(other)
}

func (o opaque[T]) ConvertToType(to ref.Type) ref.Val { return convertToType(o, to) }

func (o opaque[T]) ConvertToNative(to reflect.Type) (any, error) {
	if written, ok := any(o.value).(fmt.Stringer); ok && reflect.TypeFor[string]().AssignableTo(to) {
		return written.String(), nil
	}
	return nil, fmt.Errorf("a %s cannot be converted", o.celType)
}

// convertToType is the conversion of a value that only type() can convert.
func convertToType(value ref.Val, to ref.Type) ref.Val {
	if own, ok := value.Type().(ref.Val); ok && to == types.TypeType {
		return own
	}
	return types.NewErr("a %s cannot be converted to %s", value.Type().TypeName(), to.TypeName())
}

// Kubernetes returns the libraries that the API server and Kyverno both have.
func Kubernetes() Library {
	return slices.Concat(quantities(), urls(), addresses(), networks(), versions(), searches(), lists(), formats())
}
