package library

import (
	"math"
	"unicode/utf8"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// Cost is what a part of an evaluation takes.
type Cost struct {
	// Work is whymatch's own measure. A unit is about one operation or ten characters.
	Work int
	// Least and Most enclose what Kubernetes charges.
	Least, Most int
}

// Plus adds two costs.
func (c Cost) Plus(other Cost) Cost {
	return Cost{c.Work + other.Work, c.Least + other.Least, c.Most + other.Most}
}

// Price says what a call will cost, from its arguments.
type Price func(args []ref.Val) Cost

// PriceOf returns nil for a function whose work does not grow with its arguments.
func PriceOf(function string) Price {
	work := workOf(function)
	if work == nil {
		return nil
	}
	return func(args []ref.Val) Cost {
		cost := Cost{Work: max(work(args), 0)}
		cost.Least, cost.Most = charge(function, args, cost.Work)
		return cost
	}
}

// charge encloses Kubernetes' price for a call. An operator with several overloads has no least
// price, since it costs 1 where the types were not known beforehand.
// cel-go: costCall in interpreter/runtimecost.go. Kubernetes: CallCost in pkg/cel/library/cost.go.
func charge(function string, args []ref.Val, work int) (least, most int) {
	first := args[0]
	last := args[len(args)-1]
	switch function {
	case "matches", "find", "findAll":
		pattern := math.Ceil(float64(characters(args[1])) * common.RegexStringLengthCostFactor)
		return exactly(traversal(1+characters(first)) * int(pattern))
	case "contains":
		return exactly(traversal(characters(first)) * traversal(characters(last)))
	case "lowerAscii", "upperAscii", "substring", "trim":
		return exactly(traversal(characters(first)))
	case "replace", "split":
		return exactly(traversal(2 * characters(first)))
	case "lists.range":
		if work > largestValue { // cel-go refuses the call
			return 0, 0
		}
		return work, work + common.ListCreateBaseCost
	case "sets.contains", "sets.intersects":
		return exactly(count(first) * count(last))
	case "sets.equivalent":
		return exactly(2 * count(first) * count(last))
	case "distinct", "sort", "@sortByAssociatedKeys":
		return 0, 3*count(last)*count(last) + common.ListCreateBaseCost
	case operators.Equals, operators.NotEquals:
		return 0, traversal(min(length(first)+count(first), length(last)+count(last)))
	case operators.In:
		return 0, min(work, count(last))
	case "indexOf", "lastIndexOf":
		return 0, weight(first, largestValue)
	case "join":
		return 0, 2 * work
	case "size", "unmarshal", "marshal", "parse", "gzip.compress", "gzip.decompress", "Get", "get", "List", "list":
		return 0, 0
	}
	return 0, work
}

func exactly(price int) (least, most int) { return price, price }

func traversal(characters int) int {
	return int(math.Ceil(float64(characters) * common.StringTraversalCostFactor))
}

func characters(value ref.Val) int {
	written, _ := value.(types.String)
	return utf8.RuneCountInString(string(written))
}

// count is the size of a list or a map, and 0 for any other value.
func count(value ref.Val) int {
	collection, isSized := value.(traits.Sizer)
	if _, isIterable := value.(traits.Iterable); !isSized || !isIterable {
		return 0
	}
	return int(min(integer.of(collection.Size()), WorkLimit))
}
