package condition

import (
	"math"
	"reflect"
	"strconv"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/classic/jmespath"
)

// equals lets the key's type decide how the value is read, so 2 equals "2" and "2" does not equal 2.
func (c *comparison) equals() finding {
	switch key := c.key.(type) {
	case string:
		return c.equalsText(key)
	case bool, []any, map[string]any:
		return equality(reflect.DeepEqual(key, c.value), "")
	}
	if _, ok := asNumber(c.key); ok {
		return equality(equalsNumber(c.key, c.value), "")
	}
	return finding{relation: incomparable}
}

// notEquals is false too when the key is null.
func (c *comparison) notEquals() finding {
	f := c.equals()
	f.holds = !f.holds && f.relation != incomparable
	return f
}

func equality(equal bool, reading string) finding {
	return finding{equal, choose(equal, "equals", "does not equal"), reading}
}

func (c *comparison) equalsText(key string) finding {
	if a, b, ok := seconds(key, c.value); ok {
		return equality(a == b, asDurations)
	}
	value, ok := c.value.(string)
	if !ok {
		return equality(false, "")
	}
	// A key that is a quantity is never matched against a wildcard.
	if order, isKey, both := c.quantities(key, value); isKey {
		return equality(both && order == 0, choose(both && key != value, quantityReading(key, value), ""))
	}
	matches := c.wildcard(value, key)
	if kube.HasWildcard(value) {
		return finding{holds: matches, relation: choose(matches, "matches", "does not match")}
	}
	return equality(matches, "")
}

func equalsNumber(key, value any) bool {
	whole, isInteger := asInteger(key)
	switch value := value.(type) {
	case string:
		if isInteger {
			parsed, err := strconv.ParseInt(value, 10, 64)
			return err == nil && parsed == whole
		}
		parsed, err := strconv.ParseFloat(value, 64)
		return err == nil && key == parsed
	case float64:
		if isInteger {
			return value == math.Trunc(value) && jmespath.ToInt(value) == whole
		}
		return key == value
	}
	other, ok := asInteger(value)
	return ok && (isInteger && whole == other || !isInteger && equalsNumber(value, key))
}
