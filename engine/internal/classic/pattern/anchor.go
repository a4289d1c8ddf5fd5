package pattern

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
)

// Anchor is what stands before the name in a key such as `=(name)`.
type Anchor string

// The anchors.
const (
	Plain       Anchor = ""
	Conditional Anchor = "("
	Global      Anchor = "<("
	Equality    Anchor = "=("
	Existence   Anchor = "^("
	Negation    Anchor = "X("
	AddIfAbsent Anchor = "+("
)

var anchors = []Anchor{Conditional, Global, Equality, Existence, Negation, AddIfAbsent}

// ParseKey returns a key's anchor, and the name of the field that it is about.
func ParseKey(key string) (Anchor, string) {
	opened, isClosed := strings.CutSuffix(strings.TrimSpace(key), ")")
	if !isClosed || strings.Contains(opened, "\n") {
		return Plain, key
	}
	for _, anchor := range anchors {
		if name, fits := strings.CutPrefix(opened, string(anchor)); fits && name != "" {
			return anchor, name
		}
	}
	return Plain, key
}

// AnchorOf returns a key's anchor.
func AnchorOf(key string) Anchor {
	anchor, _ := ParseKey(key)
	return anchor
}

// IsCondition reports whether the anchor decides if something else counts.
func (a Anchor) IsCondition() bool { return a == Conditional || a == Global }

// isOptional reports whether the anchor lets its field be absent.
func (a Anchor) isOptional() bool { return a != Plain && a != AddIfAbsent }

// comesFirst reports whether Kyverno checks the anchor before the other fields of its map.
func (a Anchor) comesFirst() bool {
	return a == Conditional || a == Equality || a == Existence || a == Negation
}

func (a Anchor) around(name string) string {
	if a == Plain {
		return name
	}
	return string(a) + name + ")"
}

// SortedFields returns a map's fields in the order in which Kyverno meets them.
func SortedFields(n *yamlnode.Node) []yamlnode.Field {
	byName := func(a, b yamlnode.Field) int { return strings.Compare(a.Name, b.Name) }
	if slices.IsSortedFunc(n.Fields(), byName) {
		return n.Fields()
	}
	return slices.SortedFunc(slices.Values(n.Fields()), byName)
}

// holdsAnchor reports whether some key in a pattern has an anchor that validation knows.
func holdsAnchor(pattern *yamlnode.Node) bool {
	for _, field := range pattern.Fields() {
		if anchor := AnchorOf(field.Name); anchor.comesFirst() || anchor == Global || holdsAnchor(field.Value) {
			return true
		}
	}
	return slices.ContainsFunc(pattern.Items(), holdsAnchor)
}
