package yamlnode

import (
	"fmt"
	"slices"
)

// Change is how one value differs from another.
type Change struct {
	// Key is a field's name, or an item's index: in the later list, unless the item is removed.
	Key any
	// Before is nil for what is added, and After for what is removed.
	Before, After *Node
	// Inside lists the changes of a map or a list that is not replaced as a whole.
	Inside []*Change

	// earlier has, for each item of a list, its index in Before, or -1.
	earlier []int
}

// Compare returns nil if the two are equal. The order of a map's fields does not count.
func Compare(before, after *Node) *Change {
	change := &Change{Before: before, After: after}
	switch {
	case before == after:
		return nil
	case before == nil || after == nil || before.kind != after.kind:
		return change
	case before.kind == Map:
		change.compareFields()
	case before.kind == List:
		return change.compareItems()
	case before.value != after.value:
		return change
	}
	if change.Inside == nil {
		return nil
	}
	return change
}

func (c *Change) add(key any, before, after *Node) {
	if inner := Compare(before, after); inner != nil {
		inner.Key = key
		c.Inside = append(c.Inside, inner)
	}
}

func (c *Change) compareFields() {
	for _, field := range c.Before.fields {
		c.add(field.Name, field.Value, c.After.Get(field.Name))
	}
	for _, field := range c.After.fields {
		if c.Before.Get(field.Name) == nil {
			c.add(field.Name, nil, field.Value)
		}
	}
}

// CompareItems is Compare for two lists whose order does not count.
func CompareItems(before, after *Node) *Change {
	change := &Change{Before: before, After: after, earlier: pairItems(before.items, after.items)}
	return change.comparePairs()
}

func (c *Change) compareItems() *Change {
	c.earlier = pairItems(c.Before.items, c.After.items)
	paired := slices.DeleteFunc(slices.Clone(c.earlier), func(earlier int) bool { return earlier < 0 })
	if !slices.IsSorted(paired) {
		return c // the items have changed places, so the list is replaced as a whole
	}
	return c.comparePairs()
}

func (c *Change) comparePairs() *Change {
	isKept := make([]bool, len(c.Before.items))
	for _, earlier := range c.earlier {
		if earlier >= 0 {
			isKept[earlier] = true
		}
	}
	for i, item := range c.Before.items {
		if !isKept[i] {
			c.add(i, item, nil)
		}
	}
	for i, item := range c.After.items {
		c.add(i, c.Before.Child(c.earlier[i]), item)
	}
	if c.Inside == nil {
		return nil
	}
	return c
}

// pairItems finds each item in an earlier list: by its name, or else by its value. Maps without a
// name that are left over are taken to be the same items, changed.
func pairItems(before, after []*Node) []int {
	places := map[string][]int{}
	for i, item := range before {
		key := item.identity()
		places[key] = append(places[key], i)
	}
	earlier := make([]int, len(after))
	isTaken := make([]bool, len(before))
	for i, item := range after {
		earlier[i] = -1
		key := item.identity()
		if free := places[key]; len(free) > 0 {
			earlier[i] = free[0]
			isTaken[free[0]] = true
			places[key] = free[1:]
		}
	}
	next := 0
	for i, item := range after {
		switch {
		case earlier[i] >= 0:
			next = max(next, earlier[i]+1)
		case next < len(before) && !isTaken[next] && item.isNameless() && before[next].isNameless():
			earlier[i] = next
			next++
		}
	}
	return earlier
}

func (n *Node) isNameless() bool { return n.Kind() == Map && n.Get("name").Str() == "" }

func (n *Node) identity() string {
	if name := n.Get("name").Str(); name != "" {
		return "name " + name
	}
	return fmt.Sprintf("%#v", n.Value())
}
