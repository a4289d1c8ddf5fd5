package redact

import (
	"strings"
	"testing"

	"whymatch/engine/report"
)

func TestSecretsInCEL(t *testing.T) {
	const mutation = "spec:\n  matchConstraints: {resourceRules: [{resources: [secrets]}]}\n  mutations:\n  - "
	const encoded = "UkVEQUNURUQtMQ=="
	for _, test := range []struct{ name, text, placeholder string }{
		{"a generated Secret", "expression: >-\n  [{\n    \"kind\": dyn(\"Secret\"),\n    \"data\": dyn({\n      \"a\": dyn(\"§\")\n    }),\n    \"type\": \"kept\"\n  }]\n", encoded},
		{"a Secret with stringData", "expression: |\n  {\"kind\": dyn(\"Secret\"),\n   \"stringData\": dyn({\"url\": \"§\", \"b\": variables.b})}\n", "REDACTED-1"},
		{"a comment beside one", "expression: |\n  // url: §\n  {\"kind\": dyn(\"Secret\"), \"stringData\": variables.b}\n", "REDACTED-1"},
		{"an Object", mutation + `applyConfiguration: {expression: 'Object{stringData: {"a": "§"}}'}`, "REDACTED-1"},
		{"a JSON patch", mutation + `jsonPatch: {expression: '[JSONPatch{op: "add", path: "/data/a", value: object.data["kept"] + "§"}, JSONPatch{path: "/type", value: "kept"}]'}`, encoded},
		{"a ConfigMap", `expression: '{"kind": dyn("ConfigMap"), "data": dyn({"a": "§"})}'`, madeUp},
	} {
		got := redact(report.Scenario{Policy: strings.ReplaceAll(test.text, "§", madeUp)}).Scenario.Policy
		if want := strings.ReplaceAll(test.text, "§", test.placeholder); got != want {
			t.Errorf("%s: got %q, want %q", test.name, got, want)
		}
	}
}
