package engine_test

import (
	"cmp"
	"strconv"
	"strings"
	"testing"
	"time"

	"whymatch/engine"
	"whymatch/engine/report"
)

const (
	configMapRule = `{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}`
	alwaysFalse   = `validations: [{expression: "false"}]`
	readingSize   = `validations: [{expression: "object.data.size == 's'"}]`
	withParams    = `paramKind: {apiVersion: v1, kind: ConfigMap}, ` + alwaysFalse
)

func nativeDocument(kind, name, spec string) string {
	return "apiVersion: admissionregistration.k8s.io/v1\nkind: " + kind + "\nmetadata: {name: " + name + "}\nspec: {" + spec + "}\n---\n"
}

func nativeOn(rule, fields string) string {
	return nativeDocument("ValidatingAdmissionPolicy", "checks", "matchConstraints: {resourceRules: ["+rule+"]}, "+fields)
}

func nativePolicy(fields string) string { return nativeOn(configMapRule, fields) }

func nativeBinding(name, action, fields string) string {
	return nativeDocument("ValidatingAdmissionPolicyBinding", name, "policyName: checks, validationActions: ["+action+"], "+fields)
}

// verdictOf reads "applies fail denied", for the first rule and the first request.
func verdictOf(answer report.Report) string {
	first := answer.Results[0]
	return strings.Join(strings.Fields(string(first.Outcome)+" "+string(first.Status)+" "+string(answer.Admissions[0].Decision)), " ")
}

