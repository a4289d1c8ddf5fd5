package accept

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"whymatch/engine/internal/base/schema"
	"whymatch/engine/report"
)

const (
	pods = "match: {any: [{resources: {kinds: [Pod]}}]}\n"
	maps = "match: {any: [{resources: {kinds: [ConfigMap]}}]}\n"
	deny = "validate: {deny: {}}\n"
	star = "match: {any: [{resources: {kinds: ['*']}}]}\n"
	off  = "background: false"
)

// policyOf returns a ClusterPolicy with one rule and some lines of spec.
func policyOf(rule string, spec ...string) string {
	text := "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nmetadata:\n  name: p\nspec:\n"
	for _, line := range spec {
		text += "  " + line + "\n"
	}
	return text + "  rules:\n  - name: r\n    " + strings.ReplaceAll(strings.TrimSpace(rule), "\n", "\n    ") + "\n"
}

func namespaced(text string) string { return strings.Replace(text, "ClusterPolicy", "Policy", 1) }

func matching(filter string) string { return "match: {any: [" + filter + "]}\n" + deny }

func when(key, operator, value string) string {
	return fmt.Sprintf("%s%spreconditions: {all: [{key: %s, operator: %s, value: %s}]}", pods, deny, key, operator, value)
}

func reading(variable string) string { return when(`"`+variable+`"`, "Equals", "a") }

func verifying(entry string) string {
	return pods + "verifyImages: [{failureAction: Enforce, imageReferences: ['*'], " + entry + "}]"
}

func marked(text string, at report.Range) string {
	return text[report.Offset(text, at.Line, at.Column):report.Offset(text, at.EndLine, at.EndColumn)]
}

var accepted = map[string]string{
	"identity without scans":             policyOf(matching("{resources: {kinds: [Pod]}, roles: ['a:b']}"), off),
	"an empty identity":                  policyOf(matching("{resources: {kinds: [Pod]}, subjects: []}")),
	"empty resources beside any":         policyOf("match: {any: [{resources: {kinds: [Pod]}}], resources: {name: ''}}\n" + deny),
	"a bad namespaceSelector":            policyOf(matching("{resources: {kinds: [Pod], namespaceSelector: {matchLabels: {a: b c}}}}")),
	"a wildcard that hides a bad label":  policyOf(matching("{resources: {kinds: [Pod], selector: {matchLabels: {a: '*', b: c d}}}}")),
	"an exclude wider than match":        policyOf(pods + "exclude: {any: [{resources: {kinds: [Pod, Secret]}}]}\n" + deny),
	"a subresource in a mutate rule":     policyOf("match: {any: [{resources: {kinds: [Pod/status]}}]}\nmutate: {patchStrategicMerge: {a: b}}"),
	"a field in another case":            policyOf(pods + deny + "preconditions: {All: [{Key: a, OPERATOR: Equal, value: ''}]}"),
	"anything inside a function":         policyOf(reading("{{ to_upper(nowhere) }}")),
	"a nested variable":                  policyOf(reading("{{ request.object.{{ request.name }} }}")),
	"escapes":                            policyOf(when(`'\{{ a }} \$(b)'`, "Equals", "a")),
	"a reference":                        policyOf(when("$(./../value)", "Equals", "a")),
	"a field named like a variable":      policyOf(reading("{{ request.object.spec.serviceAccountName }}")),
	"an empty mutate beside a body":      policyOf(pods + deny + "mutate: {}"),
	"a target in the patch":              policyOf(maps + "mutate: {targets: [{apiVersion: v1, kind: Secret}], patchStrategicMerge: {a: '{{ target.kind }}'}}"),
	"a cluster-scoped generated kind":    policyOf(maps + "generate: {apiVersion: v1, kind: Namespace, name: a, data: {}}"),
	"a nested attestor":                  policyOf(verifying("attestors: [{entries: [{attestor: {entries: [{keys: {kms: a}}]}}]}]")),
	"a variable in the value of a patch": policyOf(maps + "mutate:\n  patchesJson6902: '[{op: add, path: /a, value: {{ request.name }} }]'"),
}

func TestAccepted(t *testing.T) {
	for name, text := range accepted {
		if problems := problemsOf(t, text); len(problems) > 0 {
			t.Errorf("%s: %v", name, problems)
		}
	}
}

