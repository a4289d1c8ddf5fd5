package schema

import (
	"fmt"
	"strings"
	"testing"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

const head = "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nmetadata:\n  name: p\n"

func rule(lines string) string {
	return head + "spec:\n  rules:\n  - name: r\n    " + strings.ReplaceAll(lines, "\n", "\n    ") + "\n"
}

func entry(lines string) string {
	return rule("match:\n  any:\n  - " + strings.ReplaceAll(lines, "\n", "\n    "))
}

func check(t *testing.T, text string) []report.Problem {
	t.Helper()
	read := yamlnode.Read(report.SourcePolicy, text)
	if len(read.Objects) != 1 {
		t.Fatalf("cannot read:\n%s\n%v", text, read.Problems)
	}
	return Check(read.Objects[0])
}

func marked(text string, at report.Range) string {
	return text[report.Offset(text, at.Line, at.Column):report.Offset(text, at.EndLine, at.EndColumn)]
}

func TestAccepted(t *testing.T) {
	for name, text := range map[string]string{
		"a null field":                entry("resources: {kinds: [Pod], names: null}"),
		"any beside a null all":       rule("match: {any: [], all: null}"),
		"anything in an open field":   rule("match: {}\npreconditions: {whatever: [1]}"),
		"a wrong value under status":  rule("match: {}") + "status: {ready: maybe, conditions: [{}]}",
		"a namespace that is dropped": strings.Replace(rule("match: {}"), "name: p", "name: p\n  namespace: Not_Valid", 1),
		"a CEL policy":                "apiVersion: policies.kyverno.io/v1\nkind: ValidatingPolicy\nmetadata: {name: p}\nspec: {validationActions: [Deny, Audit]}",
	} {
		if problems := check(t, text); len(problems) > 0 {
			t.Errorf("%s: %v", name, problems)
		}
	}
}

func TestRefused(t *testing.T) {
	const cel = "apiVersion: policies.kyverno.io/v1\nkind: ValidatingPolicy\nmetadata: {name: p}\n"
	for _, c := range []struct{ text, code, marks, says string }{
		{rule("match: {any: [{}], all: [{}]}"), CodeAnyAndAll, "all", "Keep `any`"},
		{entry("resources: {name: a, names: [b]}"), CodeConflict, "names", "cannot stand together"},
		{rule("exclude: {}"), CodeMissingField, "name: r", "`match`"},
		{rule("match: {}\ncontext: [{name: a}]"), CodeMissingField, "{name: a}", "`configMap`"},
		{rule("match: {}\ndescription: x"), CodeUnknownField, "description", "Remove it"},
		{entry("any: []"), CodeUnknownField, "any", "merge the two"},
		{entry("resources: {operations: [PATCH]}"), CodeInvalidValue, "PATCH", "`CREATE`"},
		{rule("match: [{}]"), CodeWrongType, "[{}]", "under `any` or `all`"},
		{rule("match: {}") + "status: {redy: true}", CodeUnknownField, "redy", "`ready`"},
		{head + "  labels: {a: b c}\nspec: {}", CodeInvalidName, "b c", "label value"},
		{head + "  annotations: {a/b/c: d}\nspec: {}", CodeInvalidName, "a/b/c", "valid key"},
		{head + "spec: {webhookTimeoutSeconds: 3000000000}", CodeInvalidValue, "3000000000", "32 bits"},
		{cel + "spec: {validationActions: [Deny, Deny]}", CodeDuplicate, "Deny", "twice"},
		{cel + "spec: {variables: [{name: a, expression: x}, {name: a, expression: z}]}", CodeDuplicate, "a", "twice"},
	} {
		problems := check(t, c.text)
		if len(problems) != 1 || problems[0].Code != c.code || marked(c.text, problems[0].Range) != c.marks || !strings.Contains(problems[0].Message, c.says) {
			t.Errorf("%s\nwant one %s at %q that says %q, got %v", c.text, c.code, c.marks, c.says, problems)
		}
	}
}

func TestFixes(t *testing.T) {
	const exception = "apiVersion: kyverno.io/v2\nkind: PolicyException\nmetadata: {name: e}\nspec:\n  exceptions: []\n  match:"
	for _, c := range [][2]string{
		{entry("resources:\n  namespace: a # why"), entry("resources:\n  namespaces: [a] # why")},
		{entry("clusterroles: [a]"), entry("clusterRoles: [a]")},
		{entry("resources:\n  kinds: [Pod] # one\nnamespaces: # two\n- a # three"), entry("resources:\n  kinds: [Pod] # one\n  namespaces: # two\n  - a # three")},
		{entry("namespaces: [a] # two\nresources:\n  kinds: [Pod]"), entry("resources:\n  kinds: [Pod]\n  namespaces: [a] # two")},
		{entry("kinds: # why\n- Pod"), entry("resources:\n  kinds: # why\n  - Pod")},
		{entry("{kinds: [Pod]}"), entry("{resources: {kinds: [Pod]}}")},
		{entry("resources: {kinds: [Pod]}\nnames: [a] # why"), entry("resources: {kinds: [Pod], names: [a]}\n# why")},
		{entry("resources:\n  kinds: [Pod]\n  roles: [a:b] # why"), entry("resources:\n  kinds: [Pod]\nroles: [a:b] # why")},
		{entry("resources:\n  labels:\n    a: b # why"), entry("resources:\n  selector:\n    matchLabels:\n      a: b # why")},
		{entry("resources:\n  selector:\n    a: b"), entry("resources:\n  selector:\n    matchLabels:\n      a: b")},
		{rule("match:\n  any: []\n  exclude: # why\n    any: []"), rule("match:\n  any: []\nexclude: # why\n  any: []")},
		{rule("match: {}\nbackground: false"), rule("match: {}") + "  background: false\n"},
		{rule("match: {}\nvalidate:\n  deny: {}") + "  failureAction: Audit\n", rule("match: {}\nvalidate:\n  deny: {}\n  failureAction: Audit")},
		{rule("match:\n  any:\n    resources: # why\n      kinds: [Pod]"), rule("match:\n  any:\n    - resources: # why\n        kinds: [Pod]")},
		{rule("match:\n  any: [{}]\n  all: []"), rule("match:\n  any: [{}]")},
		{rule("match:\n  all:\n  - roles: [a]\n  any:\n  - roles: [b] # why"), rule("match:\n  any:\n  - roles: [a]\n  - roles: [b] # why")},
		{rule("match:\n  any:\n  - roles: [a]\n  all: # why\n  - roles: [b]"), rule("match:\n  any:\n  - roles: [a]\n  # why\n  - roles: [b]")},
		{rule("match:\n  any:\n  - roles: [a]\n  all: [{roles: [b]}] # why"), rule("match:\n  any:\n  - roles: [a]\n  - roles: [b]\n  # why")},
		{rule("match:\n- roles: # why\n  - a"), rule("match:\n  any:\n  - roles: # why\n    - a")},
		{rule("match: [{roles: [a]}]"), rule("match: {any: [{roles: [a]}]}")},
		{rule("match: {}\nvalidate:\n  deny: {}\n  preconditions: []"), rule("match: {}\nvalidate:\n  deny: {}\npreconditions: []")},
		{exception + "\n    resources:\n      kinds: [Pod]", exception + "\n    any:\n    - resources:\n        kinds: [Pod]"},
		{entry("resources: {kinds: Pod}"), entry("resources: {kinds: [Pod]}")},
		{entry("resources: {name: [a]}"), entry("resources: {names: [a]}")},
		{entry("resources: {namespaces: [no]}"), entry(`resources: {namespaces: ["no"]}`)},
		{entry("resources: {operations: [create]}"), entry("resources: {operations: [CREATE]}")},
		{head + "spec: {background: 'false'}", head + "spec: {background: false}"},
		{strings.Replace(head, "name: p", "name: My_Policy", 1) + "spec: {}", strings.Replace(head, "name: p", "name: my-policy", 1) + "spec: {}"},
		{strings.Replace(head, "/v1", "/v3", 1) + "spec: {}", head + "spec: {}"},
	} {
		problems := check(t, c[0])
		if len(problems) != 1 || len(problems[0].Fixes) == 0 {
			t.Errorf("%s\nwant one problem with a fix, got %v", c[0], problems)
			continue
		}
		if fixed := (report.Scenario{Policy: c[0]}).Apply(problems[0].Fixes[0].Edits).Policy; fixed != c[1] {
			t.Errorf("%s\nbecame\n%s\nwant\n%s", c[0], fixed, c[1])
		} else if left := check(t, fixed); len(left) > 0 {
			t.Errorf("%s\nstill has %v", fixed, left)
		}
	}
}

func TestProblemsAreCapped(t *testing.T) {
	text := head + "spec:\n"
	for i := range 10 * MaxProblems {
		text += fmt.Sprintf("  field%d: 1\n", i)
	}
	if got := len(check(t, text)); got != MaxProblems {
		t.Errorf("got %d problems", got)
	}
}
