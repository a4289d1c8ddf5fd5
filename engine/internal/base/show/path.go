package show

import (
	"strconv"
	"strings"
)

// Path writes keys and indexes as a JMESPath expression.
func Path(path []any) string {
	return joinPath(path, func(key string) string {
		if isBareKey(key) {
			return key
		}
		return strconv.Quote(key)
	})
}

// PlainPath writes a path as people do, with no quotes: `containers[0].image`.
func PlainPath(path []any) string {
	return joinPath(path, func(key string) string { return key })
}

func joinPath(path []any, spell func(key string) string) string {
	var out strings.Builder
	for i, step := range path {
		key, isKey := step.(string)
		if !isKey {
			out.WriteString("[" + strconv.Itoa(step.(int)) + "]")
			continue
		}
		if i > 0 {
			out.WriteByte('.')
		}
		out.WriteString(spell(key))
	}
	return out.String()
}

func isBareKey(key string) bool {
	const wordBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	return key != "" && key[0] > '9' && strings.Trim(key, wordBytes) == ""
}
