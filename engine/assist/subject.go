package assist

import (
	"slices"
	"strings"

	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/kubetype"
)

// The types of what the rule at the cursor is about. A text that is being typed is seldom valid
// YAML, so they are found from the nearest keys.

// rule returns the document from the `match` of the rule at the cursor up to the next one.
func (p place) rule() string {
	const key = "match:"
	start := strings.LastIndex(p.before, key)
	if start < 0 {
		return p.document
	}
	rule, _, _ := strings.Cut(p.document[start+len(key):], key)
	return rule
}

// wordAfter returns the first name after a key, whether that holds a scalar or a list.
func wordAfter(text, key string) string {
	_, rest, _ := strings.Cut(text, key+":")
	rest = strings.TrimLeft(rest, " \r\n-[\"'")
	return rest[:len(rest)-len(strings.TrimLeft(rest, nameLetters))]
}

func (p place) typeOf(kind string) *kubetype.Type {
	_, c := read(sampled(p.scenario))
	if resources := sample.Of(kube.ParseKind(kind), c.Discovery); kind != "" && len(resources) > 0 {
		return kubetype.Of(resources[0].Object)
	}
	return &kubetype.Type{}
}

func (p place) objectType() *kubetype.Type { return p.typeOf(wordAfter(p.rule(), "kinds")) }

func (p place) typeUnder(key string) *kubetype.Type {
	_, rest, _ := strings.Cut(p.rule(), key+":")
	return p.typeOf(wordAfter(rest, "kind"))
}

func (p place) hasTargets() bool { return strings.Contains(p.rule(), "targets:") }

// subjectType is the type of what an overlay is laid over.
func (p place) subjectType(overlay string, isInLoop bool) *kubetype.Type {
	isPatch := overlay == "patchStrategicMerge"
	switch {
	case overlay == "data":
		return p.typeUnder("generate")
	case isPatch && p.hasTargets():
		return p.typeUnder("targets")
	case isInLoop && !isPatch:
		return p.elementType(p.before, p.loopDepth())
	}
	return p.objectType()
}

func (p place) loopDepth() int {
	return len(slices.DeleteFunc(slices.Clone(p.path), func(key string) bool { return key != "foreach" }))
}

// elementType follows the last `list` in a text as far as that is a path. Of `[a, b]` it takes the first.
func (p place) elementType(text string, depth int) *kubetype.Type {
	start := strings.LastIndex(text, "list:")
	if start < 0 || depth == 0 {
		return &kubetype.Type{}
	}
	line, _, _ := strings.Cut(text[start+len("list:"):], "\n")
	names := strings.FieldsFunc(line, func(r rune) bool { return !strings.ContainsRune(identifierLetters, r) })
	t := &kubetype.Type{}
	switch {
	case len(names) > 0 && names[0] == "element":
		t = p.elementType(text[:start], depth-1)
	case len(names) > 0 && names[0] == "request":
		t = p.objectType()
	}
	for _, name := range names {
		if t.Shape == kubetype.Struct && t.Field(name).IsKnown() {
			t = itemType(t.Field(name))
		}
	}
	return t
}

// typedMembers lists the fields under `element` or `target`.
func (p place) typedMembers(parent []string) (items []Item) {
	var t *kubetype.Type
	switch {
	case len(parent) > 0 && parent[0] == "element":
		t = p.elementType(p.enclosingLoops())
	case len(parent) > 0 && parent[0] == "target":
		t = p.typeUnder("targets")
	default:
		return nil
	}
	for _, name := range parent[1:] {
		t = t.Field(name)
	}
	for _, field := range t.Fields() {
		items = append(items, Item{Label: field.Name, Detail: "is " + typeName(field.Type)})
	}
	return items
}

// enclosingLoops leaves out a loop whose own `list` is being typed.
func (p place) enclosingLoops() (text string, depth int) {
	if p.endsWith("foreach", "list") {
		return p.before[:max(0, strings.LastIndex(p.before, "list:"))], p.loopDepth() - 1
	}
	return p.before, p.loopDepth()
}

// has reports whether a variable exists at the place.
func (p place) has(variable string) bool {
	switch variable {
	case "element", "elementIndex":
		_, depth := p.enclosingLoops()
		return depth > 0
	case "target":
		return p.hasTargets()
	case "params":
		return strings.Contains(p.document, "paramKind:")
	}
	return true
}
