package patch

import (
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/pattern"
)

// Kyverno: deleteConditionElements and deleteAnchors in pkg/engine/mutate/patch/strategicPreprocessing.go.

// stripTop takes the decided anchors out of a patch. At its top level, one that holds more than
// conditions keeps its parentheses, and is merged under that name.
func stripTop(patch *yamlnode.Node) (*yamlnode.Node, error) {
	var fields []yamlnode.Field
	for _, field := range patch.Fields() {
		value, isEmpty, err := strip(field.Value, pattern.AnchorOf(field.Name).IsCondition())
		if err != nil {
			return nil, err
		}
		if !isEmpty {
			field.Value = value
			fields = append(fields, field)
		}
	}
	return patch.WithFields(fields), nil
}

// strip reports isEmpty for a value that is to go altogether. That includes a map written as `{}`.
func strip(n *yamlnode.Node, isCondition bool) (plain *yamlnode.Node, isEmpty bool, err error) {
	switch n.Kind() {
	case yamlnode.Map:
		return stripFields(n)
	case yamlnode.List:
		return stripItems(n)
	}
	return n, isCondition, nil
}

func stripFields(n *yamlnode.Node) (plain *yamlnode.Node, isEmpty bool, err error) {
	var fields []yamlnode.Field
	isKept := map[string]bool{}
	for _, field := range n.Fields() {
		anchor, name := pattern.ParseKey(field.Name)
		field.Value, isEmpty, err = strip(field.Value, anchor.IsCondition())
		if err != nil {
			return nil, false, err
		}
		if anchor.IsCondition() {
			field.Name = name
		}
		// Of `(name)` and `name` side by side, the merge finds only the first.
		if !isEmpty && !isKept[field.Name] {
			isKept[field.Name] = true
			fields = append(fields, field)
		}
	}
	return n.WithFields(fields), len(fields) == 0, nil
}

// stripItems has a quirk: Kyverno removes an item by the position that it had before any was
// removed, so from the second on it takes the wrong one, or panics.
func stripItems(n *yamlnode.Node) (plain *yamlnode.Node, isEmpty bool, err error) {
	items := slices.Clone(n.Items())
	var doomed []int
	for i, item := range items {
		isDoomed := hasAnchor(item, decidesPatch)
		if !isDoomed {
			items[i], isDoomed, err = strip(item, false)
		}
		if err != nil {
			return nil, false, err
		}
		if isDoomed {
			doomed = append(doomed, i)
		}
	}
	for earlier, i := range doomed {
		if i+earlier >= len(items) {
			return nil, false, jmespath.Errorf(jmespath.Crash, "Kyverno panics as it takes more than one item with anchors out of a list")
		}
		items[i+earlier] = nil
	}
	items = slices.DeleteFunc(items, func(item *yamlnode.Node) bool { return item == nil })
	return n.Derive(items), len(items) == 0 && n.Len() > 0, nil
}
