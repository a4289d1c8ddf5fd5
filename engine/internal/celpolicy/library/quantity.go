package library

import (
	"errors"
	"fmt"
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"whymatch/engine/internal/base/quantity"
)

var amount = opaqueSort(cel.ObjectType("kubernetes.Quantity"), func(a, b quantity.Quantity) bool { return a.Cmp(b) == 0 })

// calculated is the result of add or sub. Kubernetes gives it a Go type of its own, so it can stand
// on the left of == and not on the right. Kubernetes: quantityAdd in pkg/cel/library/quantity.go.
type calculated struct{ ref.Val }

func quantities() Library {
	sum := sort[quantity.Quantity]{amount.Type, func(q quantity.Quantity) ref.Val { return calculated{amount.wrap(q)} }}
	library := Library{
		function("sign", amount, integer, func(q quantity.Quantity) (int64, error) { return int64(q.Sign()), nil }),
		method("asApproximateFloat", amount, double, quantity.Quantity.Float64),
		method("isInteger", amount, truth, func(q quantity.Quantity) bool { _, whole := q.Int64(); return whole }),
		member("asInteger", cel.IntType, asInteger, amount.Type),
		method2("add", amount, amount, sum, add),
		method2("sub", amount, amount, sum, func(a, b quantity.Quantity) (quantity.Quantity, error) { return withinLimit(a.Sub(b)) }),
		method2("add", amount, integer, sum, func(a quantity.Quantity, n int64) (quantity.Quantity, error) { return add(a, quantity.FromInt(n)) }),
		method2("sub", amount, integer, sum, func(a quantity.Quantity, n int64) (quantity.Quantity, error) { return add(a, quantity.FromInt(-n)) }),
	}
	return slices.Concat(library, parser("quantity", "isQuantity", amount, parseQuantity), ordered(amount, quantity.Quantity.Cmp))
}

func add(a, b quantity.Quantity) (quantity.Quantity, error) { return withinLimit(a.Add(b)) }

func parseQuantity(written string) (quantity.Quantity, error) {
	q, err := withinLimit(quantity.Parse(written))
	if err != nil {
		return q, fmt.Errorf("%q is not a quantity", written)
	}
	return q, nil
}

func withinLimit(q quantity.Quantity, err error) (quantity.Quantity, error) {
	if errors.Is(err, quantity.ErrTooLarge) {
		Exceed(err.Error())
	}
	return q, err
}

func asInteger(args ...ref.Val) ref.Val {
	if n, whole := amount.of(args[0]).Int64(); whole {
		return types.Int(n)
	}
	return types.NewErr("the quantity is not written as an integer that fits 64 bits")
}
