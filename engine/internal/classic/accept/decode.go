package accept

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/schema"
	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// Kyverno cannot tell these from absent fields when they are false or empty. Nor can it tell an empty string.
var (
	absentWhenFalse = []string{"synchronize", "orphanDownstreamOnPolicyDelete"}
	absentWhenEmpty = []string{"resources", "clone", "cloneList"}
)

// specShape is what Kyverno decodes a policy of any version into.
func specShape() *schema.Shape { return schema.Of("kyverno.io/v1", "ClusterPolicy").At("spec") }

// decode returns a value as Kyverno holds it, without the fields that it takes to be absent. Where
// the schema is open, Go's JSON decoder has the last word: it reads a field in any letter case,
// drops an unknown one, and fails on a wrong type. There, loose is set.
func (f *findings) decode(n *yamlnode.Node, shape *schema.Shape, loose bool) *yamlnode.Node {
	switch {
	case n.IsNull() || shape == nil || shape.Type == "":
		return n
	case !shape.Takes(n):
		if loose {
			f.add(schema.WrongType(n, shape))
		}
		return n
	case shape.Type == schema.Array:
		items := collect.Map(n.Items(), func(item *yamlnode.Node) *yamlnode.Node { return f.decode(item, shape.Items, loose) })
		if !slices.Equal(items, n.Items()) {
			return n.Derive(items)
		}
	case shape.Type == schema.Object:
		return f.decodeFields(n, shape, loose)
	}
	return n
}

func (f *findings) decodeFields(n *yamlnode.Node, shape *schema.Shape, loose bool) *yamlnode.Node {
	kept := make([]any, 0, 2*n.Len())
	changed := false
	for _, field := range n.Fields() {
		name, value := field.Name, field.Value
		if shape.Values == nil {
			name = f.fieldName(n, field, shape, loose || shape.Open)
			value = f.decodeField(name, value, shape, loose || name != field.Name)
		}
		if name == "" || value.IsNull() {
			changed = true
			continue
		}
		kept = append(kept, name, value)
		changed = changed || name != field.Name || value != field.Value
	}
	if changed {
		return n.Derive(yamlnode.Object(kept...))
	}
	return n
}

// fieldName returns the field that a key is read into, or "" if it is dropped.
func (f *findings) fieldName(n *yamlnode.Node, field yamlnode.Field, shape *schema.Shape, loose bool) string {
	if shape.Fields[field.Name] != nil {
		return field.Name
	}
	if !loose {
		return "" // the schema has refused it
	}
	unused := slices.DeleteFunc(shape.FieldNames(), func(name string) bool { return n.Get(name) != nil })
	meant := spelling.Closest(field.Name, unused)
	if strings.EqualFold(meant, field.Name) {
		return meant
	}
	problem := warning(codeIgnoredField, field.Key.Range(), "Kyverno drops %s without a word, since it is not a field here. Use %s.", report.Code(field.Name), schema.Choice(shape.FieldNames()))
	if meant != "" {
		problem = problem.WithFix("Rename", report.Code(field.Name)+" to "+report.Code(meant), edit.Rename(field.Value, meant)...)
	}
	f.add(problem)
	return ""
}

func (f *findings) decodeField(name string, value *yamlnode.Node, owner *schema.Shape, loose bool) *yamlnode.Node {
	shape := owner.Fields[name]
	switch {
	case shape == nil:
		return nil
	case shape.Type == "" && (name == "preconditions" || name == "conditions"):
		return f.decodeConditions(value)
	case shape.Type == "" && name == "foreach":
		return f.decode(value, &schema.Shape{Type: schema.Array, Items: owner}, true)
	}
	value = f.decode(value, shape, loose)
	switch {
	case shape.Type == schema.String && value.Kind() == yamlnode.String && value.Str() == "" && name != "parameterNotFoundAction",
		!value.BoolOr(true) && slices.Contains(absentWhenFalse, name),
		value.Kind() == yamlnode.Map && value.Len() == 0 && slices.Contains(absentWhenEmpty, name):
		return nil
	}
	return value
}

// decodeConditions reads either a list of conditions or a map of `any` and `all`.
// Kyverno: ConditionsWrapper in api/kyverno/v1/wrappers.go.
func (f *findings) decodeConditions(n *yamlnode.Node) *yamlnode.Node {
	shape := specShape().At("rules", "validate", "foreach", "preconditions")
	if n.Kind() == yamlnode.List {
		shape = shape.At("all")
	} else if n.Has("key") && !n.Has("any") && !n.Has("all") {
		f.add(warning(codeIgnoredField, n.HeadRange(), "This condition is not in a list, so Kyverno drops it without a word and goes on as if it held. Put it under `all`.").
			WithFix("Put", "it under `all`", edit.Enlist(n, "all")...))
		return n.Derive(yamlnode.Object())
	}
	return f.decode(n, shape, true)
}
