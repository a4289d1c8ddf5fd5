package patch

import (
	"cmp"
	"strings"
	"testing"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/classic/pattern"
	"whymatch/engine/internal/rule/mutated"
	"whymatch/engine/report"
)

func read(t *testing.T, source report.Source, text string) *yamlnode.Node {
	t.Helper()
	read := yamlnode.Read(source, text)
	if len(read.Objects) != 1 {
		t.Fatalf("%s: %v", text, read.Problems)
	}
	return read.Objects[0]
}

func podWith(t *testing.T, spec string) *yamlnode.Node {
	t.Helper()
	return read(t, report.SourceRequest, "{apiVersion: v1, kind: Pod, spec: "+spec+"}")
}

func strategic(t *testing.T, patch string, object *yamlnode.Node) Result {
	t.Helper()
	return Strategic(read(t, report.SourcePolicy, patch), object, pattern.Options{Budget: jmespath.NewBudget(), Explain: true})
}

func operations(t *testing.T, text string, object *yamlnode.Node) Result {
	t.Helper()
	return JSON6902(yamlnode.From(text), text, object, jmespath.NewBudget())
}

const twoContainers = `{containers: [{name: a, image: "a:latest"}, {name: b, image: "b:1", tty: true}]}`

var merges = []struct{ name, spec, patch, want string }{
	{"a new item goes first", `{volumes: [{name: a}]}`, `{volumes: [{name: b}]}`, `{volumes: [{name: b}, {name: a}]}`},
	{"a patched item moves to the front", twoContainers, `{containers: [{name: b, tty: null}]}`,
		`{containers: [{name: b, image: "b:1"}, {name: a, image: "a:latest"}]}`},
	{"a list without a merge key is replaced", `{tolerations: [{key: a}]}`, `{tolerations: [{key: b}]}`, `{tolerations: [{key: b}]}`},
	{"so is a list that kyaml does not know", `{schedulingGates: [{name: a}]}`, `{schedulingGates: [{name: b}]}`, `{schedulingGates: [{name: b}]}`},
	{"ports have two keys", `{containers: [{name: a, ports: [{containerPort: 53, protocol: TCP}]}]}`,
		`{containers: [{name: a, ports: [{containerPort: 53, protocol: UDP}]}]}`,
		`{containers: [{name: a, ports: [{containerPort: 53, protocol: UDP}, {containerPort: 53, protocol: TCP}]}]}`},
	{"an item is deleted", twoContainers, `{containers: [{name: a, $patch: delete}]}`, `{containers: [{name: b, image: "b:1", tty: true}]}`},
	{"a list is replaced", twoContainers, `{containers: [{$patch: replace}, {name: c}]}`, `{containers: [{name: c}]}`},
	{"a map is replaced", `{nodeSelector: {a: b}}`, `{nodeSelector: {$patch: replace, c: d}}`, `{nodeSelector: {c: d}}`},
	{"a new item loses its directive", `{}`, `{volumes: [{name: a, $patch: merge}]}`, `{volumes: [{name: a}]}`},
	{"a number over a string is a string", `{hostname: a, priority: 1}`, `{hostname: 5, priority: "2"}`, `{hostname: "5", priority: "2"}`},
	{"an empty map is dropped", `{}`, `{volumes: [{name: a, emptyDir: {}}]}`, `{volumes: [{name: a}]}`},
	{"an item without its key empties the list", twoContainers, `{containers: [{tty: true}]}`, `{containers: []}`},
	{"the last of a repeated key wins, with no patch for it", `{imagePullSecrets: [{name: a, x: 1}, {name: a, x: 2}]}`, `{a: b}`,
		`{a: b, imagePullSecrets: [{name: a, x: 2}]}`},
	{"a conditional anchor picks items", twoContainers, `{containers: [{(image): "*:latest", stdin: true}]}`,
		`{containers: [{name: a, image: "a:latest", stdin: true}, {name: b, image: "b:1", tty: true}]}`},
	{"a global anchor needs one item", twoContainers, `{containers: [{<(image): "b:*"}], a: b}`,
		`{containers: [{name: a, image: "a:latest"}, {name: b, image: "b:1", tty: true}], a: b}`},
	{"add-if-absent", `{a: 1}`, `{+(a): 2, +(b): 3}`, `{a: 1, b: 3}`},
	{"the first item decides add-if-absent for all", twoContainers, `{containers: [{(name): "*", +(tty): false}]}`,
		`{containers: [{name: a, image: "a:latest", tty: false}, {name: b, image: "b:1", tty: false}]}`},
	{"an anchor around add-if-absent asks only for the field", `{securityContext: {a: 1}}`, `{(securityContext): {+(b): 2}}`, `{securityContext: {a: 1, b: 2}}`},
}

func TestStrategicMerge(t *testing.T) {
	for _, c := range merges {
		result := strategic(t, "spec: "+c.patch, podWith(t, c.spec))
		if result.Err != nil || !result.IsApplied || yamlnode.Compare(result.Object, podWith(t, c.want)) != nil {
			t.Errorf("%s: %s, %v", c.name, yamlnode.Inline(result.Object.Get("spec")), result.Err)
		}
	}
}

func TestOnlyKindsThatKyamlKnowsMergeTheirLists(t *testing.T) {
	for kind, want := range map[string]string{
		"apiVersion: v1, kind: ConfigMap":                           "[b, a]",
		"apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler": "[b]",
		"apiVersion: example.com/v1, kind: Widget":                  "[b]",
	} {
		result := strategic(t, "metadata: {finalizers: [b]}", read(t, report.SourceRequest, "{"+kind+", metadata: {finalizers: [a]}}"))
		if got := yamlnode.Inline(result.Object.Get("metadata", "finalizers")); got != want {
			t.Errorf("%s: %s", kind, got)
		}
	}
}