type mistake struct{ text, code, marks string }

var refused = []mistake{
	{policyOf(matching("{resources: {kinds: [Pod]}, clusterRoles: [a]}")), codeNeedsBackgroundFalse, "clusterRoles"},
	{policyOf(reading("x {{ request.userInfo.username }}")), codeNeedsBackgroundFalse, "{{ request.userInfo.username }}"},
	{policyOf(reading("{{ serviceAccountName }}"), "background: true"), codeNeedsBackgroundFalse, "{{ serviceAccountName }}"},
	{policyOf(star + deny), codeNeedsBackgroundFalse, "'*'"},
	{policyOf(matching("{resources: {kinds: [Pod/exec]}}")), codeNeedsBackgroundFalse, "Pod/exec"},
	{policyOf("match: {any: [{resources: {kinds: [Secret]}, roles: ['a:b']}]}\nmutate: {mutateExistingOnPolicyUpdate: true, targets: [{apiVersion: v1, kind: Secret, name: '{{ request.name }}'}]}", off), codeNeedsRequest, "roles"},
	{policyOf(matching("{resources: {kinds: [Pod], namespaces: ['a-{{ request.name }}']}}")), codeVariableInSelection, "{{ request.name }}"},
	{policyOf(matching("{resources: {namespaces: [a]}}")), codeMissingKinds, "resources"},
	{policyOf(pods + "exclude: {any: [{resources: {kinds: [Pod]}}]}\n" + deny), codeEmptyMatch, "{resources: {kinds: [Pod]}}"},
	{policyOf("match: {resources: {kinds: [Pod]}}\nexclude: {resources: {operations: [DELETE]}}\n" + deny), codeEmptyMatch, "exclude"},
	{policyOf(matching("{resources: {kinds: ['*', Pod]}}"), off), codeWildcardKind, "'*'"},
	{policyOf(star+"validate: {pattern: {spec: {}}}", off), codeWildcardKind, "spec"},
	{policyOf(matching("{resources: {kinds: [v1/Deployment]}}")), codeUnresolvedKind, "v1/Deployment"},
	{policyOf(maps + "generate: {apiVersion: a.io/v1, kind: Widget, name: a, namespace: b}"), codeUnresolvedKind, "Widget"},
	{policyOf(matching("{resources: {kinds: [Pod], selector: {}}}")), codeInvalidSelector, "selector"},
	{policyOf(matching("{resources: {kinds: [Pod], selector: {matchExpressions: [{key: a, operator: In}]}}}")), codeInvalidSelector, "In"},
	{policyOf(matching("{resources: {kinds: [Pod], selector: {matchExpressions: [{key: a, operator: In, values: [b*]}]}}}")), codeInvalidSelector, "b*"},
	{namespaced(policyOf(matching("{resources: {kinds: [Node]}}"))), codeWrongScope, "Node"},
	{namespaced(policyOf(matching("{resources: {kinds: [Pod], namespaces: [a]}}"))), codeWrongScope, "namespaces"},
	{namespaced(policyOf(maps + "generate: {apiVersion: v1, kind: Secret, name: a, namespace: other}")), codeWrongScope, "other"},
	{policyOf(reading("{{ request.object.[ }}")), codeInvalidVariable, "{{ request.object.[ }}"},
	{policyOf(reading("é{{ request.name }}")), codeInvalidVariable, "{{ request.name }}"},
	{policyOf(reading("{{ team }}")), codeUndefinedVariable, "{{ team }}"},
	{policyOf(reading("{{ element.name }}")), codeUndefinedVariable, "{{ element.name }}"},
	{policyOf(reading("{{ c.key }}") + "\ncontext: [{name: c, configMap: {name: a, namespace: b}}]"), codeUndefinedVariable, "{{ c.key }}"},
	{policyOf(pods + "mutate: {targets: [{apiVersion: v1, kind: Secret}], patchStrategicMerge: {a: '{{ target.kind }}'}}"), codeUndefinedVariable, "{{ target.kind }}"},
	{policyOf(pods + "validate: {pattern: {a: b, c: $(/validate/pattern/a)}}"), codeUnresolvedReference, "$(/validate/pattern/a)"},
	{policyOf(reading("echo $(date)")), codeUnresolvedReference, "$(date)"},
	{policyOf(pods + "validate: {pattern: {+(spec): {}}}"), codeInvalidPattern, "+(spec)"},
	{policyOf(maps + "generate: {apiVersion: v1, kind: Secret, name: a, namespace: b, data: {(a): b}}"), codeInvalidPattern, "(a)"},
	{policyOf(maps + "mutate: {patchesJson6902: '[{op: add, path: a, value: 1}]'}"), codeInvalidPatch, "patchesJson6902"},
	{policyOf(when("a", "Equals", "null")), schema.CodeMissingField, "{key: a, operator: Equals, value: null}"},
	{policyOf(pods + deny + "preconditions: yes please"), schema.CodeWrongType, "yes please"},
	{policyOf(when("'{{request.operation}}'", "AnyIn", "[CREATE, PATCH]")), schema.CodeInvalidValue, "PATCH"},
	{policyOf(matching("{resources: {kinds: [Pod]}, roles: [edit]}"), off), schema.CodeInvalidValue, "edit"},
	{policyOf(pods + deny + "context: [{name: images.a, variable: {value: 1}}]"), schema.CodeInvalidName, "images.a"},
	{policyOf(pods + deny + "context: [{name: a, imageRegistry: {reference: Bad Name}}]"), schema.CodeInvalidValue, "Bad Name"},
	{policyOf(pods), schema.CodeMissingField, "name: r"},
	{policyOf(pods + "validate: {deny: {}, pattern: {}}"), schema.CodeConflict, "pattern"},
	{policyOf(pods + "validate: {podSecurity: {level: baseline, exclude: [{controlName: Volume Types}]}}"), schema.CodeConflict, "Volume Types"},
	{policyOf(verifying("attestors: [{count: 2, entries: [{keys: {kms: a}}]}]")), schema.CodeInvalidValue, "2"},
	{policyOf(pods+deny, off, "admission: false"), schema.CodeConflict, "admission: false"},
	{policyOf(pods+deny, "validationFailureActionOverrides: [{action: Audit, namespaces: [a*]}, {action: Enforce, namespaces: [ab]}]"), schema.CodeConflict, "ab"},
	{policyOf(pods+deny) + "  - {name: r, " + strings.TrimSpace(pods) + ", validate: {deny: {}}}", schema.CodeDuplicate, "r"},
	{exception("{resources: {kinds: [Pod]}, clusterRoles: [a]}"), codeNeedsBackgroundFalse, "clusterRoles"},
	{exception("{resources: {selector: {}}}"), codeInvalidSelector, "selector"},
}

