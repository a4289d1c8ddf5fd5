package engine_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"whymatch/engine"
	"whymatch/engine/report"
)

// policyOf is a ClusterPolicy with some fields of its spec, and a rule on ConfigMaps for each body.
func policyOf(name, spec string, bodies ...string) string {
	text := "apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nmetadata: {name: " + name + "}\nspec:\n  background: false\n"
	if spec != "" {
		text += "  " + spec + "\n"
	}
	text += "  rules:\n"
	for i, body := range bodies {
		text += "    - {name: rule-" + string(rune('a'+i)) + ", match: {any: [{resources: {kinds: [ConfigMap]}}]}, " + body + "}\n"
	}
	return text + "---\n"
}

func labelling(labels string) string {
	return "mutate: {patchStrategicMerge: {metadata: {labels: {" + labels + "}}}}"
}

func wanting(action, labels string) string {
	return "validate: {failureAction: " + action + ", pattern: {metadata: {labels: {" + labels + "}}}}"
}

const (
	ignoring   = "webhookConfiguration: {failurePolicy: Ignore}"
	ownWebhook = "webhookConfiguration: {matchConditions: [{name: always, expression: 'true'}]}"
	missingKey = `copy: "{{ request.object.data.absent }}"`
	outsideKey = `context: [{name: team, apiCall: {urlPath: /apis/example.com/v1/teams}}], `
)

func labelsOf(admission report.Admission) map[string]any {
	metadata := admission.Object.(map[string]any)["metadata"].(map[string]any)
	labels, _ := metadata["labels"].(map[string]any)
	return labels
}

func hasNote(notes []report.Note, code string) bool {
	return slices.ContainsFunc(notes, func(note report.Note) bool { return note.Code == code })
}

func TestDecisions(t *testing.T) {
	guard := policyOf("guard", "", wanting("Enforce", "tier: web"))
	for name, c := range map[string]struct {
		policy   string
		decision report.Decision
		warnings int
	}{
		"a violation under Enforce":              {guard, report.DecisionDenied, 0},
		"a violation under Audit":                {policyOf("guard", "", wanting("Audit", "tier: web")), report.DecisionAllowed, 0},
		"Audit with emitWarning":                 {policyOf("guard", "emitWarning: true", wanting("Audit", "tier: web")), report.DecisionAllowed, 1},
		"a mutation lower in the text mends it":  {guard + policyOf("tag", "", labelling("tier: web")), report.DecisionAllowed, 0},
		"an error in a mutation":                 {policyOf("tag", "", labelling(missingKey)), report.DecisionDenied, 0},
		"the same under Ignore":                  {policyOf("tag", ignoring, labelling(missingKey)), report.DecisionAllowed, 1},
		"an ignored error drops the mending":     {guard + policyOf("tag", ignoring, labelling("tier: web"), labelling(missingKey)), report.DecisionDenied, 1},
		"an error under Audit":                   {policyOf("guard", "", wanting("Audit", missingKey)), report.DecisionAllowed, 0},
		"the same with a webhook of its own":     {policyOf("guard", ownWebhook, wanting("Audit", missingKey)), report.DecisionDenied, 0},
		"outside data under Enforce":             {policyOf("guard", "", outsideKey+wanting("Enforce", `tier: "{{ team }}"`)), report.DecisionUnknown, 0},
		"outside data under Audit":               {policyOf("guard", "", outsideKey+wanting("Audit", `tier: "{{ team }}"`)), report.DecisionAllowed, 0},
		"a violation behind an unknown mutation": {guard + policyOf("tag", ignoring, outsideKey+labelling(`tier: "{{ team }}"`)), report.DecisionUnknown, 0},
		"a patch of the wrong type":              {policyOf("tag", ignoring, "mutate: {patchStrategicMerge: {data: {port: 8080}}}"), report.DecisionDenied, 0},
		"an unknown mutation before a rule for elsewhere": {
			strings.Replace(guard, "[ConfigMap]", "[ConfigMap], namespaces: [prod]", 1) + policyOf("tag", ignoring, outsideKey+labelling(`tier: "{{ team }}"`)), report.DecisionAllowed, 0,
		},
	} {
		got := evaluate(report.Scenario{Policy: c.policy, Request: configMap("team-a")}).Admissions[0]
		if got.Decision != c.decision || len(got.Warnings) != c.warnings || (got.Message != "") != (c.decision == report.DecisionDenied) {
			t.Errorf("%s: %s %q %q", name, got.Summary, got.Warnings, got.Message)
		}
	}
}

