package jmespath

import (
	"whymatch/engine/internal/base/show"
)

// Describe names a value with its type: "the number `2`".
func Describe(value any) string {
	switch t := typeOf(value); t {
	case "null":
		return "null (or a missing key)"
	case "expression":
		return "an expression"
	case "integer":
		return show.Quote(value) + ", an integer that JMESPath does not take for a number"
	default:
		return "the " + t + " " + show.Quote(value)
	}
}
