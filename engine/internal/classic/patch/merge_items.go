package patch

import (
	"slices"

	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

// comparisonsPerUnit prices the searches of a list, which take time by the square of its length.
const comparisonsPerUnit = 2

// mergeItems merges two lists by their merge keys. The items that the patch names come first.
func (m *merger) mergeItems(at *place.Place, patch *yamlnode.Node, s schema) (*yamlnode.Node, error) {
	keys := s.keys()
	all := slices.Concat(patch.Items(), at.Node.Items())
	var items []*yamlnode.Node
	var err error
	switch {
	case keys == nil:
		items, err = mergeScalars(all, at)
	case len(keys) == 1 && isRegular(at.Node, keys) && isRegular(patch, keys):
		items, err = m.mergeRegular(at, patch, s)
	default:
		items, err = m.mergeIrregular(at, patch, s)
	}
	if err != nil || slices.Equal(items, at.Node.Items()) {
		return at.Node, err
	}
	return at.Node.Derive(items), nil
}

func mergeScalars(all []*yamlnode.Node, at *place.Place) (items []*yamlnode.Node, err error) {
	seen := map[string]bool{}
	for _, item := range all {
		if isCollection(item) && !isEmptyMap(item) {
			return nil, jmespath.Errorf(jmespath.Invalid, "%s is a list of strings, and would get %s", at, item.Kind())
		}
		if text := textOf(item); !seen[text] && !item.IsNull() && !isCollection(item) {
			seen[text] = true
			items = append(items, item)
		}
	}
	return items, nil
}

// isRegular reports whether each item has a key of its own, and no directive.
func isRegular(list *yamlnode.Node, keys []string) bool {
	for _, item := range list.Items() {
		if item.Get(keys[0]).Str() == "" || item.Get(directiveKey) != nil {
			return false
		}
	}
	return list.Len() < 2 || len(identities(list.Items(), keys)) == list.Len()
}

// mergeRegular gives what mergeIrregular would, in linear time.
func (m *merger) mergeRegular(at *place.Place, patch *yamlnode.Node, s schema) (items []*yamlnode.Node, err error) {
	key := s.keys()[0]
	unpatched := make(map[string]int, at.Node.Len())
	for i, item := range at.Node.Items() {
		unpatched[item.Get(key).Str()] = i
	}
	add := func(into *place.Place, over *yamlnode.Node) {
		if err == nil {
			var merged *yamlnode.Node
			merged, err = m.merge(into, over, s.item())
			items = append(items, merged)
		}
	}
	for _, over := range patch.Items() {
		position, isThere := unpatched[over.Get(key).Str()]
		if !isThere {
			position = at.Node.Len()
		}
		delete(unpatched, over.Get(key).Str())
		add(at.Item(position), over)
	}
	for i, item := range at.Node.Items() {
		if _, isLeft := unpatched[item.Get(key).Str()]; isLeft {
			add(at.Item(i), nil)
		}
	}
	return items, err
}

// mergeIrregular follows kyaml step by step, for two keys, repeated or missing keys, and directives.
func (m *merger) mergeIrregular(at *place.Place, patch *yamlnode.Node, s schema) ([]*yamlnode.Node, error) {
	keys := s.keys()
	all := identities(slices.Concat(patch.Items(), at.Node.Items()), keys)
	if len(all) == 0 {
		return nil, nil
	}
	length := at.Node.Len() + patch.Len()
	if err := m.budget.Spend(length * length / comparisonsPerUnit); err != nil {
		return nil, err
	}
	if len(keys) > 1 {
		completeEach(all)
	}
	m.noteKeyless(at, patch, keys[0])
	used := usedKeys(all...)
	present := slices.Clone(at.Node.Items())
	var named []*yamlnode.Node
	for _, id := range all {
		position := indexOf(present, keys, id)
		item := at.Holding(at.Node.Derive(present)).Item(position)
		over := patch.Child(indexOf(patch.Items(), keys, id))
		if at.Node == patch {
			over = item.Node
		}
		merged, err := m.merge(item, over, s.item())
		switch {
		case err != nil:
			return nil, err
		case merged == nil || isEmptyMap(merged):
			present = put(present, pick(keys, used), pick(id, used), nil)
			continue
		case position >= 0 && (over == item.Node || over.Get(directiveKey).Str() != directReplace):
			present[position] = merged
		}
		named = put(named, pick(keys, used), pick(id, used), merged)
	}
	for _, item := range present {
		if !item.IsNull() && item.Kind() != yamlnode.Map {
			return nil, jmespath.Errorf(jmespath.Invalid, "%s is a list of maps, and has %s", at, item.Kind())
		}
	}
	return putBack(named, present, pick(keys, used)), nil
}

// putBack lays the object's items over the merged ones. That is why the last of two items with one
// key wins, and why `$patch: replace` in an item has no effect.
func putBack(items, present []*yamlnode.Node, keys []string) []*yamlnode.Node {
	for _, item := range present {
		var values []string
		for _, key := range keys {
			if item.Get(key) != nil {
				values = append(values, textOf(item.Get(key)))
			}
		}
		if len(keys) > 1 {
			items = put(items, keys, values, nil)
		}
		items = put(items, keys, values, item)
	}
	return items
}

func (m *merger) noteKeyless(at *place.Place, patch *yamlnode.Node, key string) {
	for _, item := range patch.Items() {
		if !item.Has(key) && len(m.notes) < mostIdle {
			m.notes = append(m.notes, report.Note{Code: "no-merge-key", At: item.HeadRange(),
				Text: "Kyverno merges " + at.String() + " by " + report.Code(key) + ". An item that reaches the merge without one removes the list's other items. A list of the patch can have only one item with anchors."})
			return
		}
	}
}
