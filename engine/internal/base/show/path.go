package show

import (
	"strconv"
	"strings"
)

// Path writes keys and indexes as a JMESPath expression.
func Path(path []any) string {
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
		if !isBareKey(key) {
			key = strconv.Quote(key)
		}
		out.WriteString(key)
	}
	return out.String()
}

func isBareKey(key string) bool {
	const wordBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	return key != "" && key[0] > '9' && strings.Trim(key, wordBytes) == ""
}
