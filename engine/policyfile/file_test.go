package policyfile

import (
	"fmt"
	"strings"
	"testing"

	"whymatch/engine/sorting"
)

const header = "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nmetadata: {name: guard}\nspec:\n  rules:\n  - name: one\n"

func TestATemplateIsToldFromKyvernosVariables(t *testing.T) {
	for line, want := range map[string]Language{
		`a: {{ .Values.action }}`:                            Helm,
		`a: "{{ .Release.Name }}-guard"`:                     Helm,
		`a: "{{ default 1 $.Values.x }}"`:                    Helm,
		`{{- if $enabled }}`:                                 Helm,
		`{{/* a note */}}`:                                   Helm,
		`a: '{{ include "labels" . }}'`:                      Helm,
		"a: \"{{`{{ request.name }}`}}\"":                    Helm,
		"a: \"{{ `{{` }} request.name {{ `}}` }}\"":          Helm,
		`a: '{{ "{{" }} request.name {{ "}}" }}'`:            Helm,
		`a: '{{ "{{ request.name }}" }}'`:                    Helm,
		`a: '{{ printf "{{ %s }}" $name }}'`:                 Helm,
		`[[- if eq .Values.provider "a" ]]`:                  Helm,
		`{% if strict %}`:                                    Jinja,
		`a: "{% raw %}{{ request.name }}{% endraw %}"`:       Jinja,
		`a: #@ data.values.action`:                           Ytt,
		`a: "{{ request.object.metadata.name }}"`:            "",
		`a: {{ request.object.metadata.name }}`:              "",
		`a: {{ .request.name }}`:                             "",
		`a: "{{- request.object.data }}"`:                    "",
		`a: "{{ request.object.spec.Values.x }}"`:            "",
		`a: "{{ request.object.items[0].Values }}"`:          "",
		`a: "{{ range || 'x' }} {{ end }} {{ template }}"`:   "",
		`a: '{{ "{{ element.key }}".x }} {{ "a-b" }}'`:       "",
		"a: \"{{ `{{ request.object.size }}` > `1` }}\"":     "",
		`a: '\{{ .Values.forFlux }} \{{- if $labels.pod }}'`: "",
		`a: "'{{- with secret \"db\" }}{{ .Data }}'"`:        "",
		`a: b # as {{ .Values.b }} in the chart`:             "",
		`a: [if [[ $x == 1 ]]; then`:                         "",
		`a: {{ $name }}: b`:                                  Helm,
		`a: if [[ $x == 1 ]]; then ls; fi`:                   "",
	} {
		var got Language
		if file := Read(sorting.File{Text: header + "    " + line + "\n"}, false); file.Template != nil {
			got = file.Template.Language
		}
		if got != want {
			t.Errorf("%s: the template is %q, want %q", line, got, want)
		}
	}
}

