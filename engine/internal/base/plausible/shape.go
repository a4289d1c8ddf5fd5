package plausible

import (
	"slices"

	"whymatch/engine/internal/base/images"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/base/yamlnode"
)

// Some returns one ordinary value of the field's type, whatever that is.
func (f Field) Some() *yamlnode.Node {
	switch f.Type.Shape {
	case kubetype.List:
		return yamlnode.From([]*yamlnode.Node{Field{Name: f.Name, Type: f.Type.Item()}.Some()})
	case kubetype.Map:
		key := word
		if f.Type.Field(key).Shape == kubetype.Quantity {
			key = "memory"
		}
		return yamlnode.Object(key, Field{Name: key, Type: f.Type.Field(key)}.Some())
	case kubetype.Struct:
		return Completed(f.Type, yamlnode.Object())
	}
	return yamlnode.From(append(f.Values(nil), word)[0])
}

// Completed adds to a new struct what the API server would not take it without.
func Completed(t *kubetype.Type, fields *yamlnode.Node) *yamlnode.Node {
	var required []string
	switch t.Name {
	case "v1/Container", "v1/EphemeralContainer":
		required = []string{"image"}
	case "v1/Probe":
		if !fields.Has("exec") && !fields.Has("httpGet") && !fields.Has("grpc") {
			required = []string{"tcpSocket"}
		}
	}
	lacking := yamlnode.Object()
	for _, field := range t.Fields() {
		isScalar := field.Shape == kubetype.String || field.Shape == kubetype.Int || field.Shape == kubetype.IntOrString
		if fields.Get(field.Name) == nil && (field.IsAlwaysWritten && isScalar || slices.Contains(required, field.Name)) {
			lacking = lacking.With(field.Name, Field{Name: field.Name, Type: field.Type}.Some())
		}
	}
	return yamlnode.Merge(lacking, fields)
}

// Misfits counts the parts of a value that its type has no room for.
func Misfits(t *kubetype.Type, value *yamlnode.Node) (count int) {
	if !t.IsKnown() || t.Shape == kubetype.Any || value.IsNull() {
		return 0
	}
	isMap := t.Shape == kubetype.Struct || t.Shape == kubetype.Map
	switch kind := value.Kind(); {
	case isMap != (kind == yamlnode.Map), (t.Shape == kubetype.List) != (kind == yamlnode.List), (t.Shape == kubetype.Bool) != (kind == yamlnode.Bool):
		return 1
	case t.Shape == kubetype.String && kind != yamlnode.String, t.Shape == kubetype.Int && kind != yamlnode.Number:
		return 1
	}
	for _, item := range value.Items() {
		count += Misfits(t.Item(), item)
	}
	for _, field := range value.Fields() {
		count += Misfits(t.Field(field.Name), field.Value)
		if !t.Field(field.Name).IsKnown() || t.Shape == kubetype.Struct && !takes(field.Name, field.Value) {
			count++
		}
	}
	return count
}

// takes is false for an image or for labels that no cluster would accept.
func takes(field string, value *yamlnode.Node) bool {
	if field == "image" && value.Kind() == yamlnode.String {
		_, err := images.Split(value.Str())
		return err == nil
	}
	return field != "labels" || !slices.ContainsFunc(value.Fields(), func(label yamlnode.Field) bool {
		return !kube.IsLabelKey(label.Name) || !kube.IsLabelValue(label.Value.Str())
	})
}
