package jmespath

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/report"
)

// Function describes a function for completion.
type Function struct {
	Name string
	// Signature reads "split(text string, separator string) array[string]".
	Signature string
}

// Functions lists every function by name.
func Functions() []Function {
	byName := functionsByName()
	return collect.Map(slices.Sorted(maps.Keys(byName)), func(name string) Function { return Function{name, byName[name].signature} })
}

type function struct {
	definition
	name       string
	parameters [][]string // the types that each accepts
	variadic   bool
}

var functionsByName = sync.OnceValue(func() map[string]*function {
	byName := map[string]*function{}
	for _, d := range slices.Concat(standardFunctions, kyvernoFunctions) {
		name, rest, _ := strings.Cut(d.signature, "(")
		list, _, _ := strings.Cut(rest, ")")
		f := &function{definition: d, name: name, variadic: strings.Contains(list, "...")}
		for parameter := range strings.SplitSeq(list, ", ") {
			if _, types, ok := strings.Cut(parameter, " "); ok {
				f.parameters = append(f.parameters, strings.Split(types, "|"))
			}
		}
		byName[name] = f
	}
	return byName
})

// check is as lax as the library: it looks at no types for a function that takes any number of
// arguments, and at nothing for one that takes none.
func (f *function) check(arguments []any) error {
	if len(f.parameters) == 0 || (f.variadic && len(arguments) > 0) {
		return nil
	}
	if len(arguments) != len(f.parameters) {
		return Errorf(Invalid, "%s is given %d %s", report.Code(f.signature), len(arguments), plural(len(arguments), "argument"))
	}
	for i, types := range f.parameters {
		if !slices.ContainsFunc(types, func(t string) bool { return hasType(arguments[i], t) }) {
			return Errorf(Invalid, "argument %d of %s must be %s, and is %s", i+1, report.Code(f.name), report.Code(strings.Join(types, " or ")), Describe(arguments[i]))
		}
	}
	return nil
}

func plural(count int, noun string) string {
	if count == 1 {
		return noun
	}
	return noun + "s"
}

func hasType(value any, name string) bool {
	if item, ok := strings.CutPrefix(name, "array["); ok {
		items, isList := value.([]any)
		return isList && !slices.ContainsFunc(items, func(v any) bool { return typeOf(v) != strings.TrimSuffix(item, "]") })
	}
	return name == "any" || name == typeOf(value)
}

func typeOf(value any) string {
	switch value.(type) {
	case nil:
		return "null"
	case bool:
		return "boolean"
	case float64:
		return "number"
	case int, int64:
		return "integer" // not a number to the library: from compare, or from an object in a background scan
	case string:
		return "string"
	case []any, []map[string]any:
		return "array"
	case map[string]any:
		return "object"
	}
	return "expression"
}

func listLength(value any) int {
	switch items := value.(type) {
	case []any:
		return len(items)
	case []map[string]any:
		return len(items)
	}
	return 0
}