func TestANativePolicyIsJudged(t *testing.T) {
	const (
		everything = `{apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*/*"]}`
		scalers    = `{apiGroups: [autoscaling], apiVersions: [v1], operations: [CREATE], resources: [horizontalpodautoscalers]}`
		scaler     = "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}}"
		broken     = `matchConditions: [{name: small, expression: "object.data.size == 's'"}], ` + alwaysFalse
		missing    = "paramRef: {name: limits, parameterNotFoundAction: Deny}"
		unlabelled = "matchResources: {objectSelector: {matchExpressions: [{key: spared, operator: DoesNotExist}]}}"
		exec       = "{operation: CONNECT, resource: {version: v1, resource: pods}, subResource: exec, name: web, object: {apiVersion: v1, kind: PodExecOptions}}"
		scan       = "{background: true, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}}"
	)
	denies, audits := nativeBinding("all", "Deny", ""), nativeBinding("log", "Audit", "")
	reported := strings.Replace(nativePolicy(alwaysFalse), "name: checks", `name: checks, labels: {reports.kyverno.io/enabled: "true"}`, 1)
	for name, c := range map[string]struct{ policy, request, cluster, want string }{
		"in kube-system":         {policy: nativePolicy(alwaysFalse) + denies, request: configMap("kube-system"), want: "applies fail denied"},
		"under Audit":            {policy: nativePolicy(alwaysFalse) + audits, want: "applies fail allowed"},
		"with no binding":        {policy: nativePolicy(alwaysFalse), want: "not-sent allowed"},
		"with a refused binding": {policy: nativePolicy(alwaysFalse) + nativeBinding("all", "Deny, Warn", ""), want: "not-sent allowed"},
		"one binding excludes it, and another takes it": {
			policy: nativePolicy(alwaysFalse) + nativeBinding("all", "Deny", "matchResources: {excludeResourceRules: ["+configMapRule+"]}") + audits, want: "applies fail allowed",
		},
		"an error":                   {policy: nativePolicy(readingSize) + denies, want: "applies error denied"},
		"an error under Audit":       {policy: nativePolicy(readingSize) + audits, want: "applies error allowed"},
		"an error under Ignore":      {policy: nativePolicy("failurePolicy: Ignore, "+readingSize) + denies, want: "applies error allowed"},
		"a violation behind it":      {policy: nativePolicy(`failurePolicy: Ignore, validations: [{expression: "object.a == 1"}, {expression: "false"}]`) + denies, want: "applies fail denied"},
		"a broken annotation":        {policy: nativePolicy(`auditAnnotations: [{key: a, valueExpression: "string(object.a)"}]`) + audits, want: "applies error denied"},
		"a broken condition":         {policy: nativePolicy(broken) + denies, want: "error denied"},
		"the same under Audit":       {policy: nativePolicy(broken) + audits, want: "error allowed"},
		"the same under Ignore":      {policy: nativePolicy("failurePolicy: Ignore, "+broken) + denies, want: "skipped allowed"},
		"an authorization check":     {policy: nativePolicy(`matchConditions: [{name: a, expression: "authorizer.path('/a').check('get').allowed()"}], `+alwaysFalse) + denies, want: "unknown unknown"},
		"parameters that are absent": {policy: nativePolicy(withParams) + nativeBinding("log", "Audit", missing), cluster: configMap("other"), want: "applies error denied"},
		"the same under Allow":       {policy: nativePolicy(withParams) + nativeBinding("all", "Deny", strings.Replace(missing, "Deny", "Allow", 1)), cluster: configMap("other"), want: "applies skip allowed"},
		"parameters that may exist":  {policy: nativePolicy(withParams) + nativeBinding("log", "Audit", missing), want: "applies unknown unknown"},
		"a denial beside those":      {policy: nativePolicy(withParams) + nativeBinding("log", "Audit", missing) + denies, want: "applies fail denied"},
		"a review of access":         {policy: nativeOn(everything, alwaysFalse) + denies, request: "{apiVersion: authorization.k8s.io/v1, kind: SubjectAccessReview}", want: "not-sent allowed"},
		"a binding":                  {policy: nativeOn(everything, alwaysFalse) + denies, request: denies, want: "not-sent allowed"},
		"an exec has no labels":      {policy: nativeOn(everything, alwaysFalse) + nativeBinding("all", "Deny", unlabelled), request: exec, want: "not-matched allowed"},
		"another version":            {policy: nativeOn(scalers, alwaysFalse) + denies, request: scaler, want: "unknown unknown"},
		"the same in a binding":      {policy: nativeOn(everything, alwaysFalse) + nativeBinding("all", "Deny", "matchResources: {resourceRules: ["+scalers+"]}"), request: scaler, want: "applies fail denied"},
		"the same under Exact": {
			policy: nativeOn(everything, alwaysFalse) + nativeBinding("all", "Deny", "matchResources: {matchPolicy: Exact, resourceRules: ["+scalers+"]}"), request: scaler, want: "not-matched allowed",
		},
		"a scan needs no binding": {policy: reported, request: scan, want: "applies fail"},
		"scans of them are off":   {policy: reported, request: scan, cluster: "features: {validatingAdmissionPolicyReports: {enabled: false}}", want: "not-sent"},
	} {
		t.Run(name, func(t *testing.T) {
			answer := evaluate(report.Scenario{Policy: c.policy, Request: cmp.Or(c.request, configMap("team-a")), Cluster: c.cluster})
			if got := verdictOf(answer); got != c.want || len(answer.Results) != 1 {
				t.Errorf("got %q in %d results, want %q in one: %s %s", got, len(answer.Results), c.want, answer.Results[0].Summary, answer.Results[0].StatusSummary)
			}
		})
	}
}

