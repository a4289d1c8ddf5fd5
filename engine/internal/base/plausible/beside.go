// Package plausible makes up values that a field of an object could have, for flips.
package plausible

import (
	"strconv"

	"whymatch/engine/internal/base/lazy"
)

const (
	// Other is the word for a value that only has to differ.
	Other = "other"
	// Image is the image of a made-up container.
	Image = "registry.example.com/web:1.4"
)

var leadingNumber = lazy.Regexp(`^(\d{1,9})(\D.*)?$`)

// Beside lists the neighbours of a boolean, a number, or a text that starts with a number.
func Beside(value any) []any {
	switch v := value.(type) {
	case bool:
		return []any{!v}
	case int64:
		return []any{v + 1, v - 1}
	case float64:
		return []any{v + 1, v - 1}
	case string:
		if parts := leadingNumber().FindStringSubmatch(v); parts != nil {
			number, _ := strconv.Atoi(parts[1]) // at most nine digits
			return []any{strconv.Itoa(number+1) + parts[2], strconv.Itoa(max(number-1, 0)) + parts[2]}
		}
	}
	return nil
}
