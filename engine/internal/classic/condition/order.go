package condition

import (
	"cmp"
	"math"
	"strconv"

	"github.com/blang/semver/v4"
)

// ordering is one of the four ways to order two values.
type ordering struct {
	name     string
	sign     int
	orEquals bool
}

var (
	greater = ordering{"greater than", 1, false}
	atLeast = ordering{"greater than or equal to", 1, true}
	less    = ordering{"less than", -1, false}
	atMost  = ordering{"less than or equal to", -1, true}
)

func (o ordering) find(c *comparison, order int, reading string) finding {
	if c.written != c.operator.Name {
		return finding{relation: incomparable, reading: "because the operator's letter case is wrong"}
	}
	holds := order == o.sign || (o.orEquals && order == 0)
	return finding{holds, choose(holds, "is ", "is not ") + o.name, reading}
}

func (o ordering) ofDurations(c *comparison) finding {
	key, isKey := asDuration(c.key)
	value, isValue := asDuration(c.value)
	if !isKey || !isValue {
		return finding{relation: incomparable, reading: asDurations}
	}
	return o.find(c, cmp.Compare(key, value), asDurations)
}

// ofAnyType tries durations, quantities, numbers and versions, in that order.
func (o ordering) ofAnyType(c *comparison) finding {
	if a, b, ok := seconds(c.key, c.value); ok {
		return o.find(c, cmp.Compare(a, b), asDurations)
	}
	key, keyIsText := c.key.(string)
	value, valueIsText := c.value.(string)
	if keyIsText && valueIsText {
		if order, _, both := c.quantities(key, value); both {
			return o.find(c, order, quantityReading(key, value))
		}
	}
	if number, ok := readNumber(c.key); ok {
		if a, b, ok := seconds(number, c.value); ok {
			return o.find(c, cmp.Compare(a, b), asDurations)
		}
		if other, ok := readNumber(c.value); ok && !math.IsNaN(number) && !math.IsNaN(other) {
			return o.find(c, cmp.Compare(number, other), "")
		}
	}
	if a, err := semver.Parse(key); err == nil {
		if b, err := semver.Parse(value); err == nil {
			return o.find(c, a.Compare(b), "as versions")
		}
	}
	return finding{relation: incomparable}
}

func readNumber(value any) (float64, bool) {
	if text, ok := value.(string); ok {
		number, err := strconv.ParseFloat(text, 64)
		return number, err == nil
	}
	return asNumber(value)
}
