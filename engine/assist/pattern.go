package assist

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/report"
)

// overlay is a part of a rule that has the shape of an object: a pattern, a patch, or data to generate.
type overlay struct {
	// syntax has the help for its `anchors` and `operators`.
	syntax *yamlnode.Node
	// at is the type at the cursor. For a list it is that of the items.
	at *kubetype.Type
}

// overlay returns nil outside one.
func (p place) overlay() *overlay {
	start := slices.IndexFunc(p.path, func(key string) bool { return overlays().Get(key) != nil })
	if p.source != report.SourcePolicy || start < 0 || p.path[start] == "data" && !slices.Contains(p.path[:start], "generate") {
		return nil
	}
	t := p.subjectType(p.path[start], slices.Contains(p.path[:start], "foreach"))
	for _, key := range p.path[start+1:] {
		_, name := pattern.ParseKey(key)
		t = itemType(t.Field(name))
	}
	return &overlay{overlays().Get(p.path[start]), t}
}

func itemType(t *kubetype.Type) *kubetype.Type {
	if t.Shape == kubetype.List {
		return t.Item()
	}
	return t
}

// complete takes the word at the end of what is typed, which may follow the opening of an anchor.
func (o *overlay) complete(p place, word string) (items []Item) {
	opening := strings.TrimSuffix(p.typed, word)
	isAnchored := o.syntax.Has("anchors", opening+")")
	isMap := o.at.Shape == kubetype.Struct || o.at.Shape == kubetype.Map || !o.at.IsKnown()
	switch {
	case opening != "" && !isAnchored:
	case p.key && isMap:
		for _, field := range o.at.Fields() {
			items = append(items, p.fieldItem(field, isAnchored))
		}
		if !isAnchored {
			items = append(items, o.anchors()...)
		}
	case p.value && o.at.Shape == kubetype.Bool:
		items = named([]string{"true", "false"})
	case p.value:
		items = p.quoted(described(o.syntax.Get("operators")))
	}
	return items
}

func (p place) fieldItem(field kubetype.Field, isAnchored bool) Item {
	item := Item{Label: field.Name, Detail: "is " + typeName(field.Type), Common: true}
	if p.quote != 0 || strings.IndexAny(strings.TrimLeft(p.after, identifierLetters), ":)") == 0 {
		return item
	}
	item.Insert = field.Name
	if isAnchored {
		item.Insert += ")"
	}
	item.Insert += ":"
	if shape := itemType(field.Type).Shape; p.inFlow || shape != kubetype.Struct && shape != kubetype.Map {
		item.Insert += " "
	}
	return item
}

func (o *overlay) anchors() []Item {
	items := described(o.syntax.Get("anchors"))
	for i := range items {
		items[i].Insert = strings.TrimSuffix(items[i].Label, ")")
	}
	return items
}

var shapeNames = map[kubetype.Shape]string{
	kubetype.List: "a list", kubetype.Map: "a map", kubetype.String: "a string", kubetype.Bool: "a boolean", kubetype.Int: "an integer",
	kubetype.Float: "a number", kubetype.Bytes: "base64", kubetype.Quantity: "a quantity", kubetype.IntOrString: "an integer or a string",
	kubetype.Time: "a time", kubetype.Any: "any value", kubetype.Struct: "a map",
}

func typeName(t *kubetype.Type) string {
	if t.Shape == kubetype.List {
		return "a list, of which each item is " + typeName(t.Item())
	}
	return shapeNames[t.Shape]
}

// help explains the anchor of a key, or the operators in a value.
func (o *overlay) help(scalar string, isKey bool) string {
	if anchor, _ := pattern.ParseKey(scalar); isKey {
		return o.syntax.Get("anchors", string(anchor)+")").Str()
	}
	if strings.Contains(scalar, "{{") {
		return ""
	}
	var sentences []string
	for _, operator := range pattern.Operators(scalar) {
		sentences = append(sentences, o.syntax.Get("operators", operator).Str())
	}
	return strings.TrimSpace(strings.Join(sentences, " "))
}
