package jmespath

import (
	"errors"

	"whymatch/engine/internal/kube"
	"whymatch/engine/internal/quantity"
)

const (
	// FullBudget is what one rule may spend on one request. A unit is about one value visited.
	FullBudget = 1_000_000
	// MaxDepth bounds every recursion, since overflowing the WebAssembly stack cannot be recovered from.
	MaxDepth = 200

	bytesPerUnit = 32
)

// The errors of the kind Limit.
var (
	ErrCost  error = &Error{Limit, "it takes more work than one rule is allowed"}
	ErrDepth error = &Error{Limit, "it nests more than 200 levels deep"}
)

// Budget counts work, so that an expression that runs away is stopped.
type Budget struct {
	Limit, Spent int
	depth        int
}

// NewBudget returns a full budget.
func NewBudget() *Budget { return &Budget{Limit: FullBudget} }

// Spend takes units from the budget.
func (b *Budget) Spend(units int) error {
	if units > b.Limit-b.Spent {
		b.Spent = b.Limit
		return ErrCost
	}
	b.Spent += units
	return nil
}

// Enter counts levels of a recursion that goes on around expressions. Unless it fails, Leave must follow.
func (b *Budget) Enter(levels int) error {
	if b.depth+levels > MaxDepth {
		return ErrDepth
	}
	b.depth += levels
	return nil
}

// Leave undoes Enter.
func (b *Budget) Leave(levels int) { b.depth -= levels }

// SpendBytes pays for reading or writing text.
func (b *Budget) SpendBytes(bytes int) error { return b.Spend(1 + bytes/bytesPerUnit) }

// SpendOn pays for visiting all of a value. A part that it holds twice is paid for twice.
func (b *Budget) SpendOn(value any) error { return b.spendOn(value, 0) }

func (b *Budget) spendOn(value any, depth int) error {
	// A document at the limit is wrapped in a few more levels: the request, a multi-select.
	if depth > MaxDepth+10 {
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
	cost := 1 + len(pattern)/bytesPerUnit
	if kube.HasWildcard(pattern) {
		cost = len(pattern) + len(pattern)*len(text)/bytesPerUnit
	}
	if !kube.Affordable(pattern, text) {
		return false, ErrCost
	}
	if err := b.Spend(cost); err != nil {
		return false, err
	}
	return kube.Wildcard(pattern, text), nil
}

func asLimit(err error) error { return &Error{Limit, err.Error()} }
