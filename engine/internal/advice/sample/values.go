package sample

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/plausible"
)

// The words that made-up requests share with made-up fields.
const (
	Other = plausible.Other
	Image = plausible.Image
)

// Near lists values on both sides of a condition's value.
func Near(value any) []any {
	switch v := value.(type) {
	case bool, int64, float64:
		return append([]any{v}, plausible.Beside(v)...)
	case []any:
		return collect.FlatMap(v[:min(len(v), mostOfOne)], Near)
	case string:
		if strings.Contains(v, "{{") {
			return nil
		}
		values := append([]any{kube.Instance(v, "a")}, plausible.Beside(v)...)
		if slices.Contains(kube.Operations, v) {
			return append(values, kube.Create, kube.Update)
		}
		return append(values, Other)
	}
	return nil
}
