package engine_test

import (
	"strings"
	"testing"

	"whymatch/engine/report"
)

const (
	denyingOnMissingKey = `deny: {conditions: {all: [{key: "{{ request.object.data.absent }}", operator: Equals, value: x}]}}`
	wantingTier         = "pattern: {metadata: {labels: {tier: web}}}"
	neverRun            = "preconditions: {all: [{key: a, operator: Equals, value: b}]}, validate: {deny: {}}"
	settingsMap         = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}}"
)

// skippingPolicyOf has a condition that only Kyverno can evaluate, so that it shares a webhook.
func skippingPolicyOf(name, actions string) string {
	return `{apiVersion: policies.kyverno.io/v1, kind: ValidatingPolicy, metadata: {name: ` + name + `}, spec: {validationActions: [` + actions + `],
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]},
  matchConditions: [{name: some, expression: "cel.bind(x, false, x)"}], validations: [{expression: "true"}]}}
---
`
}

func TestTheNoteOnWhoBlocksAgreesWithTheDecision(t *testing.T) {
	const (
		update       = "{operation: UPDATE, object: " + settingsMap + "}"
		verifying    = "verifyImages: [{imageReferences: [ghcr.io/*], mutateDigest: false, attestors: [{entries: [{keyless: {subject: a, issuer: b, rekor: {url: https://rekor.example}}}]}]}]"
		bothOverride = "validate: {failureAction: Audit, failureActionOverrides: [{action: Enforce, namespaces: [shop], namespaceSelector: {matchLabels: {env: prod}}}], "
		override     = "validate: {failureAction: Audit, failureActionOverrides: [{action: Enforce, namespaces: [shop]}], "
	)
	auditError := "validate: {failureAction: Audit, " + denyingOnMissingKey + "}"
	for name, c := range map[string]struct {
		policy, request string
		decision        report.Decision
		code, words     string
	}{
		"an Audit error":                   {policyOf("p", "", auditError), settingsMap, report.DecisionAllowed, "audit", "This error does not block"},
		"one in a webhook of its own":      {policyOf("p", ownWebhook, auditError), settingsMap, report.DecisionDenied, "enforce", "a webhook of its own"},
		"one beside verifyImages":          {policyOf("p", "", auditError, verifying), settingsMap, report.DecisionDenied, "enforce", "also verifies images"},
		"an error under Ignore":            {policyOf("p", ignoring, "validate: {failureAction: Enforce, "+denyingOnMissingKey+"}"), settingsMap, report.DecisionAllowed, "audit", "fails open"},
		"a mutation under Ignore":          {policyOf("p", ignoring, labelling("a: b")), settingsMap, report.DecisionAllowed, "fails-open", "fails open"},
		"half of an override":              {policyOf("p", "", bothOverride+wantingTier+"}"), settingsMap, report.DecisionAllowed, "audit", "needs both"},
		"an old violation":                 {policyOf("p", "", wanting("Enforce", "tier: web")), update, report.DecisionAllowed, "enforce-new", "is let through"},
		"an old violation, by override":    {policyOf("p", "", override+wantingTier+"}"), update, report.DecisionDenied, "enforce", "only an override"},
		"an old violation of validate.cel": {policyOf("p", "", "validate: {failureAction: Enforce, cel: {expressions: [{expression: 'false'}]}}"), update, report.DecisionDenied, "enforce", "`validate.cel` does not look"},
	} {
		t.Run(name, func(t *testing.T) {
			answer := evaluate(report.Scenario{Policy: c.policy, Request: c.request})
			note := answer.Results[0].Trace.Enforcement
			if note == nil || note.Code != c.code || !strings.Contains(note.Text, c.words) {
				t.Errorf("the note is %+v: %+v", note, answer.Problems)
			}
			if got := answer.Admissions[0]; got.Decision != c.decision {
				t.Errorf("%s: %s", got.Decision, got.Summary)
			}
		})
	}
}

func TestAnyEnforceEntryOfVerifyImagesCounts(t *testing.T) {
	entry := func(action string) string {
		return "{imageReferences: [ghcr.io/" + strings.ToLower(action) + "/*], failureAction: " + action + ", mutateDigest: false}"
	}
	policy := policyOf("p", "", "verifyImages: ["+entry("Audit")+", "+entry("Enforce")+"]")
	note := evaluate(report.Scenario{Policy: policy, Request: settingsMap}).Results[0].Trace.Enforcement
	if note == nil || note.Code != "enforce" || !strings.Contains(note.Text, "one entry's action counts for all") {
		t.Errorf("%+v", note)
	}
}

