package patch

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
)

// kyaml: yaml/walk/associative_sequence.go, and ElementSetter in yaml/fns.go.

// identity has an item's value for each merge key, with "" for one that it lacks.
type identity []string

func identityOf(item *yamlnode.Node, keys []string) identity {
	id := make(identity, len(keys))
	for i, key := range keys {
		if item.Has(key) {
			id[i] = textOf(item.Get(key))
		}
	}
	return id
}

// identities lists each once, in the order of the items.
func identities(items []*yamlnode.Node, keys []string) (all []identity) {
	seen := make(map[string]bool, len(items))
	for _, item := range items {
		id := identityOf(item, keys)
		if joined := strings.Join(id, "\x00"); !seen[joined] {
			seen[joined] = true
			all = append(all, id)
		}
	}
	return all
}

// completeEach takes two identities for one where they differ only in what one of them lacks: a
// port without a protocol, and the same port with one.
func completeEach(all []identity) {
	for i := range all {
		first := all[i]
		for j, second := range all {
			if both := combined(first, second); both != nil {
				all[i] = both
				all[j] = both
			}
		}
	}
}

func combined(first, second identity) identity {
	sharesValue := false
	for i := range first {
		if first[i] != second[i] && first[i] != "" && second[i] != "" {
			return nil
		}
		sharesValue = sharesValue || first[i] == second[i]
	}
	if !sharesValue {
		return nil
	}
	both := make(identity, len(first))
	for i := range both {
		both[i] = max(first[i], second[i])
	}
	return both
}

// usedKeys are the positions of the keys that some identity has a value for, or else of all.
func usedKeys(all ...identity) (used []int) {
	var every []int
	for i := range all[0] {
		every = append(every, i)
		if slices.ContainsFunc(all, func(id identity) bool { return id[i] != "" }) {
			used = append(used, i)
		}
	}
	if used == nil {
		return every
	}
	return used
}

func pick(values []string, positions []int) []string {
	picked := make([]string, len(positions))
	for i, position := range positions {
		picked[i] = values[position]
	}
	return picked
}

// indexOf finds the first item with an identity, by the keys that the identity has a value for.
func indexOf(items []*yamlnode.Node, keys []string, id identity) int {
	used := usedKeys(id)
	return slices.IndexFunc(items, func(item *yamlnode.Node) bool {
		return !slices.ContainsFunc(used, func(i int) bool { return item.Get(keys[i]) == nil || textOf(item.Get(keys[i])) != id[i] })
	})
}

// selects takes an empty value for any value of that key.
func selects(keys, values []string, item *yamlnode.Node) bool {
	for i, value := range values {
		if field := item.Get(keys[i]); field == nil || value != "" && textOf(field) != value {
			return false
		}
	}
	return true
}

// put replaces the selected items, or adds the new one at the end. With nil it removes them. With
// no values at all, nothing of the list is kept.
func put(items []*yamlnode.Node, keys, values []string, replacement *yamlnode.Node) []*yamlnode.Node {
	isFound := false
	for i, item := range items {
		switch {
		case len(values) == 0 || item.IsNull() || isEmptyMap(item):
			items[i] = nil
		case selects(keys, values, item):
			items[i] = replacement
			isFound = true
		}
	}
	if !isFound {
		items = append(items, replacement)
	}
	return slices.DeleteFunc(items, func(item *yamlnode.Node) bool { return item == nil })
}
