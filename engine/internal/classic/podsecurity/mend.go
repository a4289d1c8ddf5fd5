package podsecurity

import (
	"slices"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// remedy is the check's demand and its mended value, made to fit the field.
func (v *violation) remedy() (demand string, mended any) {
	switch {
	case v.isOfAnnotation():
		return "needs `runtime/default` or `localhost/…`", "runtime/default"
	case v.Name() == "drop":
		return "needs `ALL` in it", []any{"ALL"}
	case v.lacksInherited():
		return v.of.demand + " there or on the Pod", v.of.mended
	}
	return v.of.demand, v.of.mended
}

// mend returns the change after which the field is no longer at fault.
func (v *violation) mend() []report.Change {
	switch {
	case v.isOfVolume():
		volume := v.Holder()
		return volume.Changes(yamlnode.Object("name", volume.Node.Get("name").Str(), "emptyDir", yamlnode.Object()))
	case v.Name() == "add":
		return v.Changes(without(v.Node, func(item *yamlnode.Node) bool { return slices.Contains(v.values, item.Str()) }))
	case v.of.control == "Sysctls":
		list := v.Holder().Holder()
		return list.Changes(without(list.Node, v.of.itemsAtFault()))
	}
	if _, mended := v.remedy(); mended != nil {
		return v.Changes(yamlnode.From(mended))
	}
	return v.Changes(nil)
}

// itemsAtFault tells the items with a field that is a violation, and is not pardoned.
func (f *failure) itemsAtFault() func(*yamlnode.Node) bool {
	isAtFault := map[*yamlnode.Node]bool{}
	for _, v := range f.violations {
		if v.stands() {
			isAtFault[v.Holder().Node] = true
		}
	}
	return func(item *yamlnode.Node) bool { return isAtFault[item] }
}

// without returns a list of the other items, or nil if there are none.
func without(list *yamlnode.Node, goes func(*yamlnode.Node) bool) *yamlnode.Node {
	kept := slices.DeleteFunc(slices.Clone(list.Items()), goes)
	if len(kept) == 0 {
		return nil
	}
	return yamlnode.From(kept)
}