func TestWhatTheAPIServerRefusesInANativePolicy(t *testing.T) {
	withResources := func(list string) string {
		return nativeOn(strings.Replace(configMapRule, "configmaps", list, 1), alwaysFalse)
	}
	for words, policy := range map[string]string{
		"is not served at":                          strings.Replace(nativePolicy(alwaysFalse), "k8s.io/v1", "k8s.io/v1beta1", 1),
		"unknown-field":                             nativePolicy("validationActions: [Deny], " + alwaysFalse),
		"at least one entry in `resourceRules`":     nativeOn("", alwaysFalse),
		"needs an entry in `validations`":           nativePolicy(""),
		"`*` must stand alone in `operations`":      nativeOn(strings.Replace(configMapRule, "UPDATE", `"*"`, 1), alwaysFalse),
		"`pods` cannot stand beside `*`":            withResources(`"*", pods`),
		"`pods/log` cannot stand beside `pods/*`":   withResources("pods/*, pods/log"),
		"`*/*` must stand alone":                    withResources(`"*/*", pods`),
		"so the API server refuses the policy":      nativePolicy(`validations: [{expression: "params.a == 1"}]`),
		"does not let `matchConditions` read":       nativePolicy(`variables: [{name: a, expression: "true"}], matchConditions: [{name: a, expression: variables.a}], ` + alwaysFalse),
		"cannot be named `two words`":               nativePolicy(`matchConditions: [{name: two words, expression: "true"}], ` + alwaysFalse),
		"cannot be named `namespace`":               nativePolicy(`variables: [{name: namespace, expression: "1"}], ` + alwaysFalse),
		"cannot have the key":                       nativePolicy(`auditAnnotations: [{key: a/b, valueExpression: "'a'"}]`),
		"`message` has a line break":                nativePolicy(`validations: [{expression: "false", message: "a\nb"}]`),
		"`apps/` is not an API version":             nativePolicy("paramKind: {apiVersion: apps/, kind: A}, " + alwaysFalse),
		"`Deny` and `Warn`":                         nativeBinding("all", "Deny, Warn", ""),
		"has no `parameterNotFoundAction`":          nativeBinding("all", "Deny", "paramRef: {name: a}"),
		"`team-a/limits` cannot be the name of an ": nativeBinding("all", "Deny", "paramRef: {name: team-a/limits, parameterNotFoundAction: Deny}"),
		"is not a valid label":                      nativeBinding("all", "Deny", "matchResources: {objectSelector: {matchLabels: {a: b*}}}"),
	} {
		if problem := requireProblem(t, evaluate(report.Scenario{Policy: policy}), words); problem.Severity != report.SeverityError {
			t.Errorf("%q is only a %s", words, problem.Severity)
		}
	}
}

func TestTheFixesOfNativePoliciesWork(t *testing.T) {
	for code, policy := range map[string]string{
		"no-binding":             strings.TrimSuffix(nativePolicy(alwaysFalse), "\n---\n") + " # the end",
		"binding-without-policy": nativePolicy(alwaysFalse) + strings.Replace(nativeBinding("all", "Deny", ""), "checks", "check", 1),
		"conflicting-fields":     nativePolicy(alwaysFalse) + nativeBinding("all", "Deny, Warn", ""),
		"`ConfigMap`":            nativeOn(strings.Replace(configMapRule, "configmaps", "ConfigMap", 1), alwaysFalse) + nativeBinding("all", "Deny", ""),
	} {
		scenario := report.Scenario{Policy: policy, Request: configMap("team-a")}
		mended := evaluate(scenario.Apply(requireProblem(t, evaluate(scenario), code).Fixes[0].Edits))
		if got := verdictOf(mended); got != "applies fail denied" || len(mended.Problems) > 0 {
			t.Errorf("%s: after the fix it is %q, with %+v", code, got, mended.Problems)
		}
	}
}

func TestANativePolicyWithEndlessBindingsStopsAtALimit(t *testing.T) {
	policy := nativePolicy(`validations: [{expression: "true"}]`)
	for i := range 401 {
		policy += nativeBinding("b"+strconv.Itoa(i), "Deny", "")
	}
	answer := evaluate(report.Scenario{Policy: policy, Request: configMap("team-a")})
	requireProblem(t, answer, report.CodeLimitExceeded)
	if got := verdictOf(answer); got != "applies unknown unknown" {
		t.Errorf("got %q", got)
	}
}

func generatingRule(fields string) string {
	return strings.Replace(policyFor(fields), "deny: {}", `cel: {generate: true, expressions: [{expression: "false"}]}`, 1) + "---\n"
}

func generatingKind(fields string) string {
	return "apiVersion: policies.kyverno.io/v1\nkind: ValidatingPolicy\nmetadata: {name: guard}\n" +
		"spec: {autogen: {validatingAdmissionPolicy: {enabled: true}}, matchConstraints: {resourceRules: [" + configMapRule + "]}, " + fields + "}\n---\n"
}

