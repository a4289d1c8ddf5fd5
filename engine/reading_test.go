package engine_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"whymatch/engine"
	"whymatch/engine/report"
)

var lineStart = regexp.MustCompile(`(?m)^`)

func asJSON(text string) (documents []string) {
	for document := range strings.SplitSeq(text, "\n---\n") {
		converted, _ := yaml.YAMLToJSON([]byte(document))
		documents = append(documents, string(converted))
	}
	return documents
}

var pastedForms = map[string]func(string) string{
	"CRLF":            func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"lone CR":         func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"byte order mark": func(s string) string { return "\uFEFF" + s },
	"empty documents": func(s string) string { return "---\n# nothing\n---\n" + s + "---\n" },
	"indented":        func(s string) string { return lineStart.ReplaceAllString(s, "    ") },
	"fence":           func(s string) string { return "Save this:\n\n```yaml\n" + s + "```\n" },
	"here-document":   func(s string) string { return "kubectl apply -f - <<'EOF'\n" + s + "EOF\n" },
	"both wrappers":   func(s string) string { return "```sh\ncat <<EOF | kubectl apply -f -\n" + s + "EOF\n```" },
	"JSON lines":      func(s string) string { return strings.Join(asJSON(s), "\n") },
	"List":            func(s string) string { return `{"kind": "List", "items": [` + strings.Join(asJSON(s), ",") + "]}" },
}

func TestPastedFormsGiveTheSameOutcomes(t *testing.T) {
	e := newEngine()
	for _, name := range exampleNames(t) {
		clean := readExample(name)
		want := outcomesOf(e.Evaluate(clean, engine.Options{}))
		for form, paste := range pastedForms {
			pasted := report.Scenario{Policy: paste(clean.Policy), Request: paste(clean.Request)}
			if clean.Cluster != "" {
				pasted.Cluster = paste(clean.Cluster)
			}
			if answer := e.Evaluate(pasted, engine.Options{}); outcomesOf(answer) != want {
				t.Errorf("%s as %s: %q, want %q\n%v", name, form, outcomesOf(answer), want, answer.Problems)
			}
		}
	}
}

func TestMistakesAreNamedAtTheirPlace(t *testing.T) {
	const head = "match:\n  any:\n    - resources:\n"
	for _, c := range []struct {
		name, last, cause string
		column            int
		fixable           bool
	}{
		{"tab", "\tkinds: [ConfigMap]", "tab", 1, false},
		{"non-breaking space", "        kinds:\u00A0[ConfigMap]", "non-breaking", 9, true},
		{"non-breaking space above a comment", "        kinds:\u00A0[ConfigMap]\n\n        # all\n        names: ['*']", "non-breaking", 15, true},
		{"non-breaking space before a block", "        name:\u00A0>-\n          a\n          b\n        kinds: [Pod]", "non-breaking", 14, false},
		{"curly quotes", "        kinds: [“ConfigMap”]", "curly quotes", 17, true},
		{"Helm template", "        kinds: {{ toYaml .Values.kinds }}", "Helm template", 16, false},
		{"unquoted variable", "        name: {{ request.name }}", "unquoted", 15, false},
		{"question mark", "        kinds: [Pod, Config?ap]", "at a `?`", 22, true},
		{"unquoted wildcard", "        names: [*-prod]", "wildcard in quotes", 9, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			scenario := report.Scenario{Policy: head + c.last + "\n", Request: configMap("team-a")}
			problem := requireProblem(t, evaluate(scenario), c.cause)
			if problem.Source != report.SourcePolicy || problem.Line != 4 || problem.Column != c.column {
				t.Errorf("at %+v, want line 4, column %d", problem.Range, c.column)
			}
			if c.fixable {
				if got := outcomesOf(evaluate(scenario.Apply(problem.Fixes[0].Edits))); got != "applies" {
					t.Errorf("after the fix: %q", got)
				}
			}
		})
	}
}

func TestMarksAroundAPasteAreNamedAndRemoved(t *testing.T) {
	clean := readExample("availability-guardrail")
	for cause, pasted := range map[string]string{
		"prompt":    "$ kubectl get clusterpolicy require-probes -o yaml\n" + clean.Policy,
		"diff":      lineStart.ReplaceAllString(clean.Policy, "+"),
		"quotation": lineStart.ReplaceAllString(clean.Policy, "> "),
	} {
		scenario := report.Scenario{Policy: pasted, Request: clean.Request}
		problem := requireProblem(t, evaluate(scenario), cause)
		if got := outcomesOf(evaluate(scenario.Apply(problem.Fixes[0].Edits))); got != outcomesOf(evaluate(clean)) {
			t.Errorf("%s, after the fix: %q", cause, got)
		}
	}
}

