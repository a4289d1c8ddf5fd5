package condition

import (
	"testing"

	"whymatch/engine/report"
)

func TestSentences(t *testing.T) {
	for rule, want := range map[string]string{
		when(`"{{ request.operation }}"`, "AnyIn", "[UPDATE, DELETE]"):         "`request.operation` is `CREATE`, which is not in `[UPDATE, DELETE]`",
		when(`"{{ request.namespace }}"`, "NotEquals", "team-*"):               "`request.namespace` is `team-a`, which matches `team-*`, so `NotEquals` is false",
		when("[a, web]", "AllIn", `"{{ request.name }}"`):                      "the key `[a, web]` has `a` outside `web` (from `request.name`)",
		when(`"{{ request.name }}.{{ request.namespace }}"`, "Equals", "a"):    "the key comes to `web.team-a`, which does not equal `a`",
		when(`"{{ contains('a', '{{ request.name }}') }}"`, "Equals", "false"): "`contains('a', '{{ request.name }}')` is `false`, which equals `false`",
		when("1Gi", "LessThan", "1G"):                                          "the key `1Gi` is not less than `1G` as quantities",
		when(`"{{ request.object.spec.a.b }}"`, "Equals", "a"):                 "`request.object.spec.a.b` fails because `request.object.spec` has no key `a`",
		named("preconditions: [UNKNOWN]"):                                      "the context entry `api` comes from an API call, and no value is given for it",
	} {
		if step := (scenario{Policy: rule}).check(t); step.Reasons()[0].Text != want {
			t.Errorf("got  %s\nwant %s", step.Reasons()[0].Text, want)
		}
	}
}

func TestPlaces(t *testing.T) {
	const context = `context:
- {name: labels, variable: {jmesPath: request.object.metadata.labels}}
- {name: cm, configMap: {name: web, namespace: team-a}}
- {name: api, apiCall: {urlPath: /api}}
`
	for expression, want := range map[string]string{
		"request.object.spec.containers[0].cpu": "500m",
		"request.object.spec.absent || 'a'":     "spec",
		"to_upper(request.namespace)":           "team-a",
		"images.containers.a.tag":               "nginx",
		"labels.replicas":                       `"2"`,
		"cm.data.env":                           "prod",
		"api.a.b":                               "given",
		"request.operation":                     "",
	} {
		s := scenario{Policy: context + when(`"x{{ `+expression+` }}"`, "Equals", "wanted"), Cluster: settings + "\n---\n{kind: Values, globalValues: {api.a: {b: given}}}"}
		step := s.check(t)
		condition := step.Reasons()[0]
		got := [...]string{s.textAt(condition.Want.At), s.textAt(condition.Children[0].Want.At), s.textAt(condition.Got.At)}
		if got != [...]string{"wanted", "{{ " + expression + " }}", want} {
			t.Errorf("%s: the value, the variable and what it read are at %q", expression, got)
		}
	}
}

func TestReads(t *testing.T) {
	const context = "context: [{name: user, variable: {jmesPath: request.userInfo.username}}]\n"
	for expression, want := range map[string]report.Facts{
		"request.object.spec":       0,
		"request.userInfo":          report.FactRequester | report.FactGroups,
		"request.clusterRoles":      report.FactRoles,
		"request.oldObject.spec":    report.FactOperation | report.FactOldObject,
		"[user, request.namespace]": report.FactRequester | report.FactNamespace,
	} {
		// The first condition loads the entry, and the second still counts what that read.
		rule := context + "preconditions: [" + is(`"{{ user }}"`, "Equals", "alice") + ", " + is(`"{{ `+expression+` }}"`, "Equals", "a") + "]"
		if step := (scenario{Policy: rule}).check(t); step.Reasons()[0].Reads != want {
			t.Errorf("%s reads %b, want %b", expression, step.Reasons()[0].Reads, want)
		}
	}
}

func TestNotesAndTheirFixes(t *testing.T) {
	const cpu, replicas = `"{{ request.object.spec.containers[0].cpu }}"`, `"{{ request.object.metadata.labels.replicas }}"`
	const noFix = report.Verdict("")
	for _, c := range []struct {
		code, rule    string
		before, after report.Verdict
	}{
		{"missing-key", when(`"{{ request.object.spec.a }}"`, "Equals", `""`), report.Failed, report.Yes},
		{"missing-key", when(`'{{request.name}}-{{request.object.spec.a}}'`, "Equals", "web-"), report.Failed, report.Yes},
		{"missing-key", when(`"{{ request.object.spec.a }}"`, "LessThan", "1"), report.Failed, report.Yes},
		{"missing-key", when(`"{{ request.object.metadata.lables.app }}"`, "Equals", "web"), report.Failed, report.Yes},
		{"millicores-as-minutes", when(cpu, "GreaterThan", "1"), report.Yes, report.No},
		{"types-differ", when(replicas, "Equals", "2"), report.No, report.Yes},
		{"types-differ", when(`"{{ request.object.spec.hostNetwork }}"`, "NotEquals", `"false"`), report.Yes, report.No},
		{"wildcard-in-key", when(`"team-*"`, "Equals", `"{{ request.namespace }}"`), report.No, report.Yes},
		{"commas-are-no-list", when("web", "AnyIn", `"db, web"`), report.No, report.Yes},
		{"value-is-no-list", when("1", "AnyNotIn", "2"), report.No, report.Yes},
		{"wildcard-against-quantity", when(replicas, "Equals", `"?*"`), report.No, noFix},
		{"versions-as-numbers", when(`"1.10"`, "GreaterThan", `"1.9"`), report.No, noFix},
		{"not-ordered", when("v1.10.0", "GreaterThan", "v1.9.0"), report.No, noFix},
		{"null-key", when(`"{{ request.oldObject }}"`, "NotEquals", "a"), report.No, noFix},
		{"numbers-in-lists", when(`"{{ request.object.spec.ports }}"`, "Equals", "[80]"), report.No, noFix},
		{"large-number", when(`"{{ request.object.spec.priority }}"`, "AnyIn", "[1000000]"), report.No, noFix},
		{"default-replaces-false", when(`"{{ request.object.spec.hostNetwork || ´true´ }}"`, "Equals", "true"), report.Yes, noFix},
		{"needs-values", named(when(`"{{ api.items[0].name }}"`, "Equals", placeholder)), report.Unknown, report.Yes},
		{"missing-config-map", "context: [{name: cm, configMap: {name: a}}]\n" + when(`"{{ cm.metadata.name }}"`, "Equals", "a"), report.Failed, report.Yes},
	} {
		s := scenario{Policy: c.rule}
		notes := notesOf(s.expect(t, c.code, c.before))
		if len(notes) != 1 || notes[0].Code != c.code || (len(notes[0].Fixes) == 0) != (c.after == noFix) {
			t.Errorf("%s: the notes are %+v", c.code, notes)
		} else if c.after != noFix {
			fixed := scenario(s.texts().Apply(notes[0].Fixes[0].Edits))
			if left := notesOf(fixed.expect(t, c.code+" after its fix", c.after)); len(left) > 0 {
				t.Errorf("%s: its fix leaves %+v", c.code, left)
			}
		}
	}
}

func TestCommandQuotesTheAddress(t *testing.T) {
	rule := `context: [{name: api, apiCall: {urlPath: "/{{ request.namespace }}?a='$HOME'"}}]` + "\n" + when(`"{{ api }}"`, "Equals", "a")
	step := scenario{Policy: rule}.check(t)
	if got, want := notesOf(step)[0].Command, `kubectl get --raw '/team-a?a='\''$HOME'\'''`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
