package lint

import (
	"slices"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/lint/region"
	"whymatch/engine/internal/input/policy"
)

// part is one way for a block to hold: an entry of `any`, the whole of `all`, or the block itself.
type part struct {
	node    *yamlnode.Node
	filters []*yamlnode.Node
	region  region.Region
}

// selection is the match and the exclude of a written rule or of an autogen rule.
type selection struct{ matched, excluded []part }

func selectionOf(rule *yamlnode.Node) selection {
	return selection{partsOf(rule.Get("match")), partsOf(rule.Get("exclude"))}
}

func partsOf(block *yamlnode.Node) []part {
	var parts []part
	add := func(node *yamlnode.Node, filters ...*yamlnode.Node) {
		parts = append(parts, part{node, filters, region.Of(filters...)})
	}
	switch {
	case len(block.Get("any").Items()) > 0:
		for _, entry := range block.Get("any").Items() {
			add(entry, entry)
		}
	case len(block.Get("all").Items()) > 0:
		add(block.Get("all"), block.Get("all").Items()...)
	case block.Kind() == yamlnode.Map:
		add(block, block)
	}
	return parts
}

func filtersOf(parts ...part) []*yamlnode.Node {
	return collect.FlatMap(parts, func(p part) []*yamlnode.Node { return p.filters })
}

// kindsOf returns each kind that the filters write.
func kindsOf(filters ...*yamlnode.Node) []*yamlnode.Node {
	kinds := collect.FlatMap(filters, func(filter *yamlnode.Node) []*yamlnode.Node { return filter.Get("resources", "kinds").Items() })
	return slices.DeleteFunc(kinds, func(kind *yamlnode.Node) bool { return kind.Kind() != yamlnode.String })
}

func (s selection) filters() []*yamlnode.Node {
	return filtersOf(slices.Concat(s.matched, s.excluded)...)
}

// hasBlank reports whether a filter of the part says nothing at all. Kyverno never lets such a one hold.
func (p part) hasBlank() bool {
	return slices.ContainsFunc(p.filters, func(filter *yamlnode.Node) bool {
		return len(region.Of(filter)) == 0 && !slices.ContainsFunc(policy.IdentityFields, func(name string) bool { return filter.Has(name) })
	})
}

// allows reports whether no list of operations in the part leaves one out.
func (p part) allows(operation string) bool {
	return !slices.ContainsFunc(p.region.With(region.Operations), func(c region.Constraint) bool { return !slices.Contains(c.Node.Strings(), operation) })
}

// every reports whether there are items, and all of them pass.
func every[T any](items []T, passes func(T) bool) bool {
	return len(items) > 0 && !slices.ContainsFunc(items, func(item T) bool { return !passes(item) })
}

// selectsByName reports whether every part of match has names.
func (p *pass) selectsByName() bool {
	return every(p.written.matched, func(matched part) bool { return len(matched.region.With(region.Names)) > 0 })
}