func TestALabelThatOverridesTheClustersIsPointedOut(t *testing.T) {
	scenario := report.Scenario{
		Policy:  matching("kinds: [ConfigMap], namespaceSelector: {matchLabels: {env: dev}}"),
		Request: "namespaceLabels: {env: prod}\nobject: {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: dev}}",
		Cluster: "{kind: Namespace, metadata: {name: dev, labels: {env: dev}}}",
	}
	problem := requireProblem(t, evaluate(scenario), "overridden-label")
	if got := outcomesOf(evaluate(scenario.Apply(problem.Fixes[0].Edits))); got != "applies" {
		t.Errorf("after the fix: %q", got)
	}
}

func TestAnItemWithACommaIsShownAsOne(t *testing.T) {
	summary := evaluate(report.Scenario{Policy: matching(`kinds: [ConfigMap], namespaces: ["a, b", c]`), Request: configMap("b")}).Results[0].Summary
	if !strings.Contains(summary, `["a, b", c]`) {
		t.Error(summary)
	}
}

func TestATextInTheWrongEditorIsPointedOut(t *testing.T) {
	policy := matching("kinds: [ConfigMap]")
	answer := evaluate(report.Scenario{Policy: configMap("team-a"), Request: policy})
	if problem := requireProblem(t, answer, "policy-in-request"); problem.Source != report.SourceRequest || problem.Line != 2 {
		t.Errorf("at %+v", problem.Range)
	}
	requireProblem(t, answer, "not-a-policy")
}

func TestAKindThatIsNotJudgedSaysSo(t *testing.T) {
	for _, kind := range []string{"ClusterCleanupPolicy", "DeletingPolicy", "MutatingAdmissionPolicy"} {
		requireProblem(t, evaluate(report.Scenario{Policy: "kind: " + kind, Request: configMap("team-a")}), "unsupported-kind")
	}
}

func TestFragmentsAreCompleted(t *testing.T) {
	const block = "{any: [{resources: {kinds: [ConfigMap], namespaces: [team-a]}}]}"
	for _, fragment := range []string{
		"match: " + block,
		"- {name: check, match: " + block + "}",
		"rules: [{name: check, match: " + block + "}]",
		"spec: {rules: [{name: check, match: " + block + "}]}",
		"match: {all: [{resources: {kinds: [ConfigMap], namespaces: [team-a]}, subjects: [{kind: User, name: alice}]}]}",
	} {
		answer := evaluate(report.Scenario{Policy: fragment, Request: configMap("team-a") + "---\n" + configMap("team-b")})
		if got := outcomesOf(answer); got != "applies not-matched" || requireProblem(t, answer, "fragment").Severity != report.SeverityInfo {
			t.Errorf("%s: %q", fragment, got)
		}
	}
}

func TestRecordedReviewsAreReadAsTheyWereSent(t *testing.T) {
	files, _ := filepath.Glob("testdata/reviews/*.json")
	if len(files) == 0 {
		t.Fatal("there are no reviews")
	}
	for _, file := range files {
		text := readFile(t, file)
		var review struct {
			Request struct {
				Operation, SubResource, Namespace, Name string
				UserInfo                                struct{ Username string }
			}
		}
		if err := yaml.Unmarshal([]byte(text), &review); err != nil {
			t.Fatal(err)
		}
		answer := evaluate(report.Scenario{Policy: matching("kinds: [ConfigMap]"), Request: text})
		if len(answer.Requests) != 1 || slices.ContainsFunc(answer.Problems, func(p report.Problem) bool { return p.Source == report.SourceRequest }) {
			t.Fatalf("%s: %+v", file, answer.Problems)
		}
		got, want := answer.Requests[0], review.Request
		if got.Operation != want.Operation || got.SubResource != want.SubResource || got.Namespace != want.Namespace ||
			got.Name != want.Name || got.Username != want.UserInfo.Username {
			t.Errorf("%s: read %+v, want %+v", file, got, want)
		}
	}
}

func TestKubectlOutputIsRead(t *testing.T) {
	answer := evaluate(report.Scenario{
		Policy:  matching("kinds: [Deployment]"),
		Request: readFile(t, "testdata/kubectl/get-deployment.yaml") + "---\n" + readFile(t, "testdata/kubectl/get-pods.yaml"),
		Cluster: readFile(t, "testdata/kubectl/get-kyverno-configmap.yaml"),
	})
	if !strings.HasPrefix(outcomesOf(answer), "applies not-matched") || report.HasError(answer.Problems) {
		t.Errorf("%q %+v", outcomesOf(answer), answer.Problems)
	}
}

func TestADumpPayloadLineIsARequest(t *testing.T) {
	const line = `{"level":"info","admission.request":{"uid":"1","kind":{"group":"","version":"v1","kind":"ConfigMap"},` +
		`"namespace":"team-b","operation":"DELETE","userInfo":{"username":"bob"},` +
		`"oldObject":{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"settings"}}},"message":"admission request dump"}`
	answer := evaluate(report.Scenario{Policy: matching("kinds: [ConfigMap], namespaces: [team-b], operations: [DELETE]"), Request: line + "\n" + line})
	if got := outcomesOf(answer); got != "applies applies" || answer.Requests[0].Username != "bob" {
		t.Errorf("%q %+v", got, answer.Problems)
	}
}