func TestAnErrorInCELPreconditionsIsAViolation(t *testing.T) {
	broken := func(action string) string {
		return "celPreconditions: [{name: owned, expression: \"object.data.owner == 'ops'\"}], " +
			"validate: {failureAction: " + action + ", cel: {expressions: [{expression: 'true'}]}}"
	}
	for name, c := range map[string]struct {
		policy, outcomes string
		decision         report.Decision
	}{
		"under Enforce and Ignore":             {policyOf("guard", ignoring, broken("Enforce")), "error", report.DecisionDenied},
		"under Audit, in a webhook of its own": {policyOf("guard", ownWebhook, broken("Audit")), "error", report.DecisionAllowed},
		"under applyRules: One":                {policyOf("guard", "applyRules: One", broken("Audit"), wanting("Audit", "tier: web")), "error not-reached", report.DecisionAllowed},
	} {
		answer := evaluate(report.Scenario{Policy: c.policy, Request: configMap("team-a")})
		if got := answer.Admissions[0]; got.Decision != c.decision || outcomesOf(answer) != c.outcomes {
			t.Errorf("%s: %s; %s", name, outcomesOf(answer), got.Summary)
		}
	}
}

func TestANoteSaysWhenARuleWouldAnswerOtherwiseStandingFirst(t *testing.T) {
	const service = "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 443}]}}"
	hasHigh := func(port string) string {
		return "{all: [{key: '{{ request.object.spec.ports[?" + port + " > `80`] | length(@) }}', operator: Equals, value: 1}]}"
	}
	denying := func(port string) string { return enforce("deny: {conditions: " + hasHigh(port) + "}") }
	guarded := "preconditions: " + hasHigh("port") + ", " + labelling("tier: web")
	counting := labelling("high: 'n{{ request.object.spec.ports[?port > `80`] | length(@) }}'")
	for name, c := range map[string]struct{ policy, answer, note string }{
		"first":              {policyOf("ports", "", denying("port")), "applies fail", ""},
		"second":             {policyOf("ports", "", denying("port"), denying("port")), "applies pass", "give `fail`. After the rule `rule-a`"},
		"converted":          {policyOf("ports", "", denying("port"), denying("to_number(to_string(port))")), "applies fail", ""},
		"in a patch":         {policyOf("ports", "", labelling("a: b"), counting), "applies pass", "give another object"},
		"in a second policy": {policyOf("tag", "", labelling("a: b")) + policyOf("ports", "", guarded), "skipped ", "give `pass`. After the policy `tag`"},
	} {
		results := evaluate(report.Scenario{Policy: strings.ReplaceAll(c.policy, "ConfigMap", "Service"), Request: service}).Results
		last := results[len(results)-1]
		note := ""
		if i := slices.IndexFunc(last.Trace.Notes, func(n report.Note) bool { return n.Code == "stored-object" }); i >= 0 {
			note = last.Trace.Notes[i].Text
		}
		if string(last.Outcome)+" "+string(last.Status) != c.answer || !strings.Contains(note, c.note) || (note == "") != (c.note == "") {
			t.Errorf("%s: %s %s, with the note %q", name, last.Outcome, last.Status, note)
		}
	}
}

func TestAWrittenRuleWithAGeneratedNameLeavesTheDecisionOpenIfItWouldBlock(t *testing.T) {
	for body, want := range map[string]report.Decision{
		enforce(noLatest): report.DecisionUnknown,
		enforce("pattern: {metadata: {name: web}}"):          report.DecisionAllowed,
		"validate: {failureAction: Audit, " + noLatest + "}": report.DecisionAllowed,
	} {
		policy := policyOf("guard", "", enforce("pattern: {metadata: {name: web}}"), body)
		policy = strings.NewReplacer("ConfigMap", "Pod", "rule-b", "autogen-mine").Replace(policy)
		if got := evaluate(report.Scenario{Policy: policy, Request: webPod}).Admissions[0]; got.Decision != want {
			t.Errorf("%s: %s", body, got.Summary)
		}
	}
}

func TestAPatchUnderMetadataFailsAnExec(t *testing.T) {
	const exec = "{operation: CONNECT, resource: {version: v1, resource: pods}, subResource: exec, name: web, namespace: shop, " +
		"object: {apiVersion: v1, kind: PodExecOptions, command: [sh]}}"
	for body, want := range map[string]report.Decision{
		labelling("tier: web"):                       report.DecisionDenied,
		"mutate: {patchStrategicMerge: {tty: true}}": report.DecisionAllowed,
	} {
		policy := strings.ReplaceAll(policyOf("tag", ignoring, body), "[ConfigMap]", "[Pod/exec], operations: [CONNECT]")
		answer := evaluate(report.Scenario{Policy: policy, Request: exec})
		if got := answer.Admissions[0]; got.Decision != want || answer.Results[0].Status != report.StatusPass {
			t.Errorf("%s: %s %s", body, answer.Results[0].Summary, got.Summary)
		}
	}
}

