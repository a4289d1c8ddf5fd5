package pattern

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Kyverno: pkg/engine/pattern/pattern.go.

// fitsScalar compares a value with a pattern that is neither a map nor a list.
func (m *matcher) fitsScalar(value, pattern any) bool {
	switch pattern := pattern.(type) {
	case nil:
		return slices.Contains([]any{nil, false, "", int64(0), 0.0}, value)
	case bool:
		return value == pattern
	case int64:
		return equalsInteger(value, pattern)
	case float64:
		return equalsFloat(value, pattern)
	case string:
		return value == pattern || m.fitsAlternatives(value, pattern)
	}
	return false
}

func equalsInteger(value any, pattern int64) bool {
	switch value := value.(type) {
	case float64:
		return value == math.Trunc(value) && int64(value) == pattern
	case string:
		parsed, err := strconv.ParseInt(value, 10, 64)
		return err == nil && parsed == pattern
	}
	return value == pattern
}

func equalsFloat(value any, pattern float64) bool {
	if text, isText := value.(string); isText {
		parsed, err := strconv.ParseFloat(text, 64)
		return err == nil && parsed == pattern
	}
	if whole, isWhole := value.(int64); isWhole {
		return equalsInteger(pattern, whole)
	}
	return value == pattern
}

// fitsAlternatives reads `a & b | c` as `(a & b) | c`.
func (m *matcher) fitsAlternatives(value any, pattern string) bool {
	for alternative := range strings.SplitSeq(pattern, "|") {
		if m.fitsAll(value, alternative) {
			return true
		}
	}
	return false
}

func (m *matcher) fitsAll(value any, alternative string) bool {
	for term := range strings.SplitSeq(alternative, "&") {
		if m.err != nil || !m.fitsTerm(value, strings.Trim(term, " ")) {
			return false
		}
	}
	return true
}

const rangeEnd = `([-+]?\d+(?:\.\d+)?[A-Za-z]*)`

var rangeForm = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + rangeEnd + `(!?)-` + rangeEnd + `$`) })

var operators = []string{">=", "<=", ">", "<", "!"}

func (m *matcher) fitsTerm(value any, term string) bool {
	text, _ := value.(string)
	m.stopAt(m.Budget.SpendBytes(len(term) + len(text)))
	for _, operator := range operators {
		// A term of one character is plain text.
		if operand, found := strings.CutPrefix(term, operator); found && len(term) > 1 {
			return m.compare(value, operator, strings.TrimSpace(operand))
		}
	}
	var ends []string
	if strings.Contains(term, "-") {
		ends = rangeForm().FindStringSubmatch(term)
	}
	switch {
	case ends == nil:
		return m.compare(value, "", strings.TrimSpace(term))
	case ends[2] == "!":
		return m.compare(value, "<", ends[1]) || m.compare(value, ">", ends[3])
	}
	return m.compare(value, ">=", ends[1]) && m.compare(value, "<=", ends[3])
}

// compare reads both sides as durations, or else as quantities, or else as text.
func (m *matcher) compare(value any, operator, operand string) bool {
	if order, isOrdered := m.order(value, operand); isOrdered {
		return satisfies(order, operator)
	}
	text, isScalar := asText(value)
	if !isScalar || operator != "" && operator != "!" {
		return false
	}
	matches, err := m.Budget.Wildcard(operand, text)
	m.stopAt(err)
	return matches != (operator == "!")
}

func (m *matcher) order(value any, operand string) (order int, isOrdered bool) {
	amount, isAmount := asAmount(value)
	if !isAmount || operand == "" || strings.ContainsAny(operand, "*?") {
		return 0, false
	}
	if limit, err := time.ParseDuration(operand); err == nil {
		if duration, err := time.ParseDuration(amount); err == nil {
			return cmp.Compare(duration, limit), true
		}
	}
	limit, isQuantity, err := m.Budget.Quantity(operand)
	m.stopAt(err)
	if !isQuantity {
		return 0, false
	}
	quantity, isQuantity, err := m.Budget.Quantity(amount)
	m.stopAt(err)
	if !isQuantity {
		return 0, false
	}
	return quantity.Cmp(limit), true
}

func satisfies(order int, operator string) bool {
	switch operator {
	case "!":
		return order != 0
	case ">":
		return order > 0
	case ">=":
		return order >= 0
	case "<":
		return order < 0
	case "<=":
		return order <= 0
	}
	return order == 0
}

// asAmount takes an absent value for zero.
func asAmount(value any) (text string, isAmount bool) {
	switch value := value.(type) {
	case nil:
		return "0", true
	case float64:
		return strconv.FormatFloat(value, 'f', 6, 64), true
	case bool:
		return "", false
	}
	return asText(value)
}

func asText(value any) (text string, isScalar bool) {
	switch value := value.(type) {
	case string:
		return value, true
	case bool:
		return strconv.FormatBool(value), true
	case int64:
		return strconv.FormatInt(value, 10), true
	case float64:
		return strconv.FormatFloat(value, 'E', -1, 64), true
	}
	return "", false
}
