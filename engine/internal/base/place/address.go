package place

import (
	"strconv"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Items has the place of each map in an object's lists.
type Items map[*yamlnode.Node]*Place

// ItemsOf indexes an object.
func ItemsOf(object *yamlnode.Node) Items {
	items := Items{}
	items.add(Object(object))
	return items
}

func (items Items) add(at *Place) {
	for _, field := range at.Node.Fields() {
		if field.Value.Len() > 0 {
			items.add(at.Field(field.Name))
		}
	}
	for i, item := range at.Node.Items() {
		if item.Kind() == yamlnode.Map && items[item] == nil {
			items[item] = at.Item(i)
			items.add(items[item])
		}
	}
}

// From returns the place of an element that is a part of the object. The source may be nil.
func (p *Place) From(source *Place) *Place {
	element := *p
	element.source = source
	return &element
}

// Address reads `spec.containers[app].image`. In an element that is no part of the object it starts at `element`.
func (p *Place) Address() string {
	switch {
	case p.source != nil:
		return p.source.Address()
	case p.IsTop() && p.name == "":
		return ""
	case p.IsTop():
		return "element"
	case !p.isItem:
		return strings.TrimPrefix(p.parent.Address()+"."+report.Shorten(show.Path([]any{p.name})), ".")
	}
	if name := p.Node.Get("name").Str(); name != "" {
		return p.parent.Address() + "[" + report.Shorten(name) + "]"
	}
	return p.parent.Address() + "[" + strconv.Itoa(p.index) + "]"
}

// Pointer is the path as Kyverno's messages have it: "/spec/containers/0/".
func (p *Place) Pointer() string {
	switch {
	case p.parent == nil:
		return "/"
	case p.isItem:
		return p.parent.Pointer() + strconv.Itoa(p.index) + "/"
	}
	return p.parent.Pointer() + p.name + "/"
}

// Type is the place's type in a built-in kind.
func (p *Place) Type() *kubetype.Type {
	switch {
	case p.source != nil:
		return p.source.Type()
	case p.IsTop() && p.name != "":
		return &kubetype.Type{}
	case p.IsTop():
		return kubetype.Of(kube.KindOf(p.Node.Get("apiVersion").Str(), p.Node.Get("kind").Str()))
	case p.isItem:
		return p.parent.Type().Item()
	}
	return p.parent.Type().Field(p.name)
}

// NearestWritten is the innermost map or list around the place that is in a text.
func (p *Place) NearestWritten() report.Range {
	if p.IsTop() {
		return report.Range{}
	}
	if at := p.parent.Got().At; !at.IsZero() {
		return at
	}
	return p.parent.NearestWritten()
}
