package mutation

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/types/ref"
	"google.golang.org/protobuf/types/known/structpb"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/report"
)

// Kubernetes: pkg/cel/mutation/dynamic/objects.go in k8s.io/apiserver.

// misfit is a part of an Object{…} that Kubernetes does not take.
type misfit struct {
	// path starts with a type's name, and has no indexes: "Object.spec.containers.image".
	path            string
	clause, message string
}

// field spells a path for a sentence.
func field(path string) string { return report.Code(strings.TrimPrefix(path, "Object.")) }

// misnamed finds an Object whose name is not its path. Like Kubernetes, it does not look into two lists that are added up.
func misnamed(value ref.Val, path string) (found *misfit) {
	switch native := value.Value().(type) {
	case *library.Struct:
		if native.Name != path {
			return &misfit{
				path: native.Name, clause: "it has " + report.Code(native.Name+"{…}") + " where the name must be " + report.Code(path),
				message: "type mismatch: unexpected type name " + strconv.Quote(native.Name) + ", expected " + strconv.Quote(path) +
					", which matches field name path from root Object type",
			}
		}
		for _, name := range slices.Sorted(maps.Keys(native.Fields)) {
			found = first(found, misnamed(native.Fields[name], path+"."+name))
		}
	case []ref.Val:
		for _, item := range native {
			found = first(found, misnamed(item, path))
		}
	case map[ref.Val]ref.Val:
		for _, item := range native {
			found = first(found, misnamed(item, path))
		}
	}
	return found
}

// first picks by path, so that a scenario has one answer in whatever order a map is gone through.
func first(a, b *misfit) *misfit {
	if a == nil || b != nil && b.path < a.path {
		return b
	}
	return a
}

// converter turns an Object into JSON, and keeps the first part that has no such form.
type converter struct {
	// lead starts the message for such a part.
	lead          string
	takesUnsigned bool
	failure       *misfit
}

// fieldValue unwraps a list or a map that is written in CEL. Kubernetes does so only right under a
// field of an Object, so one that stands inside another is lost.
func (c *converter) fieldValue(value ref.Val, path string) any {
	switch native := value.Value().(type) {
	case []ref.Val:
		var items []any // an empty list ends up as null
		for _, item := range native {
			items = append(items, c.plain(item.Value(), path))
		}
		return items
	case map[ref.Val]ref.Val:
		fields := map[string]any{}
		for key, item := range native {
			name, isText := key.Value().(string)
			if !isText {
				c.refuse(path, "has a key that is not a string")
			}
			fields[name] = c.plain(item.Value(), path+"."+name)
		}
		return fields
	default:
		return c.plain(native, path)
	}
}

func (c *converter) plain(value any, path string) any {
	switch native := value.(type) {
	case nil, bool, string, int64, float64:
		return value
	case uint64:
		if c.takesUnsigned {
			return yamlnode.WholeNumbers(float64(native))
		}
		c.refuse(path, "is a `uint`, which Kubernetes cannot convert: write an `int`")
	case *library.Struct:
		fields := make(map[string]any, len(native.Fields))
		for name, item := range native.Fields {
			fields[name] = c.fieldValue(item, path+"."+name)
		}
		return fields
	case map[string]any:
		fields := make(map[string]any, len(native))
		for name, item := range native {
			fields[name] = c.plain(item, path+"."+name)
		}
		return fields
	case []any:
		items := make([]any, len(native))
		for i, item := range native {
			items[i] = c.plain(item, path)
		}
		return items
	case map[ref.Val]ref.Val:
		c.refuse(path, "has a plain `{…}` inside a list or a map, which Kubernetes cannot convert: write "+report.Code(path+"{…}"))
	case structpb.NullValue:
		c.refuse(path, "is `null`, which an `Object` cannot hold: a `JSONPatch` can remove a field")
	default:
		c.refuse(path, "has a value that Kubernetes cannot convert there, such as a list inside a map, or a quantity that is not a string")
	}
	return nil
}

func (c *converter) refuse(path, predicate string) {
	clause := field(path) + " " + predicate
	c.failure = first(c.failure, &misfit{path: path, clause: clause, message: c.lead + clause})
}

// convert checks the names in an Object, and returns it as JSON.
func (c *converter) convert(object *library.Struct) (any, *misfit) {
	if found := misnamed(object, object.Name); found != nil {
		return nil, found
	}
	converted := c.plain(object, object.Name)
	return converted, c.failure
}
