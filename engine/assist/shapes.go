package assist

import (
	"slices"
	"strings"
	"sync"

	"whymatch/engine/internal/base/schema"
)

// documentAround returns the bounds of the YAML document that holds an offset.
func documentAround(text string, offset int) (from, to int) {
	from = strings.LastIndex(text[:offset], "\n---") + 1
	if length := strings.Index(text[offset:], "\n---"); length >= 0 {
		return from, offset + length
	}
	return from, len(text)
}

// valuesOf returns what follows a key on each line that starts with it, at any depth.
func valuesOf(document, key string) []string {
	var values []string
	for line := range strings.Lines(document) {
		if name, value, ok := cutKey(strings.TrimLeft(line, " -")); ok && name == key {
			value, _, _ = strings.Cut(value, " #")
			values = append(values, strings.Trim(value, " \r\n\"',"))
		}
	}
	return values
}

// policyShape returns the shape of a document of the policy text, whose first key on the way to
// the cursor is given. A document with no kind is taken for the part of a policy that has that key.
func policyShape(document, firstKey string) *schema.Shape {
	versions := valuesOf(document, "apiVersion")
	for _, name := range valuesOf(document, "kind") {
		kinds := slices.DeleteFunc(slices.Clone(schema.Kinds()), func(k schema.Kind) bool { return k.Kind != name })
		if len(kinds) > 0 {
			return kinds[max(0, slices.IndexFunc(kinds, func(k schema.Kind) bool { return slices.Contains(versions, k.APIVersion) }))].Shape
		}
	}
	policy := schema.Of("kyverno.io/v1", "ClusterPolicy")
	celSpec := schema.Of("policies.kyverno.io/v1", "ValidatingPolicy").At("spec")
	for _, part := range []*schema.Shape{policy, policy.At("spec"), policy.At("spec", "rules"), policy.At("spec", "rules", "match"), celSpec} {
		if part.At(firstKey) != nil {
			return part
		}
	}
	return policy
}

// shapeAt follows a path, also into conditions and nested loops, which Kyverno's CRD leaves open.
func shapeAt(root *schema.Shape, path []string) *schema.Shape {
	if i := slices.IndexFunc(path, func(key string) bool { return key == "preconditions" || key == "conditions" }); i >= 0 {
		return conditionsShape().At(path[i+1:]...)
	}
	return root.At(slices.CompactFunc(slices.Clone(path), func(a, b string) bool { return a == "foreach" && b == "foreach" })...)
}

var conditionsShape = sync.OnceValue(func() *schema.Shape {
	conditions := &schema.Shape{Type: schema.Array, Items: objectOf("key", "operator", "value", "message")}
	return &schema.Shape{Type: schema.Object, Fields: map[string]*schema.Shape{"any": conditions, "all": conditions}}
})

// requestShape is the short form. A manifest shares its `object`.
var requestShape = sync.OnceValue(func() *schema.Shape {
	object := objectOf("apiVersion", "kind", "metadata", "spec")
	object.Fields["metadata"] = objectOf("name", "namespace", "labels", "annotations")
	shape := objectOf("operation", "roles", "clusterRoles", "namespaceLabels", "subResource", "name", "namespace")
	shape.Fields["object"] = object
	shape.Fields["oldObject"] = object
	shape.Fields["userInfo"] = objectOf("username", "groups")
	shape.Fields["resource"] = objectOf("group", "version", "resource")
	shape.Fields["background"] = &schema.Shape{Type: schema.Boolean}
	shape.Fields["dryRun"] = shape.Fields["background"]
	return shape
})

func objectOf(names ...string) *schema.Shape {
	shape := &schema.Shape{Type: schema.Object, Fields: map[string]*schema.Shape{}}
	for _, name := range names {
		shape.Fields[name] = &schema.Shape{}
	}
	return shape
}