func TestWhatAFileHolds(t *testing.T) {
	const alerts = "apiVersion: v1\nkind: ConfigMap\ndata: {a: '{{ .Values.x }}'}\n"
	for _, c := range []struct{ text, want string }{
		{header + "---\n" + alerts, "1 documents"},
		{"# Source: c/templates/p.yaml\n" + header + "    a: '{{ .Values.x }}'\n", "1 documents"},
		{"# Source: c/templates/p.yaml\n" + header + "{{- end }}\n{{- if .Values.x }}\n", "template"},
		{"# Source: team/notes.txt\n" + header + "    a: '{{ .Values.x }}'\n", "template"},
		{"apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nspec: {rulez: []}\nstatus: {}\n", "1 documents"},
		{header + "apiVersion: v1\nkind: Namespace\n", "1 documents"},
		{"apiVersion: v1\nkind: Pod\napiVersion: v1\nkind: Namespace\n", "0 documents"},
		{"- {group: kyverno.io, kind: ClusterPolicy, plural: clusterpolicies}\n", "0 documents"},
		{"- {apiVersion: kyverno.io/v1, kind: ClusterPolicy, spec: {rules: []}}\n", "1 documents"},
		{header + "---\na: [\n---\n" + header, "3 documents"},
		{"apiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: Pod}\n- {apiVersion: kyverno.io/v1, kind: Policy}\n", "1 documents"},
		{"apiVersion: kyverno.io/v1\nkind: {{ .Values.kind }}\n", "template"},
		{"apiVersion: {{ include \"a.b\" . }}\nkind: ClusterPolicy\n", "template"},
		{"{{- if .Values.on }}\n---\n" + header + "---\n{{- end }}\n", "template"},
		{"apiVersion: apps/v1\nkind: Deployment\nspec: {{ .Values.spec }}\n", "0 documents"},
		{"apiVersion: nvidia.com/v1\nkind: ClusterPolicy\nspec: {{ .Values.spec }}\n", "0 documents"},
		{"apiVersion: json.kyverno.io/v1alpha1\nkind: ValidatingPolicy\nspec: {rules: []}\n", "0 documents"},
		{"apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nstatus: {ready: true}\n", "0 documents"},
		{"rules:\n- id: no-eval\n  match: {any: [eval(...)]}\n", "0 documents"},
		{"rules:\n- {alert: Down, expr: up == 0}\n", "0 documents"},
		{"rules:\n- {apiGroups: [''], resources: [pods], verbs: [get]}\n", "0 documents"},
		{"rules:\n- if: $CI\n- !reference [.a, rules]\n", "0 documents"},
		{"extends: default\nrules: {line-length: disable}\n", "0 documents"},
		{"{\n  // ESLint\n  \"rules\": {\"semi\": 2} /* a: b: c */\n}\n", "0 documents"},
		{"rules:\n- name: one\n  match: {any: [{resources: {kinds: [Pod]}}]}\n", "1 documents"},
	} {
		file := Read(sorting.File{Name: "policy.yaml", Text: c.text}, false)
		got := fmt.Sprint(len(file.Documents), " documents")
		if file.Template != nil {
			got = "template"
		}
		if got != c.want {
			t.Errorf("%s has %s, want %s", c.text, got, c.want)
		}
	}
}

func TestASourceCommentInAChartIsALeftover(t *testing.T) {
	text := "# Source: c/templates/p.yaml\n" + header + "    a: '{{ .Values.x }}'\n"
	if file := Read(sorting.File{Text: text}, true); file.Template == nil {
		t.Errorf("it is taken for rendered: %+v", file.Documents)
	}
}

func TestKyvernosVariableIsNoPlaceholder(t *testing.T) {
	file := Read(sorting.File{Text: header + "    a: ${request.name} ${NAME}\n"}, false)
	if len(file.Placeholders) != 1 || file.Placeholders[0].Column != 24 {
		t.Errorf("the placeholders are at %+v, want only the second", file.Placeholders)
	}
}

func TestWhatACommentCovers(t *testing.T) {
	const text = `# whymatch-disable a
apiVersion: kyverno.io/v1
kind: ClusterPolicy
spec:
  rules: # whymatch-disable b, c -- a reason
  # whymatch-disable-next-line d
  - name: one
    message: "no # whymatch-disable e"
  # whymatch-disable
  - name: two
    script: | # whymatch-disable-line f
      ls # whymatch-disable g
  background: false
---
kind: Policy # whymatch-disable-document h
# whymatch-disable-file i
`
	const want = "[a] 1-13, [b c] 5-12, [d] 7-8, [] 10-12, [f] 11-12, [h] 14-16, [i] 1-16"
	for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
		var got []string
		for _, c := range Read(sorting.File{Text: strings.ReplaceAll(text, "\n", lineEnd)}, false).Comments {
			got = append(got, fmt.Sprintf("%v %d-%d", c.Codes, c.First, c.Last))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("with %q the comments cover %s, want %s", lineEnd, strings.Join(got, ", "), want)
		}
	}
}

func TestAPlaceholderExcusesOnlyWhatItBreaks(t *testing.T) {
	for line, want := range map[string]int{"a: {b: ${NAME}}": 1, "${RULES}": 1, `a: "for ${NAME}`: 0} {
		if got := Read(sorting.File{Text: header + "    " + line + "\n"}, false).Placeholders; len(got) != want {
			t.Errorf("%s has the placeholders %v, want %d", line, got, want)
		}
	}
}
