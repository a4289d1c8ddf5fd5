// Package shape gives structured-merge-diff the schema of a kind, as Kyverno gets it from the
// cluster's OpenAPI. Kubernetes: pkg/schemaconv in k8s.io/kube-openapi.
package shape

import (
	"strings"
	"sync"

	"sigs.k8s.io/structured-merge-diff/v6/schema"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/rule"
)

// Schema describes one kind.
type Schema struct {
	typed.ParseableType
	// IsGuessed is set for a custom kind without a definition, of which only the metadata is known.
	IsGuessed bool
}

type key struct {
	kind      kube.GVK
	isLenient bool
}

// builtIn holds what does not depend on the cluster text.
var builtIn sync.Map

// Of returns nil for a kind that only a subresource carries: the OpenAPI of its own group lacks it.
// A lenient schema takes any field.
func Of(e *rule.Evaluation, kind kube.GVK, isLenient bool) *Schema {
	k := key{kind, isLenient}
	if known := kubetype.Of(kind); known.IsKnown() {
		if e.Cluster.Discovery.ByKind(kind) == nil {
			return nil
		}
		build, _ := builtIn.LoadOrStore(k, sync.OnceValue(func() *Schema {
			b := newBuilder(isLenient)
			return b.finish(b.builtIn(known))
		}))
		return build.(func() *Schema)()
	}
	custom := rule.Cached(&e.Cache, func() map[key]*Schema { return map[key]*Schema{} })
	if custom[k] == nil {
		b := newBuilder(isLenient)
		written := e.Cluster.Schema(kind)
		custom[k] = b.finish(b.custom(written, isLenient || written == nil, true))
		custom[k].IsGuessed = written == nil
	}
	return custom[k]
}

// builder collects the named types of one schema.
type builder struct {
	isLenient bool
	types     []schema.TypeDef
	isNamed   map[string]bool
}

// The two types of a value that nothing describes. Only the second merges maps.
var (
	untyped = named("untyped")
	deduced = named("deduced")
)

func named(name string) schema.TypeRef { return schema.TypeRef{NamedType: &name} }

func scalar(sort schema.Scalar) schema.TypeRef {
	return schema.TypeRef{Inlined: schema.Atom{Scalar: &sort}}
}

func newBuilder(isLenient bool) *builder {
	anything := func(self schema.TypeRef, ofMaps schema.ElementRelationship) schema.TypeDef {
		return schema.TypeDef{Name: *self.NamedType, Atom: schema.Atom{
			Scalar: new(schema.Untyped),
			List:   &schema.List{ElementType: untyped, ElementRelationship: schema.Atomic},
			Map:    &schema.Map{ElementType: self, ElementRelationship: ofMaps},
		}}
	}
	return &builder{isLenient, []schema.TypeDef{anything(untyped, schema.Atomic), anything(deduced, schema.Separable)}, map[string]bool{}}
}

func (b *builder) finish(root schema.TypeRef) *Schema {
	return &Schema{ParseableType: typed.ParseableType{TypeRef: root, Schema: &schema.Schema{Types: b.types}}}
}

func (b *builder) builtIn(t *kubetype.Type) schema.TypeRef {
	switch t.Shape {
	case kubetype.Struct:
		return b.builtInStruct(t)
	case kubetype.Map:
		return schema.TypeRef{Inlined: schema.Atom{Map: &schema.Map{ElementType: b.builtIn(t.Field("")), ElementRelationship: atomicIf(t.IsAtomic())}}}
	case kubetype.List:
		list := listOf(b.builtIn(t.Item()), t.ListType, t.ListKeys)
		if t.ListType == "" && t.IsMerged() {
			list = listOf(list.ElementType, "map", strings.Fields(t.MergeKey))
		}
		return schema.TypeRef{Inlined: schema.Atom{List: list}}
	case kubetype.String, kubetype.Bytes:
		return scalar(schema.String)
	case kubetype.Bool:
		return scalar(schema.Boolean)
	case kubetype.Int, kubetype.Float:
		return scalar(schema.Numeric)
	case kubetype.Quantity, kubetype.IntOrString, kubetype.Time:
		return scalar(schema.Untyped)
	default:
		return untyped
	}
}

func (b *builder) builtInStruct(t *kubetype.Type) schema.TypeRef {
	reference := named(t.Name)
	if t.IsAtomic() {
		reference.ElementRelationship = new(schema.Atomic)
	}
	if b.isNamed[t.Name] {
		return reference
	}
	b.isNamed[t.Name] = true
	body := &schema.Map{}
	for _, field := range t.Fields() {
		body.Fields = append(body.Fields, schema.StructField{Name: field.Name, Type: b.builtIn(field.Type), Default: field.Default()})
	}
	if b.isLenient || body.Fields == nil {
		body.ElementType = deduced
	}
	b.types = append(b.types, schema.TypeDef{Name: t.Name, Atom: schema.Atom{Map: body}})
	return reference
}

func atomicIf(isAtomic bool) schema.ElementRelationship {
	if isAtomic {
		return schema.Atomic
	}
	return ""
}

func listOf(item schema.TypeRef, listType string, keys []string) *schema.List {
	switch listType {
	case "map":
		return &schema.List{ElementType: item, ElementRelationship: schema.Associative, Keys: keys}
	case "set":
		return &schema.List{ElementType: item, ElementRelationship: schema.Associative}
	}
	return &schema.List{ElementType: item, ElementRelationship: schema.Atomic}
}

// Deduced is for any kind: it merges maps and replaces lists. Kubernetes: NewDeducedTypeConverter in pkg/util/managedfields.
var Deduced = sync.OnceValue(func() *Schema { return newBuilder(true).finish(deduced) })