func TestWhyAPatchDoesNothing(t *testing.T) {
	for patch, want := range map[string]string{
		`{containers: [{(image): "*:2", tty: true}]}`:  "the anchor `(image): *:2` does not hold for any container",
		`{containers: [{<(image): "*:2"}], a: b}`:      "the anchor `<(image): *:2` does not hold for any container, so the whole patch is skipped",
		`{(hostPID): true, a: b}`:                      "the anchor `(hostPID)` does not hold, since the object has no `spec.hostPID`",
		`{+(containers): []}`:                          "`spec.containers` is already there, so `+(containers)` adds nothing",
		`{volumes: [{(name): "*", a: b}]}`:             "the object has no `spec.volumes`, and an item with anchors only changes items that are there",
		`{containers: [{name: a}]}`:                    "merging the patch leaves the object as it is",
		`{containers: [{name: a, image: "a:latest"}]}`: "merging the patch leaves the object as it is (`image` of the container `a` is already `a:latest`)",
		`{securityContext: {}}`:                        "nothing is left of the patch once Kyverno has taken out its anchors and its empty maps",
	} {
		result := strategic(t, "spec: "+patch, podWith(t, twoContainers))
		if result.IsApplied || result.Idle[0].Text != want {
			t.Errorf("%s: %+v", patch, result)
		}
	}
}

func TestStrategicMergeErrors(t *testing.T) {
	for patch, want := range map[string]jmespath.Kind{
		`spec: {containers: {name: a}}`:                  jmespath.Invalid,
		`spec: {$patch: remove}`:                         jmespath.Invalid,
		`kind: null`:                                     jmespath.Invalid,
		`spec: {containers: [{(name): x}, {(name): z}]}`: jmespath.Crash,
	} {
		if err := strategic(t, patch, podWith(t, twoContainers)).Err; err == nil || jmespath.KindOf(err) != want {
			t.Errorf("%s: %v", patch, err)
		}
	}
}

func TestJSON6902(t *testing.T) {
	for _, c := range []struct{ patch, want string }{
		{`- {op: add, path: /spec/a/b, value: 1.0}`, "sets `spec.a.b` to `1`"},
		{`[{"op": "remove", "path": "/spec/containers/-1"}]`, "removes the container `b`"},
		{`- {op: add, path: /spec/containers/0/env/-, value: {name: TZ}}`, "adds the variable `TZ` to the container `a`"},
		{`- {op: add, path: /metadata/labels/a.io~1b, value: c}`, "adds the label `a.io/b: c`"},
		{`- {op: move, from: /spec/containers/1, path: /spec/containers/0}`, "changes the order of `spec.containers`"},
		{`- {op: copy, from: /spec/containers/1/tty, path: /spec/containers/0/tty}`, "sets `tty` of the container `a` to `true`"},
		{`[{"op": "add", "path": "/spec/a", "value": 1}, {"op": "remove", "path": "/spec/a"}]`, "the operations leave the object as it is"},
		{`[{"op": "remove", "path": "/kind"}, {"op": "add", "path": "/kind", "value": "Pod"}]`, "is applied without a change"},
		{`- {op: remove, path: /spec/a}`, "the operation `remove /spec/a` finds nothing to remove"},
		{`- {op: replace, path: /spec/a, value: 1}`, "the operation `replace /spec/a` needs a field that the object lacks"},
		{`- {op: test, path: /kind, value: Job}`, "the operation `test /kind` finds another value"},
		{`- {op: remove, path: /kind}`, "it leaves no object with a `kind`"},
	} {
		object := podWith(t, twoContainers)
		var got string
		switch result := operations(t, c.patch, object); {
		case result.Err != nil:
			got = result.Err.Error()
		case result.IsApplied:
			got = cmp.Or(mutated.Describe(object, result.Object, result.At).String(), "is applied without a change")
		default:
			got = result.Idle[0].Text
		}
		if got != c.want {
			t.Errorf("%s: %s", c.patch, got)
		}
	}
}

func TestAValueHasThePlaceOfItsOperation(t *testing.T) {
	written := read(t, report.SourcePolicy, "patch: |\n  - op: add\n    path: /spec/a\n    value: 1\n  - {op: add, path: /spec/b, value: {c: 2}}").Get("patch")
	spec := JSON6902(written, written.Str(), podWith(t, "{}"), jmespath.NewBudget()).Object.Get("spec")
	if a, c := spec.Get("a").Range(), spec.Get("b", "c").Range(); a.Line != 2 || c.Line != 5 || c.Source != report.SourcePolicy {
		t.Errorf("they are at %v and %v", a, c)
	}
}

func TestRunawayOperationsStopAtALimit(t *testing.T) {
	for name, patch := range map[string]string{
		"doubling":      strings.Repeat("- {op: copy, from: /spec, path: /spec/containers/-}\n", 60),
		"a far index":   "- {op: add, path: /spec/list/2000000000/a, value: 1}",
		"a deep path":   "- {op: add, path: " + strings.Repeat("/a", 5000) + ", value: 1}",
		"a deep value":  `[{"op": "add", "path": "/a", "value": ` + strings.Repeat("[", 5000) + strings.Repeat("]", 5000) + "}]",
		"growing depth": strings.Repeat("- {op: add, path: /a, value: {}}\n- {op: move, from: /spec, path: /a/b}\n- {op: move, from: /a, path: /spec}\n", 300),
	} {
		if err := operations(t, patch, podWith(t, twoContainers)).Err; jmespath.KindOf(err) != jmespath.Limit {
			t.Errorf("%s: %v", name, err)
		}
	}
}
