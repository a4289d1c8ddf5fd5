package sample

import (
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/lazy"
)

const (
	// Other is the word for a value that only has to differ.
	Other = "other"
	// Image is the image of a made-up container.
	Image = "registry.example.com/web:1.4"
)

var leadingNumber = lazy.Regexp(`^(\d{1,9})(\D.*)?$`)

// Near lists values on both sides of a condition's value.
func Near(value any) []any {
	switch v := value.(type) {
	case bool:
		return []any{v, !v}
	case int64:
		return []any{v, v + 1, v - 1}
	case float64:
		return []any{v, v + 1, v - 1}
	case []any:
		return collect.FlatMap(v[:min(len(v), mostOfOne)], Near)
	case string:
		if strings.Contains(v, "{{") {
			return nil
		}
		values := []any{kube.Instance(v, "a")}
		if parts := leadingNumber().FindStringSubmatch(v); parts != nil {
			number, _ := strconv.Atoi(parts[1]) // at most nine digits
			values = append(values, strconv.Itoa(number+1)+parts[2], strconv.Itoa(max(number-1, 0))+parts[2])
		}
		if slices.Contains(kube.Operations, v) {
			return append(values, kube.Create, kube.Update)
		}
		return append(values, Other)
	}
	return nil
}
