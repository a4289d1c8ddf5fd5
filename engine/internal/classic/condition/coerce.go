package condition

import (
	"time"

	"whymatch/engine/internal/classic/jmespath"
)

func asNumber(value any) (float64, bool) {
	if whole, ok := asInteger(value); ok {
		return float64(whole), true
	}
	number, ok := value.(float64)
	return number, ok
}

// asInteger takes only the integer types, which come from `compare`, from a list in the policy and
// from the object of a background scan.
func asInteger(value any) (int64, bool) {
	if whole, ok := value.(int); ok {
		return int64(whole), true
	}
	whole, ok := value.(int64)
	return whole, ok
}

// asDuration reads a string with a unit, or a number of whole seconds.
func asDuration(value any) (time.Duration, bool) {
	switch value := value.(type) {
	case string:
		duration, err := time.ParseDuration(value)
		return duration, err == nil
	case float64:
		return time.Duration(jmespath.ToInt(value)) * time.Second, true
	}
	seconds, ok := asInteger(value)
	return time.Duration(seconds) * time.Second, ok
}

// seconds reads both sides as durations, if one is a string with a unit. This is tried before
// quantities, so beside a number `500m` is 500 minutes.
// Kyverno: parseDuration in pkg/engine/variables/operator/operator.go.
func seconds(key, value any) (a, b float64, ok bool) {
	if (!isText(key) && !isText(value)) || key == "0" || value == "0" {
		return 0, 0, false
	}
	left, ok := asDuration(key)
	if !ok {
		return 0, 0, false
	}
	right, ok := asDuration(value)
	return left.Seconds(), right.Seconds(), ok
}

// quantities orders two strings that are both quantities. isKey says that the first is one.
func (c *comparison) quantities(key, value string) (order int, isKey, both bool) {
	a, isKey, err := c.budget.Quantity(key)
	c.fail(err)
	if !isKey {
		return 0, false, false
	}
	b, both, err := c.budget.Quantity(value)
	c.fail(err)
	if !both {
		return 0, true, false
	}
	return a.Cmp(b), true, true
}

// quantityReading words the comparison of two quantities, which without a suffix are just numbers.
func quantityReading(key, value string) string {
	_, keyIsNumber := readNumber(key)
	_, valueIsNumber := readNumber(value)
	return choose(keyIsNumber && valueIsNumber, asNumbers, "as quantities")
}

func isText(value any) bool {
	_, ok := value.(string)
	return ok
}

func isScalar(value any) bool {
	switch value.(type) {
	case string, bool, float64, int64, int:
		return true
	}
	return false
}
