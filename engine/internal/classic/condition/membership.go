package condition

import (
	"encoding/json"
	"fmt"
	"slices"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

// membership is an operator that asks whether some or all of the key's items are inside or outside
// the value. Items are compared as Go prints them, so 1000000 from a request is 1e+06.
type membership struct {
	inside, some bool
	// strict is for In and NotIn, which have no ranges, and for a list of keys no wildcards.
	strict bool
}

// A test says whether an item is in the value. It is nil for a value that the operator cannot use.
type test func(item string) bool

var unusable = finding{relation: "cannot be looked up in"}

func (m membership) compare(c *comparison) finding {
	if items, isList := c.key.([]any); isList {
		return m.compareItems(c, items)
	}
	if !isScalar(c.key) {
		return unusable
	}
	isIn := m.scalarTest(c, fmt.Sprint(c.key))
	if isIn == nil {
		return unusable
	}
	in := isIn(fmt.Sprint(c.key))
	return finding{holds: in == m.inside, relation: choose(in, "is in", "is not in")}
}

func (m membership) scalarTest(c *comparison, key string) test {
	if values, isList := c.value.([]any); isList {
		return c.eitherMatches(printed(values))
	}
	value, ok := c.value.(string)
	if !ok {
		return nil
	}
	if c.wildcard(value, key) {
		return func(string) bool { return true }
	}
	if !m.strict && isRange(value) {
		return c.fits(value)
	}
	if values, ok := m.decodeList(c, value); ok {
		return exactly(values)
	}
	return nil
}

func (m membership) compareItems(c *comparison, key []any) finding {
	if i := slices.IndexFunc(key, func(item any) bool { return !isText(item) }); i >= 0 && m.strict {
		c.fail(jmespath.Errorf(jmespath.Crash, "Kyverno panics when the key of %s is a list that holds %s", report.Code(c.operator.Name), jmespath.Describe(key[i])))
		return unusable
	}
	items := printed(key)
	if len(items) == 1 && c.value == items[0] {
		// A quirk: here NotIn holds as well.
		return finding{holds: m.inside || m.strict, relation: "has only the item"}
	}
	isIn := m.itemTest(c)
	if isIn == nil {
		return unusable
	}
	// One item settles it: one that is as wanted if some are asked for, and otherwise one that is not.
	settlesInside := m.inside == m.some
	for i, item := range items {
		if isIn(item) == settlesInside {
			return finding{holds: m.some, relation: "has " + show.Quote(key[i]) + choose(settlesInside, " in", " outside")}
		}
	}
	return finding{holds: !m.some, relation: choose(settlesInside, "has no item in", choose(len(items) > 0, "has every item in", "has no item outside"))}
}

func (m membership) itemTest(c *comparison) test {
	switch value := c.value.(type) {
	case []any:
		if !m.strict {
			return c.eitherMatches(printed(value))
		}
		if !slices.ContainsFunc(value, func(item any) bool { return !isText(item) }) {
			return exactly(printed(value))
		}
	case string:
		if !m.strict && isRange(value) {
			if m.some && !m.inside {
				return c.notBeyond(value)
			}
			return c.fits(value)
		}
		if values, ok := m.decodeList(c, value); ok && m.strict {
			return exactly(values)
		} else if ok {
			return c.eitherMatches(values)
		}
	default:
		if m.some && !m.strict && isScalar(value) {
			return c.eitherMatches([]string{fmt.Sprint(value)})
		}
	}
	return nil
}

// decodeList reads a string as a JSON array of strings. Text that is not JSON is a list of itself,
// and other JSON, such as "1" or "true", is no list at all.
func (m membership) decodeList(c *comparison, text string) (values []string, ok bool) {
	c.fail(c.budget.Spend(len(text) / 8))
	if !json.Valid([]byte(text)) {
		return []string{text}, !m.strict
	}
	err := json.Unmarshal([]byte(text), &values)
	return values, err == nil
}

func printed(values []any) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		if text, ok := value.(string); ok {
			texts[i] = text
		} else {
			texts[i] = fmt.Sprint(value)
		}
	}
	return texts
}

func exactly(values []string) test {
	set := make(map[string]bool, len(values))
	for _, value := range values {
		set[value] = true
	}
	return func(item string) bool { return set[item] }
}

// eitherMatches lets a wildcard on either side match the other.
func (c *comparison) eitherMatches(values []string) test {
	isListed := exactly(values)
	patterns := slices.DeleteFunc(slices.Clone(values), func(value string) bool { return !kube.HasWildcard(value) })
	return func(item string) bool {
		return isListed(item) || c.err != nil ||
			slices.ContainsFunc(patterns, func(pattern string) bool { return c.wildcard(pattern, item) }) ||
			kube.HasWildcard(item) && slices.ContainsFunc(values, func(value string) bool { return c.wildcard(item, value) })
	}
}