func TestWhatIsRecorded(t *testing.T) {
	skipping := policyOf("p", "", neverRun)
	blocking := policyOf("q", "", wanting("Enforce", "tier: web"))
	unscored := func(policy string) string {
		return strings.Replace(policy, "{name: p}", "{name: p, annotations: {policies.kyverno.io/scored: 'false'}}", 1)
	}
	for name, c := range map[string]struct{ policy, request, words string }{
		"an unscored violation":    {unscored(policyOf("p", "", wanting("Audit", "tier: web"))), settingsMap, "Kyverno records `fail` as `warn`"},
		"an unscored skip":         {unscored(skipping), settingsMap, "Kyverno records `skip`."},
		"a skip":                   {skipping, settingsMap, "Kyverno records `skip`."},
		"on DELETE":                {skipping, "{operation: DELETE, object: " + settingsMap + "}", "none for a DELETE"},
		"on a dry run":             {skipping, "{dryRun: true, object: " + settingsMap + "}", "none for a dry run"},
		"in a scan":                {strings.Replace(skipping, "background: false", "background: true", 1), "{background: true, object: " + settingsMap + "}", "Kyverno records `skip`."},
		"with reports turned off":  {strings.Replace(skipping, "{name: p}", "{name: p, labels: {reports.kyverno.io/disabled: 'true'}}", 1), settingsMap, "has the label"},
		"a violation that blocks":  {blocking, settingsMap, "No policy report gets this `fail`: the request is denied"},
		"an Audit rule beside it":  {skipping + blocking, settingsMap, "only once it has let the request in"},
		"behind a failed mutation": {skipping + policyOf("q", "", labelling(missingKey)), settingsMap, "denied before it gets there"},
		"an Audit CEL policy":      {skippingPolicyOf("p", "Audit"), settingsMap, "Kyverno records `skip`."},
		"a Deny CEL policy":        {skippingPolicyOf("p", "Deny"), settingsMap, "none for a policy with `Deny`"},
		"one that shares its call": {skippingPolicyOf("p", "Audit") + skippingPolicyOf("q", "Deny"), settingsMap, "as `q` is"},
	} {
		t.Run(name, func(t *testing.T) {
			result := evaluate(report.Scenario{Policy: c.policy, Request: c.request}).Results[0]
			if !strings.Contains(result.Trace.Recorded, c.words) {
				t.Errorf("%s\n%s", result.Summary, result.Trace.Recorded)
			}
		})
	}
}

func TestAReportNeedsAReportsControllerThatCanReadTheObject(t *testing.T) {
	const mayReadSecrets = `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, rules: [{apiGroups: [""], resources: [secrets], verbs: [get]}],
  metadata: {name: secrets, labels: {rbac.kyverno.io/aggregate-to-reports-controller: "true"}}}`
	for name, c := range map[string]struct{ kind, cluster, words string }{
		"a Secret":              {"Secret", "", "reports controller may not get `secrets`"},
		"a Secret, with a role": {"Secret", mayReadSecrets, "Kyverno records `skip`."},
		"no reports controller": {"ConfigMap", "reportsController: {enabled: false}", "leave the reports controller out"},
	} {
		t.Run(name, func(t *testing.T) {
			ofKind := strings.NewReplacer("ConfigMap", c.kind).Replace
			scenario := report.Scenario{Policy: ofKind(policyOf("p", "", neverRun)), Request: ofKind(settingsMap), Cluster: c.cluster}
			if recorded := evaluate(scenario).Results[0].Trace.Recorded; !strings.Contains(recorded, c.words) {
				t.Error(recorded)
			}
		})
	}
}

func TestAGenerateRuleNeedsAReportsControllerToo(t *testing.T) {
	scenario := report.Scenario{
		Policy:  "match: {any: [{resources: {kinds: [Namespace]}}]}\ngenerate: {apiVersion: v1, kind: ConfigMap, name: a, namespace: shop, data: {data: {a: b}}}",
		Request: "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}",
		Cluster: "reportsController: {enabled: false}",
	}
	if recorded := evaluate(scenario).Results[0].Trace.Recorded; !strings.Contains(recorded, "leave the reports controller out") {
		t.Error(recorded)
	}
}

func TestAValidatingPolicyWarnsWhileItDenies(t *testing.T) {
	policy := strings.NewReplacer("cel.bind(x, false, x)", "true", `validations: [{expression: "true"}]`, `validations: [{expression: "false"}]`).Replace(skippingPolicyOf("p", "Deny, Warn"))
	got := evaluate(report.Scenario{Policy: policy, Request: settingsMap}).Admissions[0]
	if got.Decision != report.DecisionDenied || len(got.Warnings) != 1 {
		t.Errorf("%s %v", got.Summary, got.Warnings)
	}
}

func TestAnIgnoredErrorOfAMutatingPolicyLeavesTheNextOneRunning(t *testing.T) {
	failing := func(name, failurePolicy string) string {
		return `{apiVersion: policies.kyverno.io/v1, kind: MutatingPolicy, metadata: {name: ` + name + `}, spec: {failurePolicy: ` + failurePolicy + `,
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]},
  mutations: [{patchType: JSONPatch, jsonPatch: {expression: "[JSONPatch{op: 'remove', path: '/data/absent'}]"}}]}}
---
`
	}
	got := evaluate(report.Scenario{Policy: failing("lenient", "Ignore") + failing("strict", "Fail"), Request: settingsMap}).Admissions[0]
	if got.Decision != report.DecisionDenied || !strings.Contains(got.Summary, "`strict`") {
		t.Error(got.Summary)
	}
}
