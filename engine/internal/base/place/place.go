// Package place follows the way to a part of an object, so that a sentence can name it and a change can reach it.
package place

import (
	"cmp"
	"slices"
	"strconv"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Place is a part of an object, with the way to it, so that a sentence can name it.
type Place struct {
	// Node is nil for a field that the object lacks.
	Node *yamlnode.Node

	parent *Place
	// name is a field's name. At the top it is what to call the whole, if that is not the object.
	name   string
	index  int
	isItem bool
	// source is where an element is in the object, if that is known.
	source *Place
}

// Object is the place of a request's object.
func Object(node *yamlnode.Node) *Place { return &Place{Node: node} }

// Element is the place of something that is checked on its own, under a name such as ItemName gives.
func Element(node *yamlnode.Node, name string) *Place { return &Place{Node: node, name: name} }

// Field leads into a map.
func (p *Place) Field(name string) *Place {
	return &Place{Node: p.Node.Get(name), parent: p, name: name}
}

// Item leads into a list.
func (p *Place) Item(index int) *Place {
	return &Place{Node: p.Node.Child(index), parent: p, index: index, isItem: true}
}

// Holding returns the same place with another value in it.
func (p *Place) Holding(node *yamlnode.Node) *Place {
	other := *p
	other.Node = node
	return &other
}

// IsTop reports whether the place is the whole object or element.
func (p *Place) IsTop() bool { return p.parent == nil }

// IsItem reports whether the place is in a list.
func (p *Place) IsItem() bool { return p.isItem }

// Top is the whole object or element.
func (p *Place) Top() *Place {
	if p.IsTop() {
		return p
	}
	return p.parent.Top()
}

// Holder is the place of the map or the list that holds this one. At the top it is the top.
func (p *Place) Holder() *Place { return cmp.Or(p.parent, p) }

// Name is the name of the field, or of the list that holds the item.
func (p *Place) Name() string {
	if p.isItem {
		return p.parent.Name()
	}
	return p.name
}

// ItemName reads "the container `app`", or "item 2 of `rules`".
func ItemName(list string, index int, item *yamlnode.Node) string {
	name := item.Get("name").Str()
	noun := kube.Nouns[list]
	switch {
	case name == "":
		return "item " + strconv.Itoa(index+1) + " of " + report.Code(list)
	case noun == "":
		return "the item " + report.Code(name) + " of " + report.Code(list)
	}
	return "the " + noun + " " + report.Code(name)
}

// NewItem reads "the container `app`", or "the variable `TZ` to the container `app`", for an item with a name.
func (p *Place) NewItem() string {
	name := report.Code(p.Node.Get("name").Str())
	noun := kube.Nouns[p.Name()]
	switch {
	case noun == "":
		return "the item " + name + " to " + p.parent.String()
	case p.parent.Owner() == "":
		return "the " + noun + " " + name
	}
	return "the " + noun + " " + name + " to " + p.parent.Owner()
}

// AnyItem reads "any container", or "any item of `rules`", for the place of a list.
func (p *Place) AnyItem() string {
	if noun := kube.Nouns[p.name]; noun != "" && p.Owner() == "" {
		return "any " + noun
	}
	return "any item of " + p.String()
}

// Owner names the innermost list item that is or holds the place. It is empty for the object itself.
func (p *Place) Owner() string {
	switch {
	case p.parent == nil:
		return p.name
	case !p.isItem:
		return p.parent.Owner()
	}
	name := ItemName(p.Name(), p.index, p.Node)
	if outer := p.parent.Owner(); outer != "" {
		return name + " in " + outer
	}
	return name
}

// Subject is the Owner, or "the object".
func (p *Place) Subject() string { return cmp.Or(p.Owner(), "the object") }

// Path spells the fields between the Owner and the place. It is empty for the Owner itself.
func (p *Place) Path() string {
	var path []any
	for at := p; !at.IsTop() && !at.isItem; at = at.parent {
		path = append(path, at.name)
	}
	slices.Reverse(path)
	return show.Path(path)
}

// String reads "`spec.replicas`", "`image` of the container `app`" or "the container `app`".
func (p *Place) String() string {
	path := p.Path()
	switch {
	case path == "":
		return p.Subject()
	case p.Owner() == "":
		return report.Code(path)
	}
	return report.Code(path) + " of " + p.Owner()
}

// Lacking reads "the container `app` has no `readinessProbe`".
func (p *Place) Lacking() string { return p.Subject() + " has no " + report.Code(p.Path()) }

// Got is the place as one side of a check. An absent field is shown at the map that lacks it.
func (p *Place) Got() report.Value {
	if p.Node == nil && p.parent != nil {
		return report.Value{At: p.parent.Got().At}
	}
	if p.Node.Len() > 0 {
		return report.Value{At: p.Node.HeadRange()}
	}
	return report.Value{Text: show.Value(p.Node.Value()), At: p.Node.Range()}
}

// Origin says who wrote the value, or took it away, if that is not the user.
func (p *Place) Origin() *report.Origin {
	if p.Node == nil && p.parent != nil {
		return cmp.Or(p.parent.Node.OriginOf(p.name), p.ownerOrigin())
	}
	return p.Node.Origin()
}

// ownerOrigin says who added the list item that holds the place, such as a Pod's token volume.
func (p *Place) ownerOrigin() *report.Origin {
	if p.isItem || p.IsTop() {
		return p.Node.Origin()
	}
	return p.parent.ownerOrigin()
}

// Reads has FactDefaults for an absent field that the API server could fill in.
func (p *Place) Reads() report.Facts {
	top := p
	for top.parent != nil && top.parent.parent != nil {
		top = top.parent
	}
	if p.Node != nil || top.name == "metadata" {
		return 0
	}
	return report.FactDefaults
}
