package condition

import (
	"slices"
	"strings"

	"whymatch/engine/internal/classic/jmespath"
)

// Operator is a way to compare a condition's key with its value.
type Operator struct {
	Name string
	// Negative is set for an operator that holds when its sides differ, such as NotEquals.
	Negative bool
	// Deprecated is set for one that Kyverno still runs but its documentation has replaced.
	Deprecated bool

	compare func(c *comparison) finding
}

// Kyverno: pkg/engine/variables/operator.
var operators = []Operator{
	{Name: "Equals", compare: (*comparison).equals},
	{Name: "NotEquals", compare: (*comparison).notEquals, Negative: true},
	{Name: "AnyIn", compare: membership{inside: true, some: true}.compare},
	{Name: "AllIn", compare: membership{inside: true}.compare},
	{Name: "AnyNotIn", compare: membership{some: true}.compare, Negative: true},
	{Name: "AllNotIn", compare: membership{}.compare, Negative: true},
	{Name: "GreaterThan", compare: greater.ofAnyType},
	{Name: "GreaterThanOrEquals", compare: atLeast.ofAnyType},
	{Name: "LessThan", compare: less.ofAnyType},
	{Name: "LessThanOrEquals", compare: atMost.ofAnyType},
	{Name: "DurationGreaterThan", compare: greater.ofDurations},
	{Name: "DurationGreaterThanOrEquals", compare: atLeast.ofDurations},
	{Name: "DurationLessThan", compare: less.ofDurations},
	{Name: "DurationLessThanOrEquals", compare: atMost.ofDurations},
	{Name: "Equal", compare: (*comparison).equals, Deprecated: true},
	{Name: "NotEqual", compare: (*comparison).notEquals, Negative: true, Deprecated: true},
	{Name: "In", compare: membership{inside: true, strict: true}.compare, Deprecated: true},
	{Name: "NotIn", compare: membership{some: true, strict: true}.compare, Negative: true, Deprecated: true},
}

// Operators lists every operator, the deprecated ones last.
func Operators() []Operator { return slices.Clone(operators) }

// findOperator ignores letter case, as Kyverno does.
func findOperator(name string) *Operator {
	for i := range operators {
		if strings.EqualFold(operators[i].Name, name) {
			return &operators[i]
		}
	}
	return nil
}

// Holds compares a key with a value, as JSON values without variables. Whatever would be an error
// is false.
func Holds(name string, key, value any) bool {
	known := findOperator(name)
	if known == nil {
		return false
	}
	c := comparison{operator: known, written: name, key: asWritten(key), value: asWritten(value), budget: jmespath.NewBudget()}
	return known.compare(&c).holds && c.err == nil
}

// comparison is one use of an operator.
type comparison struct {
	operator   *Operator
	written    string // the operator's name in the policy
	key, value any
	budget     *jmespath.Budget
	// err is the first failure. Once it is set, the finding means nothing.
	err error
}

// finding is what an operator makes of two values, in words that go between and after them:
// "`500m` (is greater than) `1` (as durations)".
type finding struct {
	holds    bool
	relation string
	reading  string
}

// The readings that a trap depends on.
const (
	asDurations = "as durations"
	asNumbers   = "as numbers"
)

const incomparable = "cannot be compared with"

func (c *comparison) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *comparison) wildcard(pattern, text string) bool {
	matches, err := c.budget.Wildcard(pattern, text)
	c.fail(err)
	return matches
}

func choose(holds bool, yes, no string) string {
	if holds {
		return yes
	}
	return no
}