var warned = []mistake{
	{policyOf("match: {any: [{resources: {kinds: [Pod]}}], roles: ['a:b']}\n"+deny, off), codeIgnoredField, "roles"},
	{policyOf(pods + deny + "preconditions: {either: []}"), codeIgnoredField, "either"},
	{policyOf(when("a", "In", "[a]")), codeDeprecatedValue, "In"},
	{policyOf(pods+deny, "validationFailureAction: enforce"), codeDeprecatedValue, "enforce"},
	{policyOf(maps + "generate: {apiVersion: v1, kind: Secret, name: a, namespace: b, synchronize: true, clone: {name: '{{request.name}}'}}"), codeVariableInClone, "'{{request.name}}'"},
	{policyOf(pods+deny) + "  - {name: autogen-a, " + strings.TrimSpace(maps) + ", validate: {deny: {}}}", codeIgnoredField, "autogen-a"},
	{exception("{resources: {kinds: [Pod], operations: [CREATE]}}"), codeIgnoredField, "operations"},
	// Kyverno stops checking at the unknown kind.
	{policyOf("match: {any: [{resources: {kinds: [Widget]}}, {resources: {names: [a]}}]}\n" + deny), codeMissingKinds, "resources"},
}

func exception(filter string) string {
	return "apiVersion: kyverno.io/v2\nkind: PolicyException\nmetadata: {name: e}\nspec:\n  exceptions: [{policyName: p, ruleNames: [r]}]\n  match: {any: [" + filter + "]}\n"
}

func TestEachMistakeIsOneProblemAtItsPlace(t *testing.T) {
	for severity, mistakes := range map[report.Severity][]mistake{report.SeverityError: refused, report.SeverityWarning: warned} {
		for _, m := range mistakes {
			problems := problemsOf(t, m.text)
			if len(problems) != 1 || problems[0].Severity != severity || problems[0].Code != m.code || marked(m.text, problems[0].Range) != m.marks {
				t.Errorf("%s\nwant one %s %s at %q, got %v", m.text, severity, m.code, m.marks, problems)
			}
		}
	}
}

