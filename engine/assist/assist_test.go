package assist

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"whymatch/engine/internal/classic/condition"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

const (
	rule       = "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nspec:\n  rules:\n  - name: r\n"
	celPolicy  = "apiVersion: policies.kyverno.io/v1\nkind: ValidatingPolicy\nspec:\n"
	deployment = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web, namespace: team-a, labels: {a.io/b: c}}\nspec: {replicas: 3}\n"
	widgets    = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.org}
spec: {group: example.org, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true}]}
`
)

// at returns a scenario with the text, and the cursor where the text has a ‸.
func at(source report.Source, marked string) (report.Scenario, Cursor) {
	before, after, _ := strings.Cut(marked, "‸")
	line := before[strings.LastIndex(before, "\n")+1:]
	s := report.Scenario{Request: deployment, Cluster: widgets}.WithText(source, before+after)
	return s, Cursor{source, strings.Count(before, "\n") + 1, len(utf16.Encode([]rune(line))) + 1}
}

// completed returns the cursor's line after the item with a label is taken, or "" if there is none.
func completed(source report.Source, text, label string) string {
	s, cursor := at(source, text)
	found := Complete(s, cursor)
	got := ""
	if i := slices.IndexFunc(found.Items, func(item Item) bool { return item.Label == label }); i >= 0 {
		edit := report.Edit{Range: found.At, Text: label}
		if found.Items[i].Insert != "" {
			edit.Text = found.Items[i].Insert
		}
		got = strings.Split(s.Apply([]report.Edit{edit}).Text(source), "\n")[cursor.Line-1]
	}
	return got
}

func TestComplete(t *testing.T) {
	// Each case picks the item with a label, and gives the cursor's line afterwards. None means that it is not offered.
	for _, c := range []struct {
		source            report.Source
		text, label, want string
	}{
		{"policy", rule + "    ma‸", "match", "    match:"},
		{"policy", rule + "    ma‸", "kinds", ""},
		{"policy", rule + "    match:\n      any:\n      - reso‸", "resources", "      - resources:"},
		{"policy", rule + "    match:\n      any:\n      - resources:\n          kinds: [Pod]\n        sub‸", "subjects", "        subjects:"},
		{"policy", rule + "    match:\n\n      # note: x\n      any:\n        - resources:\n            nam‸: [a]", "names", "            names: [a]"},
		{"policy", rule + "    match: {any: [{resources: {kinds: [Pod], op‸}}]}", "operations", "    match: {any: [{resources: {kinds: [Pod], operations: }}]}"},
		{"policy", "match:\r\n  any:\r\n  - resources:\r\n      operations:\r\n      - UP‸", "UPDATE", "      - UPDATE"},
		{"policy", "match:\n  any:\n  - resources:\n      kinds: [Pod,\n        Dep‸]", "Deployment", "        Deployment]"},
		{"policy", "match:\n  resources:\n    kinds: [é😀, Pod/e‸]", "Pod/exec", "    kinds: [é😀, Pod/exec]"},
		{"policy", "match:\n  resources:\n    kinds: [Wi‸]", "Widget", "    kinds: [Widget]"},
		{"policy", "match:\n  resources:\n    kinds: [apps/‸]", "apps/v1/Deployment", "    kinds: [apps/v1/Deployment]"},
		{"policy", "match:\n  resources:\n    kinds: [Pod] # Dep‸", "Deployment", ""},
		{"policy", "exclude:\n  any:\n  - subjects:\n    - kind: Se‸", "ServiceAccount", "    - kind: ServiceAccount"},
		{"policy", "match:\n  resources:\n    selector:\n      matchExpressions:\n      - {key: a, operator: ‸}", "Exists", "      - {key: a, operator: Exists}"},
		{"policy", "preconditions:\n  all:\n  - key: a\n    operator: Any‸", "AnyIn", "    operator: AnyIn"},
		{"policy", "preconditions:\n  all:\n  - key: a\n    operator: Ex‸", "Exists", ""},
		{"policy", "preconditions:\n  all:\n  - key: a\n    op‸", "operator", "    operator: "},
		{"policy", "spec:\n  background: f‸", "false", "  background: false"},
		{"policy", "preconditions:\n- key: '{{ request.object.metadata.labels.‸ }}'", "a.io/b", `- key: '{{ request.object.metadata.labels."a.io/b" }}'`},
		{"policy", "preconditions:\n- key: \"{{ request.object.metadata.labels.a‸ }}\"", "a.io/b", `- key: "{{ request.object.metadata.labels.\"a.io/b\" }}"`},
		{"policy", "kind: Val‸", "ValidatingPolicy", "kind: ValidatingPolicy"},
		{"policy", "preconditions:\n  all:\n  - key: \"{{ request.op‸ }}\"", "operation", "  - key: \"{{ request.operation }}\""},
		{"policy", "preconditions:\n  all:\n  - key: \"{{ request.object.spec.‸", "replicas", "  - key: \"{{ request.object.spec.replicas"},
		{"policy", "preconditions:\n  all:\n  - key: >-\n      {{ a ||\n      to_l‸ }}", "to_lower", "      to_lower( }}"},
		{"policy", "preconditions:\n  all:\n  - key: \"{{ a || 'requ‸' }}\"", "request", ""},
		{"policy", "preconditions:\n  all:\n  - key: \"{{ a }} requ‸\"", "request", ""},
		{"policy", "preconditions:\n  all:\n  - key: \"{{ te‸ }}\"\ncontext:\n- name: teams\n", "teams", "  - key: \"{{ teams }}\""},
		{"policy", rule + "---\n" + celPolicy + "  matchC‸", "matchConstraints", "  matchConstraints:"},
		{"policy", celPolicy + "  matchConstraints:\n    resourceRules:\n    - resources: [dep‸]", "deployments", "    - resources: [deployments]"},
		{"policy", celPolicy + "  matchConstraints:\n    resourceRules:\n    - apiGroups: [‸]", "", "    - apiGroups: [\"\"]"},
		{"policy", celPolicy + "  matchConditions:\n  - expression: object.?spec.re‸", "replicas", "  - expression: object.?spec.replicas"},
		{"policy", celPolicy + "  matchConditions:\n  - expression: request.name.st‸", "startsWith", "  - expression: request.name.startsWith("},
		{"policy", celPolicy + "  variables:\n  - name: big\n  matchConditions:\n  - expression: variables.‸", "big", "  - expression: variables.big"},
		{"request", "operation: DE‸", "DELETE", "operation: DELETE"},
		{"request", "userInfo:\n  gr‸", "groups", "  groups: "},
		{"request", "kind: Pod\nuser‸", "userInfo", ""},
		{"request", "object:\n  kind: Cron‸", "CronJob", "  kind: CronJob"},
	} {
		got := completed(c.source, c.text, c.label)
		if got != c.want {
			t.Errorf("%s\nwith %q: got %q, want %q", c.text, c.label, got, c.want)
		}
	}
}

// checkHelp wants some words in the help at the cursor, or with "" no help.
func checkHelp(t *testing.T, text, want string) {
	t.Helper()
	got := ""
	for _, item := range Describe(at("policy", text)).Items {
		got += item.Detail + item.Help
	}
	if !strings.Contains(got, want) || (want == "") != (got == "") {
		t.Errorf("%s\ngot %q, want %q", text, got, want)
	}
}

func TestDescribe(t *testing.T) {
	for text, want := range map[string]string{
		rule + "    ex‸clude: {}":                                              "leaves no record",
		"exclude:\n  ‸all: []":                                                 "left out only if all",
		"preconditions:\n  a‸ll: []":                                           "guard goes first",
		"preconditions:\n  all:\n  - operator: Any‸NotIn":                      "outside the value",
		"match:\n  resources:\n    kinds: [Dep‸loyment/scale]":                 "subresource",
		"match:\n  resources:\n    kinds: [Dep‸loyment]":                       "apps/v1",
		"preconditions:\n  all:\n  - key: '{{ sp‸lit(a, b) }}'":                "separator string",
		"preconditions:\n  all:\n  - key: '{{ request.ob‸ject.spec }}'":        "On DELETE",
		"preconditions:\n  all:\n  - key: '{{request.object.spec.r‸eplicas}}'": "is 3",
		celPolicy + "  matchConditions:\n  - expression: h‸as(object.a)":       "Whether a field is present",
		"match:\n  resources:\n    names: [kin‸ds]":                            "",
		"# mat‸ch": "",
	} {
		checkHelp(t, text, want)
	}
}

func TestEveryPrefixOfATextHasASite(t *testing.T) {
	text := rule + "    match: {any: [{\"a\":'b\\', c: [}]]}\n  - - ? x\n\t\"\\\n  -\n    key: |\n\n      {{ a.\n]\n---\n: ["
	for end := range len(text) + 1 {
		for _, source := range []report.Source{"policy", "request", "cluster"} {
			s, cursor := at(source, text[:end]+"‸"+text[end:])
			for _, found := range []Suggestions{Complete(s, cursor), Describe(s, cursor)} {
				if found.Items != nil && (found.At.Column < 1 || found.At.Column > cursor.Column || found.At.EndColumn < cursor.Column) {
					t.Errorf("after %q: %+v is not around the cursor", text[:end], found.At)
				}
			}
		}
	}
}

func TestVocabulary(t *testing.T) {
	for _, f := range jmespath.Functions() {
		if jmesPathFunctions().Get(f.Name).Str() == "" {
			t.Errorf("%s has no help", f.Name)
		}
	}
	for _, operator := range condition.Operators() {
		if offered := fieldValues().Has("operator", operator.Name); offered == operator.Deprecated {
			t.Errorf("%s is offered: %t", operator.Name, offered)
		}
	}
	for _, field := range requestShape().FieldNames() {
		if !slices.Contains(request.FieldNames(), field) {
			t.Errorf("a request has no field %s", field)
		}
	}
	for _, help := range slices.Concat(policyFields().Fields(), requestFields().Fields()) {
		if !strings.HasSuffix(help.Value.Str(), ".") {
			t.Errorf("the help for %s is no sentence", help.Name)
		}
	}
}
