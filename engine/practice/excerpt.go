package practice

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
)

// excerpt has the parts of an object that the dotted paths lead to, in the order of the paths.
// A path goes through each item of a list.
func excerpt(object any, paths []string) *yamlnode.Node {
	split := make([][]string, len(paths))
	for i, path := range paths {
		split[i] = strings.Split(path, ".")
	}
	return kept(object, split)
}

func kept(value any, paths [][]string) *yamlnode.Node {
	if anyEnds(paths) {
		return yamlnode.From(yamlnode.WholeNumbers(value))
	}
	switch value := value.(type) {
	case []any:
		items := make([]*yamlnode.Node, len(value))
		for i := range value {
			items[i] = kept(value[i], paths)
		}
		return yamlnode.From(items)
	case map[string]any:
		return keptFields(value, paths)
	}
	return yamlnode.From(value)
}

func anyEnds(paths [][]string) bool {
	return slices.ContainsFunc(paths, func(path []string) bool { return len(path) == 0 })
}

func keptFields(object map[string]any, paths [][]string) *yamlnode.Node {
	var keys []string
	below := map[string][][]string{}
	for _, path := range paths {
		if _, has := object[path[0]]; has && below[path[0]] == nil {
			keys = append(keys, path[0])
		}
		below[path[0]] = append(below[path[0]], path[1:])
	}
	var fields []any
	for _, key := range keys {
		value := kept(object[key], below[key])
		// `metadata: {}` would say that it is empty, where it only lacks what the paths ask for.
		if value.Len() > 0 || anyEnds(below[key]) {
			fields = append(fields, key, value)
		}
	}
	return yamlnode.Object(fields...)
}

// unordered sorts each list of objects in place. Where a merge puts a container or a variable is an
// accident of its library. The order of plain values, such as `args`, has a meaning, and stays.
func unordered(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for _, field := range value {
			unordered(field)
		}
	case []any:
		for _, item := range value {
			unordered(item)
		}
		if slices.ContainsFunc(value, isObject) {
			slices.SortFunc(value, func(a, b any) int { return strings.Compare(asJSON(a), asJSON(b)) })
		}
	}
	return value
}

func isObject(value any) bool {
	_, is := value.(map[string]any)
	return is
}