func TestFixes(t *testing.T) {
	const entry = "match:\n  any:\n  - resources:\n      kinds: [Pod]\n"
	for _, c := range [][2]string{
		{policyOf(star + deny), policyOf(star+deny, off)},
		{policyOf(star+deny, "background: true # why"), policyOf(star+deny, off+" # why")},
		{policyOf(entry+"  - roles: ['a:b'] # why\n"+deny, off), policyOf(entry+"    roles: ['a:b'] # why\n"+deny, off)},
		{policyOf(entry+"  roles: ['a:b'] # why\n"+deny, off), policyOf(entry+"    roles: ['a:b'] # why\n"+deny, off)},
		{policyOf(matching("{resources: {kinds: [v1/Deployment]}}")), policyOf(matching("{resources: {kinds: [apps/v1/Deployment]}}"))},
		{policyOf(pods + deny + "preconditions: {key: a, operator: Equals, value: b}"), policyOf(when("a", "Equals", "b"))},
		{policyOf(when("a", "'=='", "a")), policyOf(when("a", "Equals", "a"))},
		{policyOf(reading("{{ reqest.name }}")), policyOf(reading("{{ request.name }}"))},
		{policyOf(reading("{{ object.kind }}")), policyOf(reading("{{ request.object.kind }}"))},
		{policyOf(reading("{{ request.object.metadata.labels.a.io/b-c }}")), policyOf(reading(`{{ request.object.metadata.labels.\"a.io/b-c\" }}`))},
		{policyOf(pods + "validate: {pattern: {metadata: {labels: {a: true}}}}"), policyOf(pods + `validate: {pattern: {metadata: {labels: {a: "true"}}}}`)},
		{policyOf(pods + "verifyImages: [{image: a}]"), policyOf(pods + "verifyImages: [{image: a, mutateDigest: false}]")},
		{
			policyOf("match:\n  resources: # why\n    kinds: [Pod]\nexclude: {any: [{resources: {namespaces: [a]}}]}\n" + deny),
			policyOf("match:\n  any:\n  - resources: # why\n      kinds: [Pod]\nexclude: {any: [{resources: {namespaces: [a]}}]}\n" + deny),
		},
		{
			policyOf(entry + "      names: ['{{ request.namespace }}'] # why\n" + deny),
			policyOf(entry + "      # why\npreconditions:\n  all:\n    - key: \"{{ request.name }}\"\n      operator: AnyIn\n      value: [\"{{ request.namespace }}\"]\n" + deny),
		},
	} {
		problems := problemsOf(t, c[0])
		if len(problems) != 1 || len(problems[0].Fixes) != 1 {
			t.Errorf("%s\nwant one problem with one fix, got %v", c[0], problems)
			continue
		}
		if fixed := (report.Scenario{Policy: c[0]}).Apply(problems[0].Fixes[0].Edits).Policy; fixed != c[1] {
			t.Errorf("%s\nbecame\n%s\nwant\n%s", c[0], fixed, c[1])
		} else if left := problemsOf(t, fixed); len(left) > 0 {
			t.Errorf("%s\nstill has %v", fixed, left)
		}
	}
}

func TestASchemaErrorDoesNotHideOrInventOthers(t *testing.T) {
	var codes []string
	for _, problem := range problemsOf(t, policyOf(matching("{kinds: [Pod], clusterRoles: [a]}"))) {
		codes = append(codes, problem.Code)
	}
	if want := []string{schema.CodeUnknownField, codeNeedsBackgroundFalse}; !slices.Equal(codes, want) {
		t.Errorf("got %v, want %v", codes, want)
	}
}

func TestManyWarningsDoNotHideAnError(t *testing.T) {
	conditions := strings.Repeat("{key: a, operator: In, value: [a]}, ", 2*schema.MaxProblems)
	problems := problemsOf(t, policyOf(pods+"validate: {}\npreconditions: ["+conditions+"]"))
	if !report.HasError(problems) || len(problems) > schema.MaxProblems+1 {
		t.Errorf("got %d problems, error: %t", len(problems), report.HasError(problems))
	}
}
