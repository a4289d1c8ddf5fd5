package jmespath

import (
	"errors"
	"fmt"
	"math"
	"time"

	"whymatch/engine/internal/base/quantity"
	"whymatch/engine/internal/base/show"
)

var (
	errDivisionByZero = errors.New("cannot divide by zero")
	errNotWhole       = errors.New("takes only whole numbers")
	errMixedOperands  = errors.New("mixed operands")
)

// ToInt converts as Go does on amd64, where NaN and whatever is out of range become the smallest
// integer. WebAssembly would give other values.
func ToInt(number float64) int64 {
	if !(number >= math.MinInt64 && number < math.MaxInt64) {
		return math.MinInt64
	}
	return int64(number)
}

func wholeNumber(number float64) (int64, bool) {
	return ToInt(number), float64(ToInt(number)) == number
}

func arithmetic(c call) (any, error) { return c.calculate(c.name, c.arguments[0], c.arguments[1]) }

// sum gives a single item back, whatever it is.
func sum(c call) (total any, err error) {
	terms, plain := c.arguments[0].([]any)
	if !plain {
		return nil, errItemsResult
	}
	if len(terms) == 0 {
		return nil, errors.New("needs at least one item")
	}
	total = terms[0]
	for i := 1; i < len(terms) && err == nil; i++ {
		total, err = c.calculate("add", total, terms[i])
	}
	return total, err
}

func round(c call) (any, error) {
	places, whole := wholeNumber(c.number(1))
	if !whole || places < 0 {
		return nil, errors.New("needs a whole number of places, from 0 up")
	}
	unit := math.Pow(10, float64(places))
	return math.Round(c.number(0)*unit) / unit, nil
}

// operand reads a number, a quantity or a duration. A string is a quantity first, so `10m` is a
// hundredth and `"2"` is no number. Kyverno: pkg/engine/jmespath/arithmetic.go.
func (c call) operand(value any) (operand any, kind string, err error) {
	switch value := value.(type) {
	case float64:
		return value, "number", nil
	case string:
		if q, ok, err := c.budget.Quantity(value); ok || err != nil {
			return q, "quantity", err
		}
		if d, err := time.ParseDuration(value); err == nil {
			return d, "duration", nil
		}
	}
	return nil, "", fmt.Errorf("takes numbers, quantities and durations, and is given %s", Describe(value))
}

func (c call) calculate(operation string, left, right any) (result any, err error) {
	a, leftKind, err := c.operand(left)
	if err != nil {
		return nil, err
	}
	b, rightKind, err := c.operand(right)
	if err != nil {
		return nil, err
	}
	if operation == "multiply" && leftKind == "number" {
		a, b = b, a
	}
	factor, byNumber := b.(float64)
	switch a := a.(type) {
	case float64:
		result, err = withNumber(operation, a, b)
	case time.Duration:
		result, err = withDuration(operation, a, b)
	case quantity.Quantity:
		if byNumber {
			result, err = scaleQuantity(operation, a, factor)
		} else {
			result, err = withQuantity(operation, a, b)
		}
	}
	switch {
	case errors.Is(err, errMixedOperands):
		return nil, fmt.Errorf("cannot combine the %s %s with the %s %s", leftKind, show.Quote(left), rightKind, show.Quote(right))
	case errors.Is(err, quantity.ErrTooLarge):
		return nil, asLimit(err)
	}
	return result, err
}

func withNumber(operation string, a float64, other any) (any, error) {
	b, ok := other.(float64)
	switch {
	case !ok:
		return nil, errMixedOperands
	case operation == "add":
		return a + b, nil
	case operation == "subtract":
		return a - b, nil
	case operation == "multiply":
		return a * b, nil
	case operation == "divide":
		return ratio(a, b)
	}
	rest, err := remainder(a, b)
	return float64(rest), err
}

func withDuration(operation string, a time.Duration, other any) (any, error) {
	factor, byNumber := other.(float64)
	b, byDuration := other.(time.Duration)
	switch {
	case byNumber && operation == "multiply":
		return secondsText(a.Seconds() * factor), nil
	case byNumber && operation == "divide":
		seconds, err := ratio(a.Seconds(), factor)
		return secondsText(seconds), err
	case !byDuration || operation == "multiply":
		return nil, errMixedOperands
	case operation == "add":
		return (a + b).String(), nil
	case operation == "subtract":
		return (a - b).String(), nil
	case operation == "divide":
		return ratio(a.Seconds(), b.Seconds())
	case b == 0:
		return nil, errDivisionByZero
	}
	return (a % b).String(), nil
}

func secondsText(seconds float64) string {
	return time.Duration(ToInt(seconds * float64(time.Second))).String()
}

func withQuantity(operation string, a quantity.Quantity, other any) (any, error) {
	b, ok := other.(quantity.Quantity)
	switch {
	case !ok || operation == "multiply":
		return nil, errMixedOperands
	case operation == "add":
		return quantityText(a.Add(b))
	case operation == "subtract":
		return quantityText(a.Sub(b))
	case operation == "divide":
		return ratio(a.Float64(), b.Float64())
	}
	rest, err := remainder(a.Float64(), b.Float64())
	return quantityText(a.WithInt(rest), err)
}

func scaleQuantity(operation string, a quantity.Quantity, factor float64) (any, error) {
	b, err := quantity.Parse(fmt.Sprint(factor))
	switch {
	case err != nil:
		return nil, errMixedOperands
	case operation == "multiply":
		return quantityText(a.Mul(b))
	case operation != "divide":
		return nil, errMixedOperands
	case factor == 0:
		return nil, errDivisionByZero
	}
	return quantityText(a.Quo(b))
}

func quantityText(q quantity.Quantity, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return q.String(), nil
}

func ratio(a, b float64) (float64, error) {
	if b == 0 {
		return 0, errDivisionByZero
	}
	return a / b, nil
}

func remainder(a, b float64) (int64, error) {
	dividend, wholeDividend := wholeNumber(a)
	divisor, wholeDivisor := wholeNumber(b)
	if !wholeDividend || !wholeDivisor {
		return 0, errNotWhole
	}
	if divisor == 0 {
		return 0, errDivisionByZero
	}
	return dividend % divisor, nil
}
