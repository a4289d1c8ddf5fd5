// Package show writes values and paths as the sentences of a trace have them.
package show

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// longestShown is a little more than a sentence quotes.
const longestShown = 130

// Value writes the start of a value in YAML's flow style. A string that would read as another type
// is quoted.
func Value(value any) string {
	var out strings.Builder
	write(&out, value)
	return report.Shorten(out.String())
}

// Quote shows a value inside a sentence.
func Quote(value any) string { return report.Code(Value(value)) }

// Field quotes a key with its value, unless that is a map or a list.
func Field(key string, value *yamlnode.Node) string {
	if value.Kind() == yamlnode.Map || value.Kind() == yamlnode.List {
		return report.Code(key)
	}
	return report.Code(key + ": " + Value(value.Value()))
}

func write(out *strings.Builder, value any) {
	switch value := value.(type) {
	case nil:
		out.WriteString("null")
	case string:
		writeString(out, value)
	case float64:
		if math.Abs(value) < 1e21 && value == math.Trunc(value) {
			out.WriteString(strconv.FormatFloat(value, 'f', -1, 64))
		} else {
			fmt.Fprint(out, value)
		}
	case bool, int, int64:
		fmt.Fprint(out, value)
	case []any:
		writeItems(out, "[]", value, func(item any) { write(out, item) })
	case []map[string]any:
		writeItems(out, "[]", value, func(item map[string]any) { write(out, item) })
	case map[string]any:
		writeItems(out, "{}", slices.Sorted(maps.Keys(value)), func(key string) {
			writeString(out, key)
			out.WriteString(": ")
			write(out, value[key])
		})
	default:
		out.WriteString("&…") // a JMESPath expression, the only other thing that there is
	}
}

func writeItems[T any](out *strings.Builder, brackets string, items []T, writeItem func(T)) {
	out.WriteByte(brackets[0])
	for i := 0; i < len(items) && out.Len() < longestShown; i++ {
		if i > 0 {
			out.WriteString(", ")
		}
		writeItem(items[i])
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

func writeString(out *strings.Builder, text string) {
	text = report.Shorten(text)
	nested := out.Len() > 0
	if text == "" || looksLikeNumber(text) || text == "true" || text == "false" || text == "null" ||
		text != strings.TrimSpace(text) || strings.ContainsAny(text[:1], `[{"`) || strings.ContainsAny(text, "\n\r\t") ||
		(nested && strings.Contains(text, ",")) {
		text = strconv.Quote(text)
	}
	out.WriteString(strings.ToValidUTF8(text, "\uFFFD"))
}
