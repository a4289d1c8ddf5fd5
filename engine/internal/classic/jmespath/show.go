package jmespath

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/report"
)

// longestShown is a little more than a sentence quotes.
const longestShown = 130

// Show writes the start of a value in YAML's flow style. A string that would read as another type
// is quoted.
func Show(value any) string {
	var out strings.Builder
	show(&out, value)
	return report.Shorten(out.String())
}

// Quote shows a value inside a sentence.
func Quote(value any) string { return report.Code(Show(value)) }

// Describe names a value with its type: "the number `2`".
func Describe(value any) string {
	switch t := typeOf(value); t {
	case "null":
		return "null (or a missing key)"
	case "expression":
		return "an expression"
	case "integer":
		return Quote(value) + ", an integer that JMESPath does not take for a number"
	default:
		return "the " + t + " " + Quote(value)
	}
}

func show(out *strings.Builder, value any) {
	switch value := value.(type) {
	case nil:
		out.WriteString("null")
	case string:
		showString(out, value)
	case float64:
		if math.Abs(value) < 1e21 && value == math.Trunc(value) {
			out.WriteString(strconv.FormatFloat(value, 'f', -1, 64))
		} else {
			fmt.Fprint(out, value)
		}
	case bool, int, int64:
		fmt.Fprint(out, value)
	case []any:
		showItems(out, "[]", value, func(item any) { show(out, item) })
	case []map[string]any:
		showItems(out, "[]", value, func(item map[string]any) { show(out, item) })
	case map[string]any:
		showItems(out, "{}", slices.Sorted(maps.Keys(value)), func(key string) {
			showString(out, key)
			out.WriteString(": ")
			show(out, value[key])
		})
	default:
		out.WriteString("&…")
	}
}

func showItems[T any](out *strings.Builder, brackets string, items []T, showItem func(T)) {
	out.WriteByte(brackets[0])
	for i := 0; i < len(items) && out.Len() < longestShown; i++ {
		if i > 0 {
			out.WriteString(", ")
		}
		showItem(items[i])
	}
	out.WriteByte(brackets[1])
}

func looksLikeNumber(text string) bool {
	if text[0] > '9' {
		return false
	}
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

func showString(out *strings.Builder, text string) {
	text = report.Shorten(text)
	nested := out.Len() > 0
	if text == "" || looksLikeNumber(text) || text == "true" || text == "false" || text == "null" ||
		text != strings.TrimSpace(text) || strings.ContainsAny(text[:1], `[{"`) || strings.ContainsAny(text, "\n\r\t") ||
		(nested && strings.Contains(text, ",")) {
		text = strconv.Quote(text)
	}
	out.WriteString(strings.ToValidUTF8(text, "\uFFFD"))
}
