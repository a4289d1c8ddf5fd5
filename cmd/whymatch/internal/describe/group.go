package describe

// Grouped puts items with one key together, in the order of their first.
func Grouped[Item any, Key comparable](items []Item, keyOf func(Item) Key) (groups [][]Item) {
	indexes := map[Key]int{}
	for _, item := range items {
		key := keyOf(item)
		if _, isKnown := indexes[key]; !isKnown {
			indexes[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[indexes[key]] = append(groups[indexes[key]], item)
	}
	return groups
}
