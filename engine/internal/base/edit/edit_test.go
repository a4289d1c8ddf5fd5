package edit

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// layouts hold one value, as different people would write it.
var layouts = map[string]string{
	"block":    "# kept\nname: web\nrules:\n  - kinds:\n      - Pod\n      - Job\n    note: one\n  - last\nempty:\n",
	"compact":  "# kept\nname: 'web'\nrules:\n- kinds: [Pod, Job]\n  note: >-\n    one\n- last\nempty: ~",
	"flow":     "# kept\n{name: web, rules: [{kinds: [Pod, Job,], note: one}, last], empty: }\n",
	"JSON":     "# kept\n{\n  \"name\": \"web\",\n  \"rules\": [{\"kinds\": [\"Pod\", \"Job\"], \"note\": \"one\"}, \"last\"],\n  \"empty\": null\n}\n",
	"CRLF":     "# kept\r\nname: web # 😀\r\nrules:\r\n  - kinds: [Pod, Job]\r\n    note: one\r\n  - last\r\nempty:\r\n",
	"indented": "    # kept\n    name: web\n    rules:\n      -   kinds: [Pod, Job]\n          note: one\n      -   last\n    empty:\n",
}

// rebuilt is the value of n with target changed.
func rebuilt(n, target *yamlnode.Node, change func() *yamlnode.Node) *yamlnode.Node {
	switch {
	case n == target:
		return change()
	case n.Kind() == yamlnode.List:
		items := slices.Clone(n.Items())
		for i, item := range items {
			items[i] = rebuilt(item, target, change)
		}
		return yamlnode.From(items)
	}
	for _, field := range n.Fields() {
		n = n.With(field.Name, rebuilt(field.Value, target, change))
	}
	return n
}

func without(n *yamlnode.Node) *yamlnode.Node {
	if parent := n.Parent(); parent.Kind() == yamlnode.List {
		return yamlnode.From(slices.DeleteFunc(slices.Clone(parent.Items()), func(item *yamlnode.Node) bool { return item == n }))
	}
	return n.Parent().Without(n.Key().Str())
}

func TestEveryEditOfEveryNodeChangesOnlyThatValue(t *testing.T) {
	values := []any{"*-prod", []any{"a, b", "on"}, map[string]any{"any": []any{map[string]any{"key": "{{ x }}", "value": int64(1)}}}}
	for layout, text := range layouts {
		root := yamlnode.Read(report.SourcePolicy, text).Objects[0]
		check := func(what string, edits []report.Edit, target, want *yamlnode.Node) {
			edited := report.Scenario{Policy: text}.Apply(edits).Policy
			read := yamlnode.Read(report.SourcePolicy, edited)
			whole := rebuilt(root, target, func() *yamlnode.Node { return want })
			if len(read.Objects) != 1 || !reflect.DeepEqual(read.Objects[0].Value(), whole.Value()) || !strings.Contains(edited, "# kept") {
				t.Errorf("%s, %s at %+v gives\n%s", layout, what, target.Range(), edited)
			}
		}
		root.Walk(func(n *yamlnode.Node) {
			for _, value := range values {
				if n != root {
					check("Replace", Replace(n, value), n, yamlnode.From(value))
				}
				if n.Kind() == yamlnode.List {
					check("Append", Append(n, value), n, yamlnode.From(append(slices.Clone(n.Items()), yamlnode.From(value))))
				}
				if n.Kind() == yamlnode.Map {
					check("Set", Set(n, []string{"new", "field"}, value), n, n.With("new", yamlnode.Object("field", value)))
				}
				if n.Key() != nil {
					check("AddBefore", AddBefore(n, "new", value), n.Parent(), n.Parent().With("new", value))
				}
			}
			if n != root {
				check("Remove", Remove(n), n.Parent(), without(n))
			}
			if n.Kind() == yamlnode.Map {
				check("Nest", Nest(n, "object", yamlnode.Object("operation", "UPDATE")), n, yamlnode.Object("operation", "UPDATE", "object", n))
			}
		})
	}
}

func TestSetThroughAnAliasLeavesItsAnchorAlone(t *testing.T) {
	const text = "first: &shared {a: 1, b: 2}\nsecond: *shared\n"
	edits := Set(yamlnode.Read(report.SourcePolicy, text).Objects[0], []string{"second", "a"}, 3)
	if got := (report.Scenario{Policy: text}).Apply(edits).Policy; got != "first: &shared {a: 1, b: 2}\nsecond: {a: 3, b: 2}\n" {
		t.Error(got)
	}
}

func TestTheCommentsInACollectionGoWithIt(t *testing.T) {
	const kind = "# stays\nkind: Secret # stays\n"
	collections := []string{
		"data: # goes\n  # goes\n  a: b\n# goes\n  c: d # goes\n\n  # goes\n#  e: goes",
		"data:\n- a # goes\n- b # goes",
		"data: { # goes\n  a: b} # goes",
	}
	for _, data := range collections {
		for _, text := range []string{kind + data, kind + data + "\n# stays\n", data + "\n" + kind, kind + data + "\n# stays\nz: 1\n"} {
			root := yamlnode.Read(report.SourceRequest, text).Objects[0]
			pod := yamlnode.Object("kind", "Pod", "spec", 1)
			configMap := yamlnode.Object("kind", "ConfigMap", "data", yamlnode.Object("x", "y"), "immutable", true)
			for _, tried := range []trial{
				{name: "Remove", edits: Remove(root.Get("data")), want: root.Without("data")},
				{name: "Replace", edits: Replace(root, pod), want: pod},
				{name: "Replace all entries", edits: Replace(root, configMap), want: configMap},
				{name: "Wrap", edits: Wrap(root, yamlnode.Object("object", pod, "z", 1), "object"), want: yamlnode.Object("object", pod, "z", 1)},
			} {
				edited := report.Scenario{Request: text}.Apply(tried.edits).Request
				read := yamlnode.Read(report.SourceRequest, edited)
				commentsFit := !strings.Contains(edited, "goes") && strings.Count(edited, "stays") == strings.Count(text, "stays")
				if !commentsFit || read.Unreadable || !same(read.Objects[0], tried.want) {
					t.Errorf("%s of\n%s\ngives\n%s", tried.name, text, edited)
				}
			}
		}
	}
}