func TestAGeneratedNativePolicyIsJudged(t *testing.T) {
	const (
		configMaps   = "match: {any: [{resources: {kinds: [ConfigMap]}}]}"
		exception    = "apiVersion: kyverno.io/v2\nkind: PolicyException\nmetadata: {name: spare}\nspec: {exceptions: [{policyName: guard, ruleNames: [check]}], "
		celException = "apiVersion: policies.kyverno.io/v1\nkind: PolicyException\nmetadata: {name: spare}\nspec: {policyRefs: [{name: guard, kind: ValidatingPolicy}], "
		spares       = `matchConditions: [{name: all, expression: "true"}]`
	)
	for name, c := range map[string]struct{ policy, cluster, want, says string }{
		"of a ClusterPolicy":    {policy: generatingRule(configMaps), want: "applies fail denied"},
		"of a ValidatingPolicy": {policy: generatingKind(alwaysFalse), want: "applies fail denied"},
		"an excluded namespace": {policy: generatingRule(configMaps + ", exclude: {any: [{resources: {namespaces: [kube-system]}}]}"), want: "applies fail denied", says: "only these Namespace objects"},
		"the last entry's namespaces": {
			policy: generatingRule("match: {any: [{resources: {kinds: [ConfigMap]}}, {resources: {kinds: [Secret], namespaces: [shop]}}]}"), want: "not-matched allowed", says: "of the last entry",
		},
		"the first entry's names": {
			policy: generatingRule("match: {any: [{resources: {kinds: [Secret], names: [a]}}, {resources: {kinds: [ConfigMap]}}]}"), want: "not-matched allowed", says: "of the first entry",
		},
		"admission is off":        {policy: generatingKind("evaluation: {admission: {enabled: false}}, " + alwaysFalse), want: "applies fail denied", says: "turns admission off"},
		"an exception":            {policy: generatingRule(configMaps) + exception + configMaps + "}", want: "excluded allowed"},
		"one of the CEL kind":     {policy: generatingKind(alwaysFalse) + celException + spares + "}", want: "skipped allowed"},
		"one that has expired":    {policy: generatingKind(alwaysFalse) + celException + spares + ", expiresAt: '2020-01-01T00:00:00Z'}", want: "applies fail denied"},
		"one with allowed values": {policy: generatingKind(`validations: [{expression: "'a' in exceptions.allowedValues"}]`) + celException + "allowedValues: [a]}", want: "applies pass allowed"},

		"not with a wildcard": {policy: generatingRule("match: {any: [{resources: {kinds: [ConfigMap], names: [s*]}}]}"), want: "not-sent allowed", says: "a wildcard in a name"},
		"not with an exception for a namespace": {
			policy: generatingRule(configMaps) + exception + "match: {any: [{resources: {kinds: [ConfigMap], namespaces: [a]}}]}}", want: "not-sent allowed", says: "the exception `default/spare` has",
		},
		"not with Kyverno's functions": {policy: generatingKind(`validations: [{expression: "math.abs(1) == 2"}]`), want: "not-sent allowed", says: "the API server would refuse it"},
		"not with the flag off": {
			policy: generatingKind(alwaysFalse), cluster: "features: {generateValidatingAdmissionPolicy: {enabled: false}}", want: "not-sent allowed", says: "--generateValidatingAdmissionPolicy=false",
		},
	} {
		t.Run(name, func(t *testing.T) {
			scenario := report.Scenario{Policy: c.policy, Request: configMap("kube-system"), Cluster: c.cluster}
			answer := newEngine().Evaluate(scenario, engine.Options{Trace: true, Now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)})
			if got := verdictOf(answer); got != c.want {
				t.Errorf("got %q, want %q: %s", got, c.want, answer.Results[0].Summary)
			}
			if c.says != "" {
				requireProblem(t, answer, c.says)
			}
		})
	}
}

func TestAsWrittenKyvernoRunsAPolicyThatAsksForANativeOne(t *testing.T) {
	for _, policy := range []string{generatingRule("match: {any: [{resources: {kinds: [ConfigMap]}}]}"), generatingKind(alwaysFalse)} {
		scenario := report.Scenario{Policy: policy, Request: configMap("kube-system") + "---\n" + configMap("team-a")}
		answer := newEngine().Evaluate(scenario, engine.Options{AsWritten: true})
		if got := outcomesOf(answer); got != "not-sent applies" {
			t.Errorf("got %q", got)
		}
	}
}

func TestAGeneratedPolicyIsInNoWebhook(t *testing.T) {
	installation, err := newEngine().Installation(report.Scenario{Policy: generatingRule("match: {any: [{resources: {kinds: [ConfigMap]}}]}") + generatingKind(alwaysFalse)})
	if err != nil || len(installation.Webhooks) > 0 {
		t.Errorf("got %+v, %v", installation.Webhooks, err)
	}
}