func TestAnArbitraryOrderIsNamedOnlyWhereItMatters(t *testing.T) {
	web := policyOf("web", "", labelling("tier: web"))
	for name, c := range map[string]struct {
		other       string
		tier        string
		isArbitrary bool
	}{
		"the same label":                  {policyOf("db", "", labelling("tier: db")), "db", true},
		"another label":                   {policyOf("owner", "", labelling("owner: me")), "web", false},
		"the same label, a later webhook": {policyOf("db", ignoring, labelling("+(tier): db")), "web", false},
	} {
		got := evaluate(report.Scenario{Policy: web + c.other, Request: configMap("team-a")}).Admissions[0]
		if labelsOf(got)["tier"] != c.tier || hasNote(got.Notes, "arbitrary-order") != c.isArbitrary {
			t.Errorf("%s: %v %v", name, labelsOf(got), got.Notes)
		}
	}
}

func TestAnOrderNoteNamesTheRivals(t *testing.T) {
	policy := policyOf("owner", "", labelling("owner: me")) + policyOf("guard", "", wanting("Enforce", "tier: web")) +
		policyOf("a", "", labelling("+(tier): web")) + policyOf("b", "", labelling("+(tier): db")) + policyOf("c", "", labelling("+(tier): web"))
	for _, trace := range []bool{true, false} {
		got := newEngine().Evaluate(report.Scenario{Policy: policy, Request: configMap("team-a")}, engine.Options{Trace: trace}).Admissions[0]
		if !strings.HasSuffix(got.Notes[0].Text, "With `b` before `a`, the decision is `denied`.") {
			t.Error(got.Notes)
		}
	}
}

func TestARemovedLabelKeepsItsAuthor(t *testing.T) {
	guard := strings.Replace(policyOf("guard", "", wanting("Enforce", "owner: me")), "[ConfigMap]", "[ConfigMap], selector: {matchLabels: {tier: web}}", 1)
	policy := guard + policyOf("strip", "", `mutate: {patchesJson6902: '[{"op": "remove", "path": "/metadata/labels/tier"}]'}`)
	result := evaluate(report.Scenario{Policy: policy, Request: configMap("team-a") + "  labels: {tier: web}\n"}).Results[0]
	if !strings.Contains(result.Summary, "`tier: web` was removed by `strip/rule-a`") {
		t.Error(result.Summary)
	}
}

func TestAReasonNamesWhoWroteItsValue(t *testing.T) {
	result := evaluate(readExample("mutation-decides-a-match")).Results[1]
	if !strings.Contains(result.Summary, "`tier: web` was added by `tag/add-tier`, line 16") || result.Trace.Origins[0].At.Line != 16 {
		t.Errorf("%s %+v", result.Summary, result.Trace.Origins)
	}
	result = evaluate(readExample("replicas-are-defaulted")).Results[0]
	if !strings.Contains(result.Summary, "`replicas` is `1`, which the API server filled in") {
		t.Error(result.Summary)
	}
}

func TestAReasonNamesWhoAddedAnItem(t *testing.T) {
	policy := strings.ReplaceAll(policyOf("guard", "", `validate: {pattern: {spec: {volumes: [{configMap: {name: "?*"}}]}}}`), "ConfigMap", "Pod")
	result := evaluate(report.Scenario{Policy: policy, Request: "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: a}]}}"}).Results[0]
	if !strings.Contains(result.StatusSummary, "the API server added `kube-api-access-x7k2p` to `volumes`") {
		t.Error(result.StatusSummary)
	}
}

func TestANewObjectIsNoOlderThanItsRequest(t *testing.T) {
	policy := policyOf("age", "", `validate: {deny: {conditions: [{key: "{{ time_since('', request.object.metadata.creationTimestamp, '') }}", operator: GreaterThan, value: 1m}]}}`)
	now := time.Date(2030, 1, 31, 12, 0, 0, 0, time.UTC)
	result := newEngine().Evaluate(report.Scenario{Policy: policy, Request: configMap("team-a")}, engine.Options{Now: now}).Results[0]
	if result.Status != report.StatusPass {
		t.Error(result.Summary, result.StatusSummary)
	}
}

func TestAsWrittenLeavesTheAPIServerOut(t *testing.T) {
	answer := newEngine().Evaluate(readExample("replicas-are-defaulted"), engine.Options{AsWritten: true})
	if outcomesOf(answer) != "error" || len(answer.Admissions[0].Way) > 0 {
		t.Errorf("%s %+v", outcomesOf(answer), answer.Admissions[0].Way)
	}
}

func TestFlipsAndCoverageTakeTheWholeWay(t *testing.T) {
	e, scenario := newEngine(), readExample("mutation-decides-a-match")
	flips, _ := e.Flips(scenario, 1, engine.Options{})
	if !slices.ContainsFunc(flips, func(flip report.Flip) bool { return strings.Contains(flip.Scenario.Request, "tier: other") }) {
		t.Errorf("no flip gives the request a label of its own: %+v", flips)
	}
	drawn, _ := e.Coverage(scenario, engine.Map{Rule: 1}, engine.Options{})
	// An object without the label gets it from the mutation, so only one with another value gets past.
	if hole := drawn.Holes[0]; hole.Cause != report.CauseRule || !strings.Contains(hole.Example.Request, "tier: ") {
		t.Errorf("%+v", hole)
	}
}
