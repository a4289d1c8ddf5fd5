package compare_test

import (
	"regexp"
	"strings"
	"testing"

	"whymatch/engine"
	"whymatch/engine/full"
	"whymatch/engine/report"
)

const configMaps = "match: {any: [{resources: {kinds: [ConfigMap], namespaces: [a, b, c, d, e, f, legacy-*]}}]}"

func TestWhatAnEditDoes(t *testing.T) {
	onMaps := classic(configMaps, hasTeam)
	denying := classic(pods, `validate: {failureAction: Enforce, deny: {conditions: {any: [{key: "{{ request.object.spec.priority || `+"`0`"+` }}", operator: GreaterThan, value: 5}]}}}`)
	inCEL := validating("validationActions: [Deny]", podsInCEL, `validations: [{expression: "object.spec.containers.all(c, c.image.startsWith('ghcr.io/'))"}]`)
	mutating := classic(configMaps, "mutate: {patchStrategicMerge: {metadata: {labels: {+(tier): gold}}}}")
	ofRoles := classic("match: {any: [{resources: {kinds: [Role], operations: [CREATE]}}]}", `validate: {failureAction: Enforce, foreach: [{list: "request.object.rules[]", deny: {conditions: {all: [
        {key: "{{ element.resources || '' }}", operator: AnyIn, value: [roles]}, {key: "{{ element.verbs || '' }}", operator: AnyIn, value: [bind, escalate]}]}}}]}`)
	ofKeys := classic(configMaps, `validate: {failureAction: Enforce, cel: {expressions: [{expression: "!object.metadata.?annotations.orValue({}).exists(k, k.startsWith('flux.io/'))"}]}}`)
	ofPorts := classic("match: {any: [{resources: {kinds: [Service], operations: [CREATE]}}]}", `validate: {failureAction: Enforce, cel: {expressions: [{expression: "object.spec.ports.all(p, p.port > 1024)"}]}}`)
	idle := classic(configMaps, `validate: {failureAction: Enforce, foreach: [{list: "[request.name][?length(@) == to_number('930')]", deny: {}}]}`)
	guarded := classic(configMaps, `preconditions: {all: [{key: "{{ request.object.metadata.name }}", operator: AnyNotIn, value: [one, two]}]}`, hasTeam)
	for name, c := range map[string]struct{ policy, from, to, want string }{
		"a dropped wildcard":        {onMaps, ", legacy-*", "", "^CREATE or UPDATE of `ConfigMap` in `legacy-\\*` .* denied → not checked$"},
		"a dropped namespace":       {onMaps, " f,", "", "^CREATE or UPDATE of `ConfigMap` in `f` .* denied → not checked$"},
		"Enforce becomes Audit":     {onMaps, "Enforce", "Audit", "^CREATE or UPDATE of `ConfigMap` that both sides select .* denied → audited\n"},
		"an override":               {onMaps, "Enforce,", "Enforce, failureActionOverrides: [{action: Audit, namespaces: [c]}],", "^[^\n]* in `c` .* denied → audited"},
		"autogen comes on":          {classic(pods, "exclude: {any: [{resources: {names: [debug]}}]}", hasTeam), "exclude:", "#", "`Deployment`.* not checked → denied"},
		"a pattern's value":         {onMaps, "?*", "a*", "team: example.* passes → denied$"},
		"a deny condition":          {denying, "value: 5", "value: 7", "`spec.priority: [67]`.* denied → passes$"},
		"a precondition":            {guarded, "one, two", "one", "name: two`.* not checked → denied$"},
		"a patch":                   {mutating, "gold", "silver", "^CREATE or UPDATE of `ConfigMap`.* changed → changed$"},
		"an anchor in a patch":      {mutating, "+(tier)", "tier", "`metadata.labels.tier: .* → changed$"},
		"a CEL validation":          {inCEL, "ghcr.io/", "ghcr.io/acme/", "image: .?ghcr.io/.* passes → denied$"},
		"a check of several fields": {ofRoles, "bind, escalate", "bind", "escalate.* denied → passes$"},
		"a key's prefix":            {ofKeys, "flux.io/", "flux.io/v1", "annotations.flux.io/.* denied → passes"},
		"all becomes exists":        {ofPorts, ".all(", ".exists(", "ports\\[1\\].* denied → passes"},
		"a refusal":                 {onMaps, "pattern:", "patern:", "no longer installs"},
		"a setting":                 {onMaps, "background: false", "background: true", "^gap: In `guard/check`, `background` has changed"},
		"a body beyond a search":    {inCEL, "c.image.startsWith('ghcr.io/')", "c.image.startsWith('ghcr.io/') && size(c.image) != 93", "^gap: In `guard`, `expression` has changed"},
		"a body that stays idle":    {idle, " f,", "", "^gap: Only one side of `guard/check` selects some requests for `ConfigMap`"},
		"another order":             {onMaps, "a, b", "b, a", "^$"},
		"a message":                 {onMaps, "validate: {", "validate: {message: Name a team., ", "^$"},
		"a rewrapped expression":    {inCEL, "(c, ", `(c,\n    `, "^$"},
		"a DELETE for a pattern":    {onMaps, "kinds:", "operations: [CREATE, UPDATE], kinds:", "^$"},
		"an action that is moved":   {onMaps, "  rules:", "  validationFailureAction: Audit\n  rules:", "^$"},
	} {
		t.Run(name, func(t *testing.T) {
			got := told(compared(t, c.policy, strings.Replace(c.policy, c.from, c.to, 1), ""))
			if !strings.Contains(c.policy, c.from) || !regexp.MustCompile(c.want).MatchString(got) {
				t.Errorf("want %q, got:\n%s", c.want, got)
			}
		})
	}
}

