package edit

import (
	"reflect"
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// amend turns a collection into a value by editing its entries. That is not possible where none stays.
func amend(n, value *yamlnode.Node) (edits []report.Edit, possible bool) {
	if !isCollection(n) {
		return nil, false
	}
	n = asWritten(n)
	switch {
	case same(n, value):
		return nil, true
	case repeatsItself(n):
		return nil, false
	}
	edits, possible = amendEntries(n, value)
	return join(edits), possible
}

func isCollection(n *yamlnode.Node) bool {
	return n.Kind() == yamlnode.Map || n.Kind() == yamlnode.List
}

func same(a, b *yamlnode.Node) bool { return reflect.DeepEqual(a.Value(), b.Value()) }

// repeatsItself reports whether n holds an anchor and its alias, so that an edit of one part would change another.
func repeatsItself(n *yamlnode.Node) (repeats bool) {
	seen := map[*yamlnode.Node]bool{}
	n.Walk(func(part *yamlnode.Node) {
		repeats = repeats || seen[part]
		seen[part] = true
	})
	return repeats
}

// pairing says which entries of a collection stay, and where the new ones go.
type pairing struct {
	// becomes has, for each entry that is written, its new value, or nil if it goes.
	becomes []*yamlnode.Node
	// added has the new entries by the index of the written one that they follow, or -1.
	added map[int][]entry
}

func amendEntries(n, value *yamlnode.Node) (edits []report.Edit, possible bool) {
	if n.Kind() != value.Kind() || !hasPlainEntries(n) {
		return nil, false
	}
	paired := pairFields(n, value)
	if n.Kind() == yamlnode.List {
		paired = pairItems(n.Items(), value.Items())
	}
	written := entries(n)
	previous := -1
	for i, becomes := range paired.becomes {
		if becomes == nil {
			continue
		}
		if dropped := written[previous+1 : i]; previous < 0 || n.IsFlow() && len(dropped) > 0 {
			edits = append(edits, spliceBefore(written[i], dropped, paired.added[previous], collectionsAmong(dropped...))...)
		} else {
			edits = append(edits, spliceAfter(written[previous], dropped, paired.added[previous], collectionsAmong(dropped...))...)
		}
		edits = append(edits, amendEntry(written[i], becomes)...)
		previous = i
	}
	if previous < 0 {
		return nil, false
	}
	dropped := written[previous+1:]
	return append(edits, spliceAfter(written[previous], dropped, paired.added[previous], collectionsAmong(dropped...))...), true
}

func amendEntry(n, value *yamlnode.Node) []report.Edit {
	if same(n, value) {
		return nil
	}
	if edits, possible := amendEntries(n, value); possible {
		return edits
	}
	return rewrite(n, value)
}

// hasPlainEntries rules out aliases, merged and repeated keys, and the map without braces in `[a: b]`.
func hasPlainEntries(n *yamlnode.Node) bool {
	written := entries(n)
	if n.IsFlow() && n.Kind() == yamlnode.Map && !strings.HasPrefix(n.Written(), "{") {
		return false
	}
	return !slices.ContainsFunc(written, func(child *yamlnode.Node) bool { return !isOwn(n, child) }) &&
		slices.IsSortedFunc(written, func(a, b *yamlnode.Node) int { return comparePlaces(a.FieldRange(), b.FieldRange()) })
}

func pairFields(n, value *yamlnode.Node) pairing {
	paired := pairing{added: map[int][]entry{}}
	positions := map[string]int{}
	for i, field := range n.Fields() {
		paired.becomes = append(paired.becomes, value.Get(field.Name))
		positions[field.Name] = i
	}
	previous := -1
	for _, field := range value.Fields() {
		if i, isWritten := positions[field.Name]; isWritten {
			previous = i
		} else {
			paired.added[previous] = append(paired.added[previous], entry{name: &field.Name, value: field.Value})
		}
	}
	return paired
}

// pairItems keeps the items that are in both lists, and pairs those between them by position.
func pairItems(written, wanted []*yamlnode.Node) pairing {
	paired := pairing{becomes: make([]*yamlnode.Node, len(written)), added: map[int][]entry{}}
	next := 0 // the first written item that is not settled
	pairUpTo := func(end int, values []*yamlnode.Node) {
		for _, value := range values {
			if next < end {
				paired.becomes[next] = value
				next++
			} else {
				paired.added[end-1] = append(paired.added[end-1], entry{value: value})
			}
		}
		next = end
	}
	for i, item := range written {
		if found := slices.IndexFunc(wanted, func(value *yamlnode.Node) bool { return same(item, value) }); found >= 0 {
			pairUpTo(i, wanted[:found])
			pairUpTo(i+1, wanted[found:found+1])
			wanted = wanted[found+1:]
		}
	}
	pairUpTo(len(written), wanted)
	return paired
}
