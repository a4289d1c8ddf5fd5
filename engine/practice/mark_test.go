package practice

import (
	"strings"
	"testing"

	"whymatch/engine/practice/internal/sketch"
	"whymatch/engine/report"
)

const (
	onServices = "match: {any: [{resources: {kinds: [Service]}}]}"
	enforcing  = "{" + onServices + "}"
	auditing   = "{failureAction: Audit, " + onServices + "}"
	unscored   = `{failureAction: Audit, annotations: {policies.kyverno.io/scored: "false"}, ` + onServices + "}"
	labelling  = "{body: add-label, " + onServices + "}"
	furnisher  = "{body: add-quota, match: {any: [{resources: {kinds: [Namespace]}}]}}"
	newService = "do: CREATE Service shop/web, "
)

func decoded[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := sketch.Decode([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func caseOf(t *testing.T, request string) Case {
	t.Helper()
	return NewCase(new(decoded[sketch.Request](t, "{"+request+"}")))
}

func policyText(t *testing.T, policy string) string {
	t.Helper()
	return decoded[sketch.Policy](t, policy).Text("")
}

func markOne(t *testing.T, scenario report.Scenario, request string) Mark {
	t.Helper()
	marks, err := MarkCases(newJudge(), scenario, []Case{caseOf(t, request)})
	if err != nil {
		t.Fatal(err)
	}
	return marks[0]
}

func TestMarking(t *testing.T) {
	for name, c := range map[string]struct{ policy, request, fault string }{
		"Enforce denies":             {enforcing, newService + "want: denied", ""},
		"Audit does not deny":        {auditing, newService + "want: denied", "This request was let in."},
		"Audit applies all the same": {auditing, newService + "want: applies fail allowed reported-fail unwarned", ""},
		"Audit does not warn":        {auditing, newService + "want: warned", "This request draws no warning."},
		"a denial is not reported":   {enforcing, newService + "want: reported-fail", "A policy report gets no result, and should get `fail`."},
		"an unscored failure":        {unscored, newService + "want: fail reported-warn", ""},
		"another status":             {enforcing, newService + "of: check-owner, want: pass", "`check-owner` gives `fail`, and should give `pass`."},
		"spared in another way":      {enforcing, "do: CREATE Service kube-public/web, want: not-sent", "This request was spared in the wrong way: it must not be sent to Kyverno."},
		"a refused policy":           {"{match: {}}", newService + "want: allowed", "The policy is refused."},
		"a rule of another name":     {enforcing, newService + "of: strict, want: fail", "There is no rule or policy named `strict`."},
		"a part of the message":      {enforcing, newService + "says: label owner", ""},
		"another message":            {enforcing, newService + "says: label team", "The message does not hold `label team`."},
		"no message":                 {enforcing, newService + "labels: {owner: dana}, says: owner", "This request draws no message."},
		"a value and an absent one":  {labelling, newService + `has: {metadata.labels.managed: "true", metadata.labels.tier: null}`, ""},
		"a value of another type": {
			labelling, newService + "has: {metadata.labels.managed: true}",
			"Afterwards `metadata.labels.managed` is `\"true\"`, and should be `true`.",
		},
		"a value of a denied object": {enforcing, newService + "has: {metadata.name: web}", "This request was denied."},
		"what is made":               {furnisher, `do: CREATE Namespace shop, makes: {ResourceQuota shop/default-quota: {spec.hard.pods: "20"}}`, ""},
		"too much is made":           {furnisher, "do: CREATE Namespace shop, makes: {}", "This request wrongly leads to `ResourceQuota shop/default-quota`."},
		"too little is made":         {furnisher, "do: CREATE Namespace shop, makes: {Secret shop/pull: {}}", "This request does not lead to `Secret shop/pull`."},
		"it is made otherwise": {
			furnisher, "do: CREATE Namespace shop, makes: {ResourceQuota shop/default-quota: {spec.hard.pods: null}}",
			"In `ResourceQuota shop/default-quota`, `spec.hard.pods` is `\"20\"`, and should be absent.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			mark := markOne(t, report.Scenario{Policy: policyText(t, c.policy)}, c.request)
			if mark.Fault != c.fault || mark.Met != (c.fault == "") {
				t.Errorf("met: %t. %s %s", mark.Met, mark.Fault, mark.Reason)
			}
		})
	}
}

func TestADenialIsExplainedByTheRuleThatDenies(t *testing.T) {
	policy := policyText(t, "[{body: require-team, failureAction: Audit, "+onServices+"}, "+enforcing+"]")
	mark := markOne(t, report.Scenario{Policy: policy}, newService+"labels: {app: web}, want: allowed")
	if mark.Fault != "This request was denied." || !strings.Contains(mark.Reason, "owner") || strings.Contains(mark.Reason, "team") {
		t.Errorf("%s %s", mark.Fault, mark.Reason)
	}
}

func TestATextThatIsNotYAMLIsMarkedWithItsLine(t *testing.T) {
	const broken = "config:\n  excludeGroups: []\n bad: indent\n"
	for fault, scenario := range map[string]report.Scenario{
		"The policy cannot be read, at line 3.":       {Policy: broken},
		"The cluster text cannot be read, at line 3.": {Policy: policyText(t, "{match: {}}"), Cluster: broken},
	} {
		mark := markOne(t, scenario, newService+"of: check-owner, want: allowed")
		if mark.Met || mark.Fault != fault || mark.At.Line != 3 || mark.Reason == "" {
			t.Errorf("want %q, got %+v", fault, mark)
		}
	}
}

func TestWhatIsWantedIsSaidInSentences(t *testing.T) {
	for want, sentences := range map[string]string{
		"want: applies denied":                 "Must be selected. Must be denied.",
		"want: spared, of: gentle":             "Must be left alone by `gentle`.",
		"want: not-sent":                       "Must not be sent to Kyverno.",
		"want: allowed warned reported-warn":   "Must be allowed. A policy report must get `warn`. Must draw a warning.",
		"want: reported-none, of: gentle":      "A policy report must get no result from `gentle`.",
		"has: {type: Opaque, immutable: null}": "Afterwards `type` must be `\"Opaque\"` and `immutable` must be absent.",
		"makes: {}":                            "Nothing else may be created or changed.",
	} {
		if got := caseOf(t, newService+want).Wanted; got != sentences {
			t.Errorf("%s: %s", want, got)
		}
	}
}
