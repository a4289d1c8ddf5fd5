package kube

import (
	"slices"

	"whymatch/engine/internal/base/yamlnode"
)

// Selects reports whether a valid label selector takes an object. Nil takes every object.
func Selects(selector, object *yamlnode.Node) bool {
	labels := object.Get("metadata", "labels")
	for _, wanted := range selector.Get("matchLabels").Fields() {
		if got := labels.Get(wanted.Name); got == nil || got.Str() != wanted.Value.Str() {
			return false
		}
	}
	for _, term := range selector.Get("matchExpressions").Items() {
		if !meets(term, labels.Get(term.Get("key").Str())) {
			return false
		}
	}
	return true
}

// meets reports whether a label's value, which is nil if it is absent, meets an item of `matchExpressions`.
func meets(term, value *yamlnode.Node) bool {
	isListed := value != nil && slices.Contains(term.Get("values").Strings(), value.Str())
	switch term.Get("operator").Str() {
	case In:
		return isListed
	case NotIn:
		return !isListed
	case Exists:
		return value != nil
	case DoesNotExist:
		return value == nil
	}
	return false
}
