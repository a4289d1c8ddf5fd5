package jmespath

import (
	"fmt"
	"path"
	"strconv"
	"strings"
)

// compare gives an int, which other functions and `==` do not take for a number.
func compare(c call) (any, error) { return strings.Compare(c.text(0), c.text(1)), nil }

func equalFold(c call) (any, error)        { return strings.EqualFold(c.text(0), c.text(1)), nil }
func toLower(c call) (any, error)          { return strings.ToLower(c.text(0)), nil }
func toUpper(c call) (any, error)          { return strings.ToUpper(c.text(0)), nil }
func trimPrefix(c call) (any, error)       { return strings.TrimPrefix(c.text(0), c.text(1)), nil }
func pathCanonicalize(c call) (any, error) { return path.Join(c.text(0)), nil }

func trim(c call) (any, error) {
	must(c.budget.SpendBytes(len(c.text(0)) * (len(c.text(1)) / bytesPerUnit)))
	return strings.Trim(c.text(0), c.text(1)), nil
}

func replace(c call) (any, error) {
	count := strings.Count(c.text(0), c.text(1))
	if len(c.arguments) > 3 && ToInt(c.number(3)) >= 0 {
		count = min(count, int(ToInt(c.number(3))))
	}
	must(c.budget.SpendWriting(count * len(c.text(2))))
	return strings.Replace(c.text(0), c.text(1), c.text(2), count), nil
}

func split(c call) (any, error) {
	must(c.budget.Spend(strings.Count(c.text(0), c.text(1))))
	return List(strings.Split(c.text(0), c.text(1))), nil
}

func join(c call) (any, error) {
	must(c.budget.SpendWriting(listLength(c.arguments[1]) * len(c.text(0))))
	return standard(c)
}

func truncate(c call) (any, error) {
	text := c.text(0)
	length := max(ToInt(c.number(1)), 0)
	if characters := []rune(text); length < int64(len(characters)) {
		return string(characters[:length]), nil
	}
	return text, nil
}

func toBoolean(c call) (any, error) {
	text := strings.ToLower(c.text(0))
	if text != "true" && text != "false" {
		return nil, fmt.Errorf("takes only `true` or `false`, and is given %s", Describe(c.text(0)))
	}
	return text == "true", nil
}

func patternMatch(c call) (any, error) { return c.budget.Wildcard(c.text(0), c.spelled(1)) }

// spelled returns an argument that is a string or a number as text.
func (c call) spelled(i int) string {
	text, _ := spell(c.arguments[i])
	return text
}

// spell writes a scalar for a function that wants text. A number keeps only single precision, so
// 16777217 is 16777216. Kyverno: ifaceToString in pkg/engine/jmespath/functions.go.
func spell(value any) (text string, ok bool) {
	switch value := value.(type) {
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 32), true
	case string, bool, int:
		return fmt.Sprint(value), true
	}
	return "", false
}