func TestARewriteThatForgetsTheSixthNamespace(t *testing.T) {
	constraints := strings.ReplaceAll(podsInCEL, "pods", "configmaps")
	for _, selection := range []string{
		strings.Replace(constraints, "{res", "{namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [a, b, c, d, e]}]}, res", 1),
		constraints + "\n  matchConditions: [{name: ours, expression: \"request.namespace in ['a', 'b', 'c', 'd', 'e']\"}]",
	} {
		rewrite := validating("validationActions: [Deny]", selection, `validations: [{expression: "object.metadata.?labels.team.orValue('') != ''"}]`)
		got := told(compared(t, classic(strings.Replace(configMaps, ", legacy-*", "", 1), hasTeam), rewrite, ""))
		for _, want := range []string{"\\bf`.* denied → not checked", "keeps a violation of the old object.* skipped → denied", "gap: .*`background` is now `true`"} {
			if !regexp.MustCompile(want).MatchString(got) {
				t.Errorf("want %q, got:\n%s", want, got)
			}
		}
	}
}

func TestAnExceptionThatTheClusterIgnoresIsNotExplored(t *testing.T) {
	policy := classic(configMaps, hasTeam)
	excepted := policy + `---
{apiVersion: kyverno.io/v2, kind: PolicyException, metadata: {name: spare, namespace: a},
 spec: {exceptions: [{policyName: guard, ruleNames: [check]}], match: {any: [{resources: {kinds: [ConfigMap]}}]}}}`
	for _, c := range []report.Comparison{compared(t, policy, excepted, ""), compared(t, excepted, policy, "")} {
		if got := told(c); !regexp.MustCompile("^gap: PolicyException `a/spare` .* PolicyExceptions are off").MatchString(got) {
			t.Error(got)
		}
	}
}

func TestANamespaceThatLosesItsLabel(t *testing.T) {
	policy := classic("match: {any: [{resources: {kinds: [ConfigMap], namespaceSelector: {matchLabels: {env: prod}}}}]}", hasTeam)
	labelled := func(env string) engine.Version {
		return engine.Version{Policy: policy, Cluster: "{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {env: " + env + "}}}"}
	}
	c, err := full.New().Compare(labelled("prod"), labelled("dev"), "", engine.Options{})
	if got := told(c); err != nil || !regexp.MustCompile("^[^\n]*`namespace: shop`.* denied → not checked$").MatchString(got) {
		t.Error(err, got)
	}
}

func TestACustomKindIsTheSameInBothLanguages(t *testing.T) {
	old := classic("match: {any: [{resources: {kinds: [VirtualService], operations: [CREATE]}}]}", "validate: {failureAction: Enforce, deny: {}}")
	rewrite := validating("validationActions: [Deny]", `validations: [{expression: "false"}]`,
		"matchConstraints: {resourceRules: [{apiGroups: [networking.istio.io], apiVersions: [v1], resources: [virtualservices], operations: [CREATE]}]}")
	if c := compared(t, old, rewrite, ""); len(c.Differences) > 0 || c.Derived == 0 {
		t.Errorf("after %d requests:\n%s", c.Derived, told(c))
	}
}

func TestAChangedMutationShowsInAnUnchangedValidation(t *testing.T) {
	adding := strings.Replace(classic(configMaps, "mutate: {patchStrategicMerge: {metadata: {labels: {team: shop}}}}"), "guard", "adder", 1)
	old := classic(configMaps, hasTeam) + "---\n" + adding
	c := compared(t, old, strings.Replace(old, "team: shop", "tier: shop", 1), "{apiVersion: v1, kind: ConfigMap, metadata: {name: x, namespace: a}}")
	if len(c.Differences) < 2 || c.Differences[0].Derived != nil {
		t.Fatal(told(c))
	}
	for _, d := range c.Differences[:2] {
		if d.Old.Decision != report.DecisionAllowed || d.New.Decision != report.DecisionDenied || len(d.Rules) != 2 {
			t.Errorf("%+v", d)
		}
	}
}

func TestTwoRulesOfOneTextAreComparedWithoutEachOther(t *testing.T) {
	labelling := func(name, label string) string {
		return strings.Replace(classic(configMaps, "mutate: {patchStrategicMerge: {metadata: {labels: {"+label+": x}}}}"), "guard", name, 1)
	}
	scenario := report.Scenario{Policy: labelling("one", "a") + "---\n" + labelling("two", "b")}
	c, err := full.New().CompareRules(scenario, engine.Rivals{Old: []int{0}, New: []int{1}}, engine.Options{})
	if err != nil || len(c.Differences) == 0 {
		t.Fatal(err, told(c))
	}
	var changed []string
	for _, line := range c.Differences[0].Objects[0].Diff {
		if line.Mark != report.DiffKept {
			changed = append(changed, string(line.Mark)+" "+strings.TrimSpace(line.Text))
		}
	}
	if got := strings.Join(changed, ", "); got != "removed a: x, added b: x" {
		t.Error(got)
	}
	if _, err := full.New().CompareRules(scenario, engine.Rivals{Old: []int{0}, New: []int{0}}, engine.Options{}); err == nil {
		t.Error("a rule was compared with itself")
	}
}
