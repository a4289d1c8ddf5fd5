package library

import (
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// Items returns the items of a list or the keys of a map, and nothing for any other value.
func Items(value ref.Val) []ref.Val {
	var items []ref.Val
	if iterable, ok := value.(traits.Iterable); ok {
		for it := iterable.Iterator(); it.HasNext() == types.True; {
			items = append(items, it.Next())
		}
	}
	return items
}

// The order of the overloads matters: a list of unknown type goes to the first that fits its first
// item, so the sum of an empty one is the integer 0.
func lists() Library {
	item := cel.TypeParamType("A")
	library := Library{
		member("indexOf", cel.IntType, indexOf, cel.ListType(item), item),
		member("lastIndexOf", cel.IntType, lastIndexOf, cel.ListType(item), item),
	}
	for _, zero := range []ref.Val{types.IntZero, types.Uint(0), types.Double(0), types.Duration{}} {
		t, _ := zero.Type().(*cel.Type)
		library = append(library, member("sum", t, sumFrom(zero), cel.ListType(t)))
	}
	for _, t := range []*cel.Type{
		cel.IntType, cel.UintType, cel.DoubleType, cel.BoolType, cel.DurationType, cel.TimestampType, cel.StringType, cel.BytesType,
	} {
		library = append(library,
			member("isSorted", cel.BoolType, isSorted, cel.ListType(t)),
			member("min", t, extreme(types.IntOne), cel.ListType(t)),
			member("max", t, extreme(types.IntNegOne), cel.ListType(t)))
	}
	return library
}

func indexOf(args ...ref.Val) ref.Val {
	return types.Int(slices.IndexFunc(Items(args[0]), func(item ref.Val) bool { return item.Equal(args[1]) == types.True }))
}

func lastIndexOf(args ...ref.Val) ref.Val {
	for i, item := range slices.Backward(Items(args[0])) {
		if item.Equal(args[1]) == types.True {
			return types.Int(i)
		}
	}
	return types.IntNegOne
}

func sumFrom(zero ref.Val) binding {
	return func(args ...ref.Val) ref.Val {
		total := zero
		for _, item := range Items(args[0]) {
			if adder, ok := total.(traits.Adder); ok {
				total = adder.Add(item)
			}
		}
		return total
	}
}

// As in Kubernetes, two items of types that have no order between them count as equal here.
func isSorted(args ...ref.Val) ref.Val {
	var previous traits.Comparer
	for _, item := range Items(args[0]) {
		current, ok := item.(traits.Comparer)
		if !ok {
			return types.NoSuchOverloadErr()
		}
		if previous != nil && previous.Compare(item) == types.IntOne {
			return types.False
		}
		previous = current
	}
	return types.True
}

// extreme keeps an item until it compares to a later one as beaten.
func extreme(beaten types.Int) binding {
	return func(args ...ref.Val) ref.Val {
		best := types.NewErr("the list is empty")
		for _, item := range Items(args[0]) {
			if _, ok := item.(traits.Comparer); !ok {
				return types.NoSuchOverloadErr()
			}
			if holder, ok := best.(traits.Comparer); !ok || holder.Compare(item) == beaten {
				best = item
			}
		}
		return best
	}
}
