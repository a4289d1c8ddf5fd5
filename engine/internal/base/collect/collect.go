// Package collect has what package slices lacks.
package collect

import (
	"slices"
	"sort"
)

// Map returns what change makes of each item, or nil if there are none.
func Map[T, R any](items []T, change func(T) R) []R {
	if len(items) == 0 {
		return nil
	}
	changed := make([]R, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

// FlatMap joins the lists that expand makes of the items.
func FlatMap[T, R any](items []T, expand func(T) []R) []R {
	return slices.Concat(Map(items, expand)...)
}

// Sort is slices.SortStableFunc with one copy of the algorithm for all types, which keeps the modules small.
func Sort[T any](items []T, compare func(a, b T) int) {
	sort.SliceStable(items, func(i, j int) bool { return compare(items[i], items[j]) < 0 })
}
