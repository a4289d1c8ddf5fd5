package assist

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// shape returns what may be written at the place, and the help for its fields.
func (p place) shape() (*schema.Shape, table) {
	if p.source == report.SourcePolicy {
		return shapeAt(policyShape(p.document, append(slices.Clip(p.path), p.typed)[0]), p.path), policyFields
	}
	if p.source == report.SourceCluster {
		return nil, nil
	}
	switch kind := topLevelKind(p.document); {
	case kind == "":
		return requestShape().At(p.path...), requestFields
	case kind != "AdmissionReview":
		return requestShape().At("object").At(p.path...), requestFields
	case len(p.path) > 0 && p.path[0] == "request":
		return requestShape().At(p.path[1:]...), requestFields
	}
	return nil, nil
}

func topLevelKind(document string) string {
	for line := range strings.Lines(document) {
		if strings.HasPrefix(line, "kind:") {
			return valuesOf(line, "kind")[0]
		}
	}
	return ""
}

func (p place) fields() []Item {
	shape, help := p.shape()
	if shape == nil {
		return nil
	}
	var items []Item
	for _, name := range shape.Element().FieldNames() {
		item := Item{Label: name, Help: help.at(append(slices.Clip(p.path), name)).Str()}
		item.Common = item.Help != ""
		if p.quote == 0 && !strings.HasPrefix(strings.TrimLeft(p.after, identifierLetters), ":") {
			item.Insert = name + p.colonBefore(shape.At(name))
		}
		items = append(items, item)
	}
	return items
}

// A value that goes on the next lines leaves no space at the end of this one.
func (p place) colonBefore(value *schema.Shape) string {
	if !p.inFlow && (value.Type == schema.Object || value.Element().Type == schema.Object) {
		return ":"
	}
	return ": "
}

func (p place) values() []Item {
	shape, _ := p.shape()
	if shape == nil || len(p.path) == 0 {
		return nil
	}
	items := p.discovered()
	if items == nil {
		items = listedValues(shape.Element(), fieldValues.at(p.path))
	}
	if shape.Type == schema.Boolean {
		return items
	}
	return p.quoted(items)
}

// quoted puts each value in quotes that YAML would read as something else.
func (p place) quoted(items []Item) []Item {
	for i := range items {
		if written := yamlnode.Inline(items[i].Label); p.quote == 0 && written != items[i].Label {
			items[i].Insert = written
		}
	}
	return items
}

// listedValues prefers the values that have help: the schema's own lists also hold deprecated spellings.
func listedValues(shape *schema.Shape, help *yamlnode.Node) []Item {
	items := described(help)
	switch {
	case items != nil:
		return items
	case shape.Type == schema.Boolean:
		return named([]string{"true", "false"})
	}
	return named(shape.Enum)
}

// described makes an item of each entry of a table.
func described(help *yamlnode.Node) []Item {
	return collect.Map(help.Fields(), func(entry yamlnode.Field) Item { return Item{Label: entry.Name, Help: entry.Value.Str()} })
}

// wholePolicies are offered in a document that has nothing but the word that is being typed.
func (p place) wholePolicies() (items []Item) {
	if p.source != report.SourcePolicy || strings.Trim(p.document, "-\r\n") != p.typed {
		return nil
	}
	for _, template := range policyTemplates().Fields() {
		items = append(items, Item{Label: template.Name, Brief: "template", Insert: template.Value.Get("text").Str(), Help: template.Value.Get("help").Str()})
	}
	return items
}

// named makes an item of each different label.
func named(labels []string) []Item {
	return collect.Map(slices.Compact(slices.Sorted(slices.Values(labels))), func(label string) Item { return Item{Label: label} })
}

func (p place) endsWith(keys ...string) bool {
	return len(p.path) >= len(keys) && slices.Equal(p.path[len(p.path)-len(keys):], keys)
}
