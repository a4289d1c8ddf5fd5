package patch

import (
	"errors"
	"slices"

	"whymatch/engine/internal/base/place"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/report"
)

// resolveItems adds to a list of the patch, for each item with anchors, a copy for every item of
// the object that meets them. The items with anchors are taken out later.
func (a *anchors) resolveItems(patch *yamlnode.Node, at *place.Place) (*yamlnode.Node, error) {
	if patch.Child(0).Kind() != yamlnode.Map {
		return patch, nil
	}
	if !at.Node.IsNull() && at.Node.Kind() != yamlnode.List {
		return patch, mismatch(patch, at)
	}
	items := slices.Clone(patch.Items())
	for _, item := range patch.Items() {
		if err := a.Budget.SpendOn(item.Value()); err != nil {
			return patch, err
		}
		if !hasAnchor(item, decidesPatch) {
			continue
		}
		copies, err := a.resolveItem(item, at)
		items = append(items, copies...)
		if err != nil {
			return patch.Derive(items), err
		}
	}
	return patch.Derive(items), nil
}

// resolveItem has a quirk: one copy of the item goes from each item of the object to the next, so
// the first decides every `+(name)` for all of them.
func (a *anchors) resolveItem(item *yamlnode.Node, list *place.Place) (copies []*yamlnode.Node, err error) {
	isGlobal := hasAnchor(item, func(anchor pattern.Anchor) bool { return anchor == pattern.Global })
	if list.Node.Len() == 0 {
		return nil, a.resolveWithoutItems(item, list)
	}
	none := &unmetAnchor{at: list, isInList: true}
	isMet := false
	for i := range list.Node.Items() {
		at := list.Item(i)
		item, err = a.resolve(item, at)
		if unmet, isUnmet := errors.AsType[*unmetAnchor](err); isUnmet {
			none.add(unmet, at)
			continue
		}
		if err == nil && !isGlobal {
			copies, err = a.appendCopy(copies, item, at)
		}
		if err != nil {
			return copies, err
		}
		isMet = true
	}
	switch {
	case isMet:
	case none.isGlobal():
		return nil, none
	default:
		a.noteIdle(none.step)
	}
	return copies, nil
}

// resolveWithoutItems lets a global anchor hold for an empty list, and not for an absent one.
func (a *anchors) resolveWithoutItems(item *yamlnode.Node, list *place.Place) error {
	if list.Node == nil {
		_, err := a.resolve(item, list)
		unmet, isUnmet := errors.AsType[*unmetAnchor](err)
		if isUnmet && unmet.isGlobal() {
			return &unmetAnchor{field: unmet.field, at: list}
		}
		if err != nil && !isUnmet {
			return err
		}
	}
	a.noteIdle(func() report.Step { return noItems(item, list) })
	return nil
}

// appendCopy gives the copy the name of the object's item, which is what the merge will find it by.
func (a *anchors) appendCopy(copies []*yamlnode.Node, item *yamlnode.Node, at *place.Place) ([]*yamlnode.Node, error) {
	name := at.Node.Get("name")
	if name.IsNull() || isCollection(name) && name.Len() == 0 {
		a.noteIdle(func() report.Step { return nameless(item, at) })
		return copies, nil
	}
	if err := a.Budget.SpendOn(item.Value()); err != nil {
		return copies, err
	}
	plain, isEmpty, err := strip(item, true)
	switch {
	case isEmpty || err != nil:
		return copies, err
	case plain.Kind() != yamlnode.Map:
		return copies, jmespath.Errorf(jmespath.Invalid, "an item with anchors must be a map")
	}
	return append(copies, plain.With("name", name)), nil
}

func decidesPatch(anchor pattern.Anchor) bool {
	return anchor.IsCondition() || anchor == pattern.AddIfAbsent
}

// hasAnchor looks at every level. A string in parentheses counts too, whichever anchor is asked for.
func hasAnchor(n *yamlnode.Node, counts func(pattern.Anchor) bool) bool {
	for _, field := range n.Fields() {
		if counts(pattern.AnchorOf(field.Name)) || hasAnchor(field.Value, counts) {
			return true
		}
	}
	for _, item := range n.Items() {
		if hasAnchor(item, counts) {
			return true
		}
	}
	return pattern.AnchorOf(n.Str()).IsCondition()
}
