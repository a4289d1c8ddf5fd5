// Command types prints the TypeScript types of the bridge's methods. It is apart from the bundler
// so that a running "serve" sees changed Go types. It runs in the repository's root.
package main

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"whymatch/engine/practice/course"
	"whymatch/engine/report"
	"whymatch/wasm/bridge"
	"whymatch/wasm/bridge/larger"
)

// otherRoots reach TypeScript in another way than through a method.
var otherRoots = []reflect.Type{reflect.TypeFor[report.Scenario](), reflect.TypeFor[course.Course]()}

func main() {
	methods := maps.Clone(bridge.Methods)
	maps.Copy(methods, larger.Methods())
	fmt.Print(generate(methods, readSources(".")))
}

func generate(methods map[string]bridge.Method, sources func(pkgPath string) source) string {
	t := translator{sources: sources, declarations: map[string]string{}}
	var out strings.Builder
	out.WriteString("// Generated from the Go types of wasm/bridge. Do not edit.\n\nexport interface Methods {\n")
	for _, name := range slices.Sorted(maps.Keys(methods)) {
		method := methods[name]
		fmt.Fprintf(&out, "  %s: { params: %s; answer: %s }\n", name, t.reference(method.Params), t.reference(method.Answer))
	}
	out.WriteString("}\n")
	for _, root := range otherRoots {
		t.reference(root)
	}
	for _, name := range slices.Sorted(maps.Keys(t.declarations)) {
		out.WriteString("\n" + t.declarations[name])
	}
	return out.String()
}
