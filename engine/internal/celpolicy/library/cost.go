package library

import (
	"strings"

	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"
)

const (
	// CostLimit is what Kubernetes lets one expression spend.
	CostLimit = 1_000_000
	// WorkLimit is what whymatch does for one list of conditions on one request.
	WorkLimit = 5_000_000
	// largestValue is the weight past which a value is not even counted.
	largestValue = 1_000_000

	charactersPerUnit = 10
	patternPerUnit    = 4
	longestText       = largestValue * charactersPerUnit
)

// Exceed stops the running evaluation at a limit of whymatch: no operator can carry on past it.
func Exceed(reason string) { panic(OwnLimit(reason)) }

// OwnLimit is the error for a limit of whymatch. Its cause tells it from Kubernetes' cost limit.
func OwnLimit(reason string) interpreter.EvalCancelledError {
	return interpreter.EvalCancelledError{Cause: interpreter.ContextCancelled, Message: reason}
}

// workOf says how much a function's work grows with its arguments, or is nil if it does not.
func workOf(function string) func(args []ref.Val) int {
	switch function {
	case operators.LogicalAnd, operators.LogicalOr, operators.LogicalNot, operators.Conditional, operators.NotStrictlyFalse,
		operators.Index, operators.OptIndex, operators.OptSelect, operators.Subtract, operators.Multiply, operators.Divide,
		operators.Modulo, operators.Negate, LenientOrValue, "or", "orValue", "value", "hasValue", "optional.of",
		"optional.ofNonZeroValue", "type", "dyn", "first", "last", "cel.@mapInsert":
		return nil
	case "size", "startsWith", "endsWith":
		return func(args []ref.Val) int { return length(args[len(args)-1]) / charactersPerUnit }
	case operators.Add:
		return func(args []ref.Val) int { return (length(args[0]) + size(args[1])) / charactersPerUnit }
	case operators.Equals, operators.NotEquals:
		return comparisonPrice
	case operators.In:
		return membershipPrice
	case "matches", "find", "findAll", "regex.extract", "regex.extractAll", "regex.replace", "indexOf", "lastIndexOf":
		return searchPrice
	case "replace":
		return replacementPrice
	case "join":
		return func(args []ref.Val) int {
			return readingPrice(args) + size(args[0])*length(args[len(args)-1])/charactersPerUnit
		}
	case "sets.contains", "sets.intersects", "sets.equivalent", "distinct":
		return func(args []ref.Val) int { return wholeWeight(args[0]) * wholeWeight(args[len(args)-1]) }
	case "unmarshal", "parse", "gzip.decompress", "random", "random.random":
		return func(args []ref.Val) int { return length(args[len(args)-1]) }
	case "split":
		return func(args []ref.Val) int {
			return readingPrice(args) + strings.Count(text.of(args[0]), text.of(args[1]))
		}
	case "Get", "get", "List", "list":
		return lookupPrice
	case "lists.range":
		return func(args []ref.Val) int { return int(min(integer.of(args[0]), largestValue+1)) }
	}
	return readingPrice
}

func readingPrice(args []ref.Val) (price int) {
	for _, arg := range args {
		price += wholeWeight(arg)
	}
	return price
}

// A comparison ends when the smaller side does.
func comparisonPrice(args []ref.Val) int {
	if _, isCollection := args[0].(traits.Iterable); !isCollection {
		return weight(args[1], weight(args[0], largestValue))
	}
	return wholeWeight(args[1])
}

func membershipPrice(args []ref.Val) int {
	if _, isMap := args[1].(traits.Mapper); isMap {
		return 1
	}
	return wholeWeight(args[1])
}

func searchPrice(args []ref.Val) int {
	return wholeWeight(args[0]) * (1 + (length(args[1])+length(args[len(args)-1]))/2/patternPerUnit)
}

func replacementPrice(args []ref.Val) int {
	count := strings.Count(text.of(args[0]), text.of(args[1]))
	if most := countAt(args, 3); most >= 0 {
		count = min(count, most)
	}
	return (length(args[0]) + count*length(args[2])) / charactersPerUnit
}

// length is that of a string or of bytes, and 0 for any other value.
func length(value ref.Val) int {
	switch v := value.(type) {
	case types.String:
		return len(v)
	case types.Bytes:
		return len(v)
	}
	return 0
}

func size(value ref.Val) int {
	if list, ok := value.(traits.Lister); ok {
		return int(integer.of(list.Size()))
	}
	return length(value)
}

// wholeWeight is more than can be paid for a value that is too large to count.
func wholeWeight(value ref.Val) int {
	if counted := weight(value, largestValue); counted <= largestValue {
		return counted
	}
	return WorkLimit + 1
}

// weight counts the parts of a value, and stops counting past most. Lists share their parts, so a
// few steps can make one that has billions.
func weight(value ref.Val, most int) int {
	if optional, ok := value.(*types.Optional); ok && optional.HasValue() {
		return weight(optional.GetValue(), most)
	}
	iterable, ok := value.(traits.Iterable)
	if !ok {
		return min(1+length(value)/charactersPerUnit, most+1)
	}
	if count(value) > most {
		return most + 1
	}
	total := 1
	for it := iterable.Iterator(); total <= most && it.HasNext() == types.True; {
		part := it.Next()
		if fields, isMap := value.(traits.Mapper); isMap {
			part = fields.Get(part)
		}
		total += weight(part, most-total)
	}
	return total
}
