package jmespath

import (
	"errors"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/quantity"
)

// A unit of work is about one value visited.
const (
	// A rule may spend baseBudget on a request, and unitsPerByte more for each byte of its input. So
	// a large object gets what ordinary work on it takes, and a runaway on a small one ends soon.
	baseBudget    = 1_000_000
	unitsPerByte  = 16
	largestBudget = 20_000_000
	// largestValue keeps one value from taking all the memory that a large budget could pay for.
	largestValue = 2_000_000

	bytesPerUnit        = 32
	writtenBytesPerUnit = 8
	stepsPerUnit        = 8 // of a matcher

	// MaxDepth bounds every recursion, since overflowing the WebAssembly stack cannot be recovered from.
	MaxDepth = 200
	// wrappingLevels may stand around a document that is at MaxDepth: the request, a multi-select.
	wrappingLevels = 10
)

// The errors of the kind Limit.
var (
	ErrCost  error = &Error{Limit, "it takes more work than one rule may do on one request"}
	ErrDepth error = &Error{Limit, "it nests more than 200 levels deep"}
)

// Budget counts the work of one rule on one request, so that an expression that runs away is stopped.
type Budget struct {
	limit, spent int
	depth        int
	// inputs names those that AllowOnce has added.
	inputs map[string]bool
}

// NewBudget returns the budget for no input.
func NewBudget() *Budget { return &Budget{limit: baseBudget} }

// Allow adds to the budget for some bytes of input.
func (b *Budget) Allow(bytes int) { b.limit = min(b.limit+unitsPerByte*bytes, largestBudget) }

// AllowOnce is Allow for a named input. A loop that reads it again gets no more for that.
func (b *Budget) AllowOnce(input string, bytes int) {
	if b.inputs == nil {
		b.inputs = map[string]bool{}
	}
	if !b.inputs[input] {
		b.inputs[input] = true
		b.Allow(bytes)
	}
}

// Spend takes units from the budget.
func (b *Budget) Spend(units int) error {
	if units > b.limit-b.spent {
		b.spent = b.limit
		return ErrCost
	}
	b.spent += units
	return nil
}

// Enter counts one level of a recursion that goes on around expressions. Unless it fails, Leave must follow.
func (b *Budget) Enter() error {
	if b.depth == MaxDepth {
		return ErrDepth
	}
	b.depth++
	return nil
}

// Leave undoes Enter.
func (b *Budget) Leave() { b.depth-- }

// SpendBytes pays for reading text.
func (b *Budget) SpendBytes(bytes int) error { return b.Spend(1 + bytes/bytesPerUnit) }

// SpendWriting pays for making text, which takes memory too.
func (b *Budget) SpendWriting(bytes int) error { return b.Spend(1 + bytes/writtenBytesPerUnit) }

// SpendOn pays for visiting all of a value. A part that it holds twice is paid for twice.
func (b *Budget) SpendOn(value any) error {
	visit := Budget{limit: min(b.limit-b.spent, largestValue)}
	err := visit.spendOn(value, 0)
	b.spent += visit.spent
	return err
}

func (b *Budget) spendOn(value any, depth int) error {
	if depth > MaxDepth+wrappingLevels {
		return ErrDepth
	}
	switch value := value.(type) {
	case string:
		return b.SpendBytes(len(value))
	case []any:
		return spendOnItems(b, value, depth)
	case []map[string]any:
		return spendOnItems(b, value, depth)
	case map[string]any:
		for key, field := range value {
			if err := b.Spend(len(key) / bytesPerUnit); err != nil {
				return err
			}
			if err := b.spendOn(field, depth+1); err != nil {
				return err
			}
		}
	}
	return b.Spend(1)
}

func spendOnItems[T any](b *Budget, items []T, depth int) error {
	for _, item := range items {
		if err := b.spendOn(item, depth+1); err != nil {
			return err
		}
	}
	return b.Spend(1)
}

// Quantity reads text as a quantity, if it is one. The error is a limit.
func (b *Budget) Quantity(text string) (q quantity.Quantity, ok bool, err error) {
	q, err = quantity.Parse(text)
	if errors.Is(err, quantity.ErrSyntax) {
		return q, false, nil
	}
	if err != nil {
		return q, false, asLimit(err)
	}
	return q, true, b.Spend(10 + len(text))
}

// Wildcard matches text against a pattern with `*` and `?`. The error is a limit.
func (b *Budget) Wildcard(pattern, text string) (bool, error) {
	if err := b.Spend(1); err != nil {
		return false, err
	}
	var m kube.Matcher
	matches := m.Match(pattern, text)
	return matches, b.Spend(m.Steps / stepsPerUnit)
}

func asLimit(err error) error { return &Error{Limit, err.Error()} }
